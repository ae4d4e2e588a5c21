//! Which character set a piece of a file is in.

use std::cmp::Reverse;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252,
};

use crate::format::phrases::has_go_words;

const LIKELY: [&Encoding; 7] = [
    GBK,
    SHIFT_JIS,
    EUC_KR,
    BIG5,
    EUC_JP,
    WINDOWS_1252,
    WINDOWS_1251,
];

#[derive(Default)]
pub struct Guesser {
    /// What the current game tree's `CA` names.
    label: Option<&'static Encoding>,
    /// What the last text that was not UTF-8 turned out to be.
    last: Option<&'static Encoding>,
    /// Whether the text so far ends inside a property's value.
    in_value: bool,
}

impl Guesser {
    /// The text, and a warning if its label does not fit or its character set is a new guess.
    pub fn decode(&mut self, bytes: &[u8], new_tree: bool) -> (String, Option<String>) {
        self.label = label(bytes).or(self.label.filter(|_| !new_tree));
        self.in_value &= !new_tree;
        let (text, warning) = self.read(bytes);
        self.in_value = pair_brackets(&text, self.in_value).1;
        (text, warning)
    }

    fn read(&mut self, bytes: &[u8]) -> (String, Option<String>) {
        if bytes.is_ascii()
            && bytes.contains(&0x1B)
            && bytes.windows(3).any(|escape| escape == b"\x1B$B")
            && let Some(text) = decode_cleanly(ISO_2022_JP, bytes)
        {
            return (text, None);
        }
        if let Ok(text) = str::from_utf8(bytes) {
            return (text.into(), None);
        }
        if is_damaged_utf8(bytes) {
            let warning = "bytes that are not UTF-8 were replaced";
            return (String::from_utf8_lossy(bytes).into(), Some(warning.into()));
        }
        let (encoding, text) = self.choose(bytes);
        let is_new = self.last.replace(encoding) != Some(encoding);
        let name = encoding.name();
        let warning = match self.label {
            Some(label) if label == encoding => None,
            Some(label) => Some(format!(
                "CA says {}, but the text was read as {name}",
                label.name()
            )),
            None => Some(format!(
                "no character set is named: the text was read as {name}"
            )),
        };
        (text, warning.filter(|_| is_new))
    }

    /// The reading that keeps the brackets paired, then one with Go words, then the most credible.
    fn choose(&self, bytes: &[u8]) -> (&'static Encoding, String) {
        // Any bytes are valid Latin-1, and editors write that label whatever the text is.
        let label = self.label.filter(|&label| label != WINDOWS_1252);
        let known = label.or(self.last);
        let unpaired_brackets = |text: &str| {
            let (unpaired, in_value) = pair_brackets(text, self.in_value);
            unpaired + usize::from(in_value)
        };
        if let Some(encoding) = known
            && let Some(text) = decode_cleanly(encoding, bytes)
            && unpaired_brackets(&text) == 0
            && has_go_words(&text)
        {
            return (encoding, text);
        }
        let last = self.last.filter(|last| !last.is_single_byte());
        let detected = std::iter::once_with(|| detect(bytes));
        let candidates = label
            .into_iter()
            .chain(last.filter(|_| self.label.is_none()));
        let readings = (candidates.chain(detected).chain(LIKELY))
            .filter_map(|encoding| Some((encoding, decode_cleanly(encoding, bytes)?)));
        let best =
            readings.min_by_key(|(_, text)| (unpaired_brackets(text), Reverse(has_go_words(text))));
        best.unwrap_or_else(|| (UTF_8, String::from_utf8_lossy(bytes).into()))
    }
}

fn decode_cleanly(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    Some(text.into_owned())
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

fn label(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|name| name == b"CA[")? + 3;
    let name = bytes[start..].split(|&byte| byte == b']').next()?;
    let encoding = match name.trim_ascii().to_ascii_lowercase().as_slice() {
        b"cp932" | b"shiftjis" => SHIFT_JIS,
        b"cp936" | b"ms936" | b"euc-cn" | b"gb18030" => GBK,
        b"cp949" | b"ms949" | b"uhc" | b"euckr" => EUC_KR,
        b"cp950" | b"ms950" | b"big-5" => BIG5,
        other => Encoding::for_label_no_replacement(other)?,
    };
    // The label was legible as ASCII, so one that says UTF-16 is false.
    encoding.is_ascii_compatible().then_some(encoding)
}

/// Whether this is UTF-8 with a few broken characters, as when a server cuts a name short.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut long_characters, mut breaks) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        long_characters += chunk.valid().chars().filter(|c| c.len_utf8() > 2).count();
        breaks += usize::from(!chunk.invalid().is_empty());
    }
    long_characters >= 2 * breaks
}

/// A wrong character set swallows brackets and backslashes, or makes them of half a character.
/// This counts those out of turn, and says whether the text ends inside a value.
fn pair_brackets(text: &str, mut inside: bool) -> (usize, bool) {
    let mut unpaired = 0;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'[' | b']' => {
                unpaired += usize::from(inside == (byte == b'['));
                inside = byte == b'[';
            }
            _ => {}
        }
    }
    (unpaired, inside)
}
