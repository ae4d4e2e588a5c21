//! From bytes to text, a piece at a time.
//!
//! Decoding comes before parsing, since a GBK, Big5 or Shift_JIS character can end in the byte of
//! `]` or `\`. Collections are made by joining files, so each game tree with a `CA` starts a piece.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Decoder, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

type Charset = &'static Encoding;

/// How much is read at once.
const PIECE: usize = 64 << 10;
/// A text with no gap in it is cut here all the same.
const LONGEST_PIECE: usize = 16 * PIECE;

/// A character set by any of its usual names.
pub fn charset_named(name: &[u8]) -> Option<Charset> {
    match name.trim_ascii().to_ascii_lowercase().as_slice() {
        b"cp932" | b"shiftjis" => Some(SHIFT_JIS),
        b"cp936" | b"ms936" | b"euc-cn" => Some(GBK),
        b"cp949" | b"ms949" | b"uhc" | b"euckr" => Some(EUC_KR),
        b"cp950" | b"ms950" | b"big-5" => Some(BIG5),
        b"latin-1" => Some(WINDOWS_1252),
        other => Encoding::for_label_no_replacement(other),
    }
}

/// The character set of some bytes. Editors write a `label` whatever the text is, so it is a hint.
pub fn guess_charset(bytes: &[u8], label: Option<Charset>) -> Charset {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(bytes, false);
    // Any bytes are valid Latin-1.
    let region = (label == Some(WINDOWS_1252)).then_some(&b"fr"[..]);
    let guess = detector.guess(region, Utf8Detection::Allow);
    let fits = |label: &Charset| *label != UTF_8 && !label.decode_without_bom_handling(bytes).1;
    (label.filter(|it| guess != UTF_8 && region.is_none() && fits(it))).unwrap_or(guess)
}

pub(super) struct Pieces<'a> {
    pub input: BufReader<Box<dyn Read + Send + 'a>>,
    /// What is read and not yet decoded.
    bytes: Vec<u8>,
    /// Whether the last read took all that the input had ready.
    is_drained: bool,
    /// The character set that the user or a byte order mark names.
    pub given: Option<Charset>,
    /// The last `CA`.
    label: Option<Charset>,
    decoder: Option<Decoder>,
}

impl<'a> Pieces<'a> {
    pub fn new(input: Box<dyn Read + Send + 'a>) -> Pieces<'a> {
        Pieces {
            input: BufReader::with_capacity(PIECE, input),
            bytes: Vec::new(),
            is_drained: false,
            given: None,
            label: None,
            decoder: None,
        }
    }

    /// Whether asking for more could wait on whoever writes to a pipe.
    pub fn may_wait(&self) -> bool {
        self.bytes.is_empty() && self.is_drained
    }

    /// The next piece of text, with a warning if it may not be what its author wrote.
    pub fn next(&mut self) -> io::Result<Option<(String, Option<String>)>> {
        let length = self.ready()?;
        let piece = Vec::from_iter(self.bytes.drain(..length));
        let marked = Encoding::for_bom(&piece).filter(|_| self.decoder.is_none());
        self.given = marked.map(|it| it.0).or(self.given);
        self.label = labels(&piece).next().map(|it| it.1).or(self.label);
        let charset = (self.given).unwrap_or_else(|| guess_charset(&piece, self.label));
        let same = self.decoder.take().filter(|it| it.encoding() == charset);
        let is_guess =
            same.is_none() && charset != UTF_8 && self.given.or(self.label) != Some(charset);
        let decoder =
            (self.decoder).insert(same.unwrap_or_else(|| charset.new_decoder_with_bom_removal()));
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(length).unwrap_or(0));
        let (is_damaged, name) = (
            decoder.decode_to_string(&piece, &mut text, false).2,
            charset.name(),
        );
        let warning = match is_guess {
            true => Some(format!(
                "the text was guessed to be {name}; --encoding names another"
            )),
            false => is_damaged.then(|| format!("bytes that are not {name} were replaced")),
        };
        Ok((length > 0).then_some((text, warning)))
    }

    /// Reads until a piece is whole, and gives its length. A pipe's problem is not kept waiting.
    fn ready(&mut self) -> io::Result<usize> {
        loop {
            let bytes = &self.bytes[..];
            let tree = |end: usize| {
                bytes[..end]
                    .windows(2)
                    .rposition(|it| it == b"(;" || it == b"(\n" || it == b"(\r")
            };
            let labelled = (labels(bytes).filter_map(|it| tree(it.0))).find(|&at| at > 0);
            // In no character set that is guessed is a later byte of a character below the digits.
            let gap = || bytes.iter().rposition(|&it| it < b'0').map(|at| at + 1);
            let is_whole =
                || self.is_drained && (gap() == Some(bytes.len()) || str::from_utf8(bytes).is_ok());
            let length = match labelled {
                None if bytes.len() < 3 && self.decoder.is_none() => None,
                None if self.given.is_some() || bytes.len() > LONGEST_PIECE || is_whole() => {
                    Some(bytes.len())
                }
                None => tree(bytes.len())
                    .filter(|&at| at > 0)
                    .or_else(|| gap().filter(|_| bytes.len() >= PIECE)),
                found => found,
            };
            if let Some(length @ 1..) = length {
                return Ok(length);
            }
            let more = self.input.fill_buf()?;
            let count = more.len();
            self.bytes.extend(more);
            self.input.consume(count);
            self.is_drained = count < PIECE;
            if count == 0 {
                return Ok(self.bytes.len());
            }
        }
    }
}

/// Each `CA` with its offset. It was legible as ASCII, so one that says UTF-16 is false.
fn labels(bytes: &[u8]) -> impl Iterator<Item = (usize, Charset)> {
    let places = bytes.windows(3).enumerate().filter(|it| it.1 == b"CA[");
    places.filter_map(|(at, _)| {
        let name = bytes[at + 3..].split(|&byte| byte == b']').next()?;
        Some((
            at,
            charset_named(name)
                .filter(|it| it.is_ascii_compatible() || *it == encoding_rs::ISO_2022_JP)?,
        ))
    })
}
