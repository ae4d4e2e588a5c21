//! A window on the decoded text that slides along it, counting lines and columns.

use std::io::Read;

use encoding_rs::Encoding;

use super::charset::Pieces;
use super::error::{Flaw, Place, Repairs};
use super::limits;

pub struct Source<'a> {
    pieces: Pieces<'a>,
    text: String,
    /// `text[..cursor]` has been consumed.
    cursor: usize,
    place: Place,
    after_return: bool,
    /// The bytes consumed since [`Source::start_record`].
    record_bytes: usize,
    /// The first warning about the character set.
    pub charset_doubt: Option<String>,
    stopped: bool,
    /// Why the text ends early.
    pub failure: Option<Flaw>,
    /// The repairs that no record has claimed yet.
    pub repairs: Repairs,
}

impl<'a> Source<'a> {
    /// The furthest that a rule looks for the next symbol.
    pub const LOOKAHEAD: usize = 4096;

    pub fn new(input: Box<dyn Read + Send + 'a>) -> Source<'a> {
        Source {
            pieces: Pieces::new(input),
            text: String::new(),
            cursor: 0,
            place: Place::START,
            after_return: false,
            record_bytes: 0,

            charset_doubt: None,
            stopped: false,
            failure: None,
            repairs: Repairs::default(),
        }
    }

    pub fn set_charset(&mut self, charset: Option<&'static Encoding>) {
        self.pieces.given = charset;
    }

    /// The bytes, before any are decoded.
    #[cfg(feature = "pictures")]
    pub fn input(&mut self) -> &mut impl std::io::BufRead {
        &mut self.pieces.input
    }

    pub fn place(&self) -> Place {
        self.place
    }

    pub fn start_record(&mut self) {
        self.record_bytes = 0;
    }

    /// Notes a repair at the cursor.
    pub fn repair(&mut self, cause: &str) {
        self.repairs.add(self.place, cause);
    }

    /// Ends the text here, because of a limit.
    pub fn refuse(&mut self, excess: &str) {
        self.stop(format!(
            "{excess}, which is the limit: the rest of the file was not read"
        ));
        self.text.truncate(self.cursor);
    }

    fn stop(&mut self, cause: String) {
        self.failure.get_or_insert(Flaw::new(self.place, cause));
        self.stopped = true;
    }

    /// The byte `ahead` of the cursor.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Option<u8> {
        while self.cursor + ahead >= self.text.len() {
            if !self.extend() {
                return None;
            }
        }
        Some(self.text.as_bytes()[self.cursor + ahead])
    }

    #[cold]
    fn extend(&mut self) -> bool {
        if self.stopped {
            return false;
        }
        if self.record_bytes + self.text.len() - self.cursor > limits::RECORD_BYTES {
            let size = limits::RECORD_BYTES >> 20;
            self.stop(format!(
                "one problem, or the text before it, is over the size limit of {size} MiB"
            ));
            return false;
        }
        match self.pieces.next() {
            Ok(Some((text, warning))) => {
                self.text.drain(..std::mem::take(&mut self.cursor));
                self.text.push_str(&text);
                warning.iter().for_each(|it| self.repair(it));
                self.charset_doubt = self.charset_doubt.take().or(warning);
            }
            Ok(None) => self.stopped = true,

            Err(error) => self.stop(format!("cannot read: {error}")),
        }
        !self.stopped
    }

    /// Whether only blank space lies from `ahead` on, until a pipe's writer sends more.
    pub fn pauses_at(&self, ahead: usize) -> bool {
        let rest = self.text.as_bytes().get(self.cursor + ahead..);
        self.pieces.may_wait() && rest.is_none_or(|rest| rest.trim_ascii_start().is_empty())
    }

    /// The text from the cursor to `end`, which has been peeked at and is between characters.
    pub fn ahead(&self, end: usize) -> &str {
        &self.text[self.cursor..self.cursor + end]
    }

    pub fn has_at(&mut self, ahead: usize, text: &str) -> bool {
        (text.bytes().enumerate()).all(|(i, byte)| self.peek(ahead + i) == Some(byte))
    }

    /// The offset of the first byte from `ahead` on that fails the test, or of the end.
    pub fn span(&mut self, mut ahead: usize, test: impl Fn(u8) -> bool) -> usize {
        while self.peek(ahead).is_some_and(&test) {
            ahead += 1;
        }
        ahead
    }

    /// The length of the blank or invisible character at `ahead`; 0 if there is none.
    fn blank_length(&mut self, ahead: usize) -> usize {
        match self.peek(ahead) {
            Some(..=b' ') => 1,
            Some(0xC2..) => ["\u{A0}", "\u{200B}", "\u{3000}", "\u{FEFF}"]
                .into_iter()
                .find(|blank| self.has_at(ahead, blank))
                .map_or(0, str::len),
            _ => 0,
        }
    }

    /// The offset of the first visible character from `ahead` on.
    pub fn past_blanks(&mut self, ahead: usize) -> usize {
        let mut end = ahead;
        while let (length @ 1.., true) = (self.blank_length(end), end < ahead + Source::LOOKAHEAD) {
            end += length;
        }
        end
    }

    pub fn skip_blanks(&mut self) {
        while let length @ 1.. = self.blank_length(0) {
            self.advance(length);
        }
    }

    pub fn skip_character(&mut self) {
        let next = self.text[self.cursor..].chars().next();
        self.advance(next.map_or(0, char::len_utf8));
    }

    /// Consumes bytes that have been peeked at.
    pub fn advance(&mut self, length: usize) {
        for &byte in &self.text.as_bytes()[self.cursor..self.cursor + length] {
            match byte {
                b'\n' if self.after_return => {}
                b'\n' | b'\r' => self.place = self.place.after('\n'),
                0x80..0xC0 => {}
                _ => self.place = self.place.after(' '),
            }
            self.after_return = byte == b'\r';
        }
        self.cursor += length;
        self.record_bytes += length;
    }

    /// The offset after the line break at `ahead`.
    fn past_line_end(&mut self, ahead: usize) -> usize {
        let returns = (ahead..ahead + 3).find(|&at| self.peek(at) != Some(b'\r'));
        let newline = returns.filter(|&at| self.peek(at) == Some(b'\n'));
        newline.map_or(ahead + usize::from(self.peek(ahead).is_some()), |at| at + 1)
    }

    /// The line from `ahead` on and the offset of the next, unless it is longer than any row or title.
    pub fn line_at(&mut self, ahead: usize) -> Option<(String, usize)> {
        const LONGEST: usize = 400;
        self.peek(ahead)?;
        let mut offsets = ahead..ahead + LONGEST;
        let end = offsets.find(|&at| matches!(self.peek(at), None | Some(b'\n' | b'\r')))?;
        Some((self.ahead(end)[ahead..].into(), self.past_line_end(end)))
    }

    /// Consumes a line, and gives it without the blanks around it, with its place.
    pub fn take_line(&mut self) -> Option<(String, Place)> {
        self.peek(0)?;
        let length = self.span(0, |byte| !matches!(byte, b'\n' | b'\r'));
        let is_blank =
            |c: char| c.is_whitespace() || c.is_control() || "\u{200B}\u{FEFF}".contains(c);
        let line = (self.ahead(length).trim_matches(is_blank).into(), self.place);
        self.skip_line();
        Some(line)
    }

    /// Consumes a row's line, and the blank one after it if its first row had one too.
    pub fn skip_row(&mut self, is_double_spaced: &mut Option<bool>) {
        self.skip_line();
        let is_blank = matches!(self.peek(0), Some(b'\n' | b'\r'));
        if *is_double_spaced.get_or_insert(is_blank) && is_blank {
            self.skip_line();
        }
    }

    /// Consumes the rest of the line and its end.
    pub fn skip_line(&mut self) {
        let length = self.span(0, |byte| !matches!(byte, b'\n' | b'\r'));
        let end = self.past_line_end(length);
        self.advance(end);
    }
}
