//! The wire format of GTP version 2: command lines in, replies out.

use std::fmt::Display;
use std::io::{self, BufRead, Read};
use std::str::FromStr;

use crate::board::Colour;
use crate::format::terminal::safe;

/// The longest line that is read, in bytes. Naming every point of a board takes 1,300.
pub const LONGEST_LINE: usize = 64 * 1024;

/// The text after `=`, or else the text after `?`.
pub type Reply = Result<String, String>;

/// A line of input, cut short if it is longer than [`LONGEST_LINE`].
pub struct Line {
    pub text: String,
    pub too_long: bool,
}

/// The next line, or `None` at the end of input. What lies past the limit is read and dropped.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let limit = LONGEST_LINE as u64 + 1;
    if input.take(limit).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let too_long = bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n");
    if too_long {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&bytes).into_owned();
    Ok(Some(Line { text, too_long }))
}

/// A command with its optional number and its arguments.
#[derive(Debug, Default, PartialEq)]
pub struct Request {
    pub id: String,
    pub name: String,
    pub arguments: Vec<String>,
}

impl Request {
    /// `None` if the line holds only white space and a comment.
    pub fn parse(line: &str) -> Option<Request> {
        let kept: String = line
            .chars()
            .take_while(|&c| c != '#')
            .filter(|&c| c == '\t' || !c.is_ascii_control())
            .collect();
        let mut words = kept.split_ascii_whitespace().map(String::from).peekable();
        words.peek()?;
        let id = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        Some(Request {
            id: id.unwrap_or_default(),
            name: words.next().unwrap_or_default(),
            arguments: words.collect(),
        })
    }

    /// The reply as it is sent. An empty line would end it early, so none is left inside.
    pub fn answer(&self, reply: &Reply) -> String {
        let (sign, text) = match reply {
            Ok(text) => ('=', text),
            Err(text) => ('?', text),
        };
        let lines: Vec<_> = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(safe)
            .collect();
        let start = if text.starts_with('\n') { "\n" } else { "" };
        format!("{sign}{} {start}{}\n\n", self.id, lines.join("\n"))
    }
}

pub fn syntax_error(cause: impl Display) -> String {
    format!("syntax error: {cause}")
}

/// The arguments of a command that takes exactly `N`.
pub fn exactly<'a, const N: usize>(arguments: &[&'a str]) -> Result<[&'a str; N], String> {
    arguments.try_into().map_err(|_| {
        let plural = if N == 1 { "" } else { "s" };
        syntax_error(format!(
            "expected {N} argument{plural}, not {}",
            arguments.len()
        ))
    })
}

pub fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse()
        .map_err(|_| syntax_error(format!("{word:?} is not a number in range")))
}

pub fn colour(word: &str) -> Result<Colour, String> {
    Colour::named(word).ok_or_else(|| syntax_error(format!("{word:?} is not a colour")))
}
