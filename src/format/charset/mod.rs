//! From bytes to text, a piece at a time.
//!
//! Decoding comes before parsing, since a GBK, Big5 or Shift_JIS character can end in the byte of
//! `]` or `\`. Each game tree is decoded on its own, since collections are made by joining files.

mod guess;

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use guess::Guesser;

/// How much is read at once, and the most that is decoded as one piece.
const PIECE: usize = 64 << 10;

pub struct Pieces<'a> {
    input: Box<dyn Read + Send + 'a>,
    bytes: Vec<u8>,
    /// `bytes[start..end]` is not yet decoded.
    start: usize,
    end: usize,
    began: bool,
    ended: bool,
    /// Whether the last read took all that the input had ready.
    drained: bool,
    utf16: Option<Decoder>,
    guesser: Guesser,
}

impl<'a> Pieces<'a> {
    pub fn new(input: Box<dyn Read + Send + 'a>) -> Pieces<'a> {
        Pieces {
            input,
            bytes: vec![0; PIECE],
            start: 0,
            end: 0,
            began: false,
            ended: false,
            drained: false,
            utf16: None,
            guesser: Guesser::default(),
        }
    }

    /// Whether asking for more could wait on whoever writes to a pipe.
    pub fn may_wait(&self) -> bool {
        self.start == self.end && self.drained
    }

    /// The next piece of text, with a warning if its character set was in doubt.
    pub fn next(&mut self) -> io::Result<Option<(String, Option<String>)>> {
        if !std::mem::replace(&mut self.began, true) {
            self.begin()?;
        }
        let length = loop {
            match self.piece_length() {
                Some(length) => break length,
                None if self.ended => return Ok(None),
                None => self.read()?,
            }
        };
        let piece = &self.bytes[self.start..self.start + length];
        self.start += length;
        let Some(decoder) = &mut self.utf16 else {
            return Ok(Some(self.guesser.decode(piece, starts_tree(piece))));
        };
        let room = decoder.max_utf8_buffer_length(length).unwrap_or_default();
        let mut text = String::with_capacity(room);
        let _ = decoder.decode_to_string(piece, &mut text, false);
        Ok(Some((text, None)))
    }

    fn begin(&mut self) -> io::Result<()> {
        while self.end < 8 && !self.ended {
            self.read()?;
        }
        let head = &self.bytes[..self.end];
        let (encoding, mark_length) = Encoding::for_bom(head).unwrap_or(match head {
            [1..=127, 0, 1..=127, 0, 1..=127, 0, ..] => (UTF_16LE, 0),
            [0, 1..=127, 0, 1..=127, 0, 1..=127, ..] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        self.start = mark_length;
        if encoding != UTF_8 {
            self.utf16 = Some(encoding.new_decoder_without_bom_handling());
        } else if let Some(kind) = binary_kind(head) {
            let cause = format!("this is {kind}, not SGF, a $$ diagram or puzzle JSON");
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        Ok(())
    }

    fn read(&mut self) -> io::Result<()> {
        self.bytes.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        match self.input.read(&mut self.bytes[self.end..]) {
            Ok(count) => {
                self.end += count;
                self.ended = count == 0;
                self.drained = self.end < PIECE;
                Ok(())
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// How much can be decoded now without splitting a character; `None` if more must be read.
    fn piece_length(&self) -> Option<usize> {
        let bytes = &self.bytes[self.start..self.end];
        let all = Some(bytes.len()).filter(|&length| length > 0);
        if self.utf16.is_some() {
            return all;
        }
        let next_tree = (1..bytes.len()).find(|&i| bytes[i] == b'(' && starts_tree(&bytes[i..]));
        if next_tree.is_some() {
            return next_tree;
        }
        let closed = matches!(bytes.trim_ascii_end().last(), Some(b')' | b'}'));
        if self.ended || (self.drained && (closed || bytes.is_ascii() && bytes.ends_with(b"\n"))) {
            return all;
        }
        if bytes.len() < PIECE {
            return None;
        }
        // No character set read here has a later byte of a character below the digits.
        let after = |wanted: fn(&u8) -> bool| bytes.iter().rposition(wanted).map(|i| i + 1);
        after(|&byte| byte == b'\n')
            .or_else(|| after(|&byte| byte < b'0'))
            .or_else(|| Some(whole_characters(bytes)))
    }
}

/// The length of these bytes without any half character at their end.
fn whole_characters(bytes: &[u8]) -> usize {
    match str::from_utf8(bytes) {
        Ok(_) => bytes.len(),
        Err(error) if error.error_len().is_none() => error.valid_up_to(),
        Err(_) => {
            let is_half = bytes
                .iter()
                .fold(false, |is_half, byte| !is_half && !byte.is_ascii());
            bytes.len() - usize::from(is_half)
        }
    }
}

/// Whether these bytes open a game tree with a header, which may bring its own character set.
fn starts_tree(bytes: &[u8]) -> bool {
    const HEADERS: [&[u8]; 5] = [b"GM[", b"FF[", b"CA[", b"SZ[", b"AP["];
    let node = (bytes.trim_ascii_start().strip_prefix(b"("))
        .and_then(|rest| rest.trim_ascii_start().strip_prefix(b";"));
    node.is_some_and(|node| {
        HEADERS
            .iter()
            .any(|name| node.trim_ascii_start().starts_with(name))
    })
}

fn binary_kind(head: &[u8]) -> Option<&'static str> {
    const SIGNATURES: &[(&[u8], &str)] = &[
        (b"\x89PNG", "a PNG image"),
        (b"\xFF\xD8\xFF", "a JPEG image"),
        (b"GIF8", "a GIF image"),
        (b"%PDF-", "a PDF document"),
        (b"{\\rtf", "a rich text document (save it as plain text)"),
        (b"PK\x03\x04", "a zip archive (unpack it first)"),
        (b"\x1F\x8B", "a gzip archive (unpack it first)"),
        (b"Rar!", "a RAR archive (unpack it first)"),
        (b"7z\xBC\xAF", "a 7z archive (unpack it first)"),
    ];
    let known = SIGNATURES.iter().find(|(start, _)| head.starts_with(start));
    let has_zero = head.iter().take(16).any(|&byte| byte == 0);
    known
        .map(|&(_, kind)| kind)
        .or(has_zero.then_some("binary data"))
}
