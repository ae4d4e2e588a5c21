//! From bytes to text, a piece at a time.
//!
//! Decoding comes before parsing, since a GBK, Big5 or Shift_JIS character can end in the byte of
//! `]` or `\`. Collections are made by joining files, so a piece ends where the label changes.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, Decoder, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE,
    WINDOWS_1252,
};
use infer::MatcherType::{Archive, Audio, Book, Doc, Image, Video};

/// How much is read at once, and the most that is decoded as one piece.
const PIECE: usize = 64 << 10;

/// A character set by any of its usual names.
pub fn charset_named(name: &[u8]) -> Option<&'static Encoding> {
    match name.trim_ascii().to_ascii_lowercase().as_slice() {
        b"cp932" | b"shiftjis" => Some(SHIFT_JIS),
        b"cp936" | b"ms936" | b"euc-cn" => Some(GBK),
        b"cp949" | b"ms949" | b"uhc" | b"euckr" => Some(EUC_KR),
        b"cp950" | b"ms950" | b"big-5" => Some(BIG5),
        b"latin-1" => Some(WINDOWS_1252),
        other => Encoding::for_label_no_replacement(other),
    }
}

/// The character set of some texts that come without a label, such as the names in an archive.
pub fn guess_charset<'a>(texts: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for text in texts {
        detector.feed(text, false);
        detector.feed(b"\n", false);
    }
    detector.guess(None, Utf8Detection::Allow)
}

/// What the bytes of a game tree say of their character set.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Utf8,
    /// What `CA` names.
    Other(Option<&'static Encoding>),
}

pub(super) struct Pieces<'a> {
    input: Box<dyn Read + Send + 'a>,
    bytes: Vec<u8>,
    /// `bytes[start..end]` is not yet decoded.
    start: usize,
    end: usize,
    began: bool,
    ended: bool,
    /// Whether the last read took all that the input had ready.
    drained: bool,
    /// The character set that the user or a byte order mark names.
    pub given: Option<&'static Encoding>,
    /// The `CA` of the game tree that the last piece ended in.
    label: Option<&'static Encoding>,
    claim: Claim,
    /// Has seen all the text that makes this claim.
    detector: EncodingDetector,
    decoder: Decoder,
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
            given: None,
            label: None,
            claim: Claim::Utf8,
            detector: EncodingDetector::new(Iso2022JpDetection::Allow),
            decoder: UTF_8.new_decoder_without_bom_handling(),
        }
    }

    /// Whether asking for more could wait on whoever writes to a pipe.
    pub fn may_wait(&self) -> bool {
        self.start == self.end && self.drained
    }

    /// The next piece of text, with a warning if it may not be what its author wrote.
    pub fn next(&mut self) -> io::Result<Option<(String, Option<String>)>> {
        if !std::mem::replace(&mut self.began, true) {
            self.begin()?;
        }
        let ready = loop {
            match self.ready() {
                Some(length) => break length,
                None if self.ended => return Ok(None),
                None => self.read()?,
            }
        };
        let (length, encoding, doubt) = match self.given {
            Some(encoding) => (ready, encoding, None),
            None => self.guess(ready),
        };
        let is_new = encoding != self.decoder.encoding();
        if is_new {
            self.decoder = encoding.new_decoder_without_bom_handling();
        }
        let piece = &self.bytes[self.start..][..length];
        self.start += length;
        let room = self.decoder.max_utf8_buffer_length(length);
        let mut text = String::with_capacity(room.unwrap_or_default());
        let (_, _, is_damaged) = self.decoder.decode_to_string(piece, &mut text, false);
        let damage = || format!("bytes that are not {} were replaced", encoding.name());
        let warning = doubt.filter(|_| is_new).or(is_damaged.then(damage));
        Ok(Some((text, warning)))
    }

    /// How many of the ready bytes share a character set, which that is, and any doubt about it.
    fn guess(&mut self, ready: usize) -> (usize, &'static Encoding, Option<String>) {
        let (bytes, mut length, mut claim) = (&self.bytes[self.start..][..ready], 0, None);
        while length < ready {
            let next = (length + 1..ready).find(|&at| starts_tree(&bytes[at..]));
            let tree = &bytes[length..next.unwrap_or(ready)];
            let label = label(tree).or(self.label.filter(|_| !starts_tree(tree)));
            if !tree.is_ascii() || tree.contains(&0x1B) {
                let is_utf8 = !tree.is_ascii() && is_mostly_utf8(tree);
                let own = if is_utf8 {
                    Claim::Utf8
                } else {
                    Claim::Other(label)
                };
                if *claim.get_or_insert(own) != own {
                    break;
                }
            }
            (self.label, length) = (label, length + tree.len());
        }
        let Some(claim) = claim else {
            return (length, self.decoder.encoding(), None);
        };
        if std::mem::replace(&mut self.claim, claim) != claim {
            self.detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        }
        let Claim::Other(label) = claim else {
            return (length, UTF_8, None);
        };
        let piece = &bytes[..length];
        self.detector.feed(piece, false);
        // Any bytes are valid Latin-1, and editors write that label whatever the text is.
        let is_latin = label == Some(WINDOWS_1252);
        let valid = label.filter(|&label| {
            !is_latin && label != UTF_8 && !label.decode_without_bom_handling(piece).1
        });
        let region = is_latin.then_some(&b"fr"[..]);
        let encoding = valid.unwrap_or_else(|| self.detector.guess(region, Utf8Detection::Allow));
        let doubt =
            (label != Some(encoding) && ![UTF_8, ISO_2022_JP].contains(&encoding)).then(|| {
                let cause = label.map_or("no character set is named".into(), |label| {
                    format!("CA says {}", label.name())
                });
                let name = encoding.name();
                format!("{cause}, and the text was read as {name}; --encoding names another")
            });
        (length, encoding, doubt)
    }

    fn begin(&mut self) -> io::Result<()> {
        while self.end < 8 && !self.ended {
            self.read()?;
        }
        let head = &self.bytes[..self.end];
        let (encoding, mark_length) = match (Encoding::for_bom(head), head) {
            (Some((encoding, length)), _) => (Some(encoding), length),
            (_, [1..=127, 0, 1..=127, 0, 1..=127, 0, ..]) => (Some(UTF_16LE), 0),
            (_, [0, 1..=127, 0, 1..=127, 0, 1..=127, ..]) => (Some(UTF_16BE), 0),
            _ => (None, 0),
        };
        self.start = mark_length;
        self.given = match encoding {
            // Files in other sets may have been joined to this one.
            Some(encoding) if encoding == UTF_8 => None,
            _ => encoding.or(self.given),
        };
        // The signatures of bitmaps and programs are so short that a title could have them.
        let kind = infer::get(head).filter(|kind| {
            [Archive, Audio, Book, Doc, Image, Video].contains(&kind.matcher_type())
                && kind.extension() != "bmp"
        });
        match kind.filter(|_| encoding.is_none()) {
            Some(kind) => Err(io::Error::new(
                io::ErrorKind::InvalidData,
                format!("this is a {} file, not text", kind.extension()),
            )),
            None => Ok(()),
        }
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

    /// How much to decode now; `None` if more must be read. A pipe's problem is not kept waiting.
    fn ready(&self) -> Option<usize> {
        let bytes = &self.bytes[self.start..self.end];
        let is_closed = matches!(bytes.trim_ascii_end().last(), Some(b')' | b'}'));
        let is_whole = is_closed || bytes.is_ascii() && bytes.ends_with(b"\n");
        if self.ended || self.given.is_some() || self.drained && is_whole {
            return Some(bytes.len()).filter(|&length| length > 0);
        }
        let last_tree = (1..bytes.len()).rfind(|&at| starts_tree(&bytes[at..]));
        // No character set read here has a later byte of a character below the digits.
        let last_gap = || bytes.iter().rposition(|&byte| byte < b'0').map(|at| at + 1);
        last_tree.or_else(|| (bytes.len() == PIECE).then(|| last_gap().unwrap_or(PIECE)))
    }
}

/// Whether these bytes open a game tree with a header, which may bring its own character set.
fn starts_tree(bytes: &[u8]) -> bool {
    const HEADERS: [&[u8]; 5] = [b"GM[", b"FF[", b"CA[", b"SZ[", b"AP["];
    let node =
        (bytes.strip_prefix(b"(")).and_then(|rest| rest.trim_ascii_start().strip_prefix(b";"));
    node.map(<[u8]>::trim_ascii_start)
        .is_some_and(|node| HEADERS.iter().any(|name| node.starts_with(name)))
}

fn label(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|name| name == b"CA[")? + 3;
    let name = bytes[start..].split(|&byte| byte == b']').next()?;
    // The label was legible as ASCII, so one that says UTF-16 is false.
    charset_named(name).filter(|encoding| encoding.is_ascii_compatible())
}

/// Servers cut names short in the middle of a character, so a few breaks are allowed.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut long_characters, mut breaks) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        long_characters += chunk.valid().chars().filter(|c| c.len_utf8() > 2).count();
        breaks += usize::from(!chunk.invalid().is_empty());
    }
    long_characters >= 2 * breaks
}
