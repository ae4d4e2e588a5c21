//! What is wrong with a file, and where.

use std::fmt;

use super::terminal::safe;

/// Why a picture gives no problem, though nothing is wrong with it.
pub const NO_DIAGRAM: &str = "no diagram with Go stones was found in it";

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

impl Place {
    pub const START: Place = Place { line: 1, column: 1 };
    /// In a picture, which has no lines.
    pub const NONE: Place = Place { line: 0, column: 0 };

    pub fn after(self, character: char) -> Place {
        let (line, column) = match character {
            '\n' => (self.line.saturating_add(1), 1),
            _ => (self.line, self.column.saturating_add(1)),
        };
        Place { line, column }
    }
}

/// Something wrong at a place, before it is known in which file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Flaw {
    pub at: Place,
    pub cause: String,
}

impl Flaw {
    pub fn new(at: Place, cause: impl Into<String>) -> Flaw {
        let cause = cause.into();
        Flaw { at, cause }
    }
}

/// The repairs made to one record. Each kind is told once, and only the first few kinds.
#[derive(Debug, Default)]
pub(super) struct Repairs(Vec<Flaw>);

impl Repairs {
    const MOST: usize = 20;

    pub fn add(&mut self, at: Place, cause: impl Into<String>) {
        let flaw = Flaw::new(at, cause);
        if self.0.len() < Repairs::MOST && self.0.iter().all(|old| old.cause != flaw.cause) {
            self.0.push(flaw);
        }
    }

    pub fn into_warnings(mut self, file: &str) -> Vec<Warning> {
        self.0.sort_by_key(|flaw| flaw.at);
        let in_file = |flaw| Warning(ReadError::new(file, None, flaw));
        self.0.into_iter().map(in_file).collect()
    }
}

/// Why a file, or one problem in it, cannot be read. It prints as `FILE:LINE:COLUMN: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    file: String,
    at: Option<Place>,
    index: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(super) fn new(file: &str, index: Option<usize>, flaw: Flaw) -> ReadError {
        ReadError {
            at: Some(flaw.at).filter(|&at| at != Place::NONE),
            index,
            ..ReadError::unopened(file, flaw.cause)
        }
    }

    pub(super) fn unopened(file: &str, cause: String) -> ReadError {
        ReadError {
            file: file.into(),
            at: None,
            index: None,
            cause,
        }
    }

    /// The line and the column, both from 1, unless the file could not be opened or is a picture.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.at.map(|at| (at.line as usize, at.column as usize))
    }

    /// Which problem of the file is at fault, from 1, unless the whole file is.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    pub(crate) fn finds_no_diagram(&self) -> bool {
        self.cause == NO_DIAGRAM
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.at.map(|it| format!(":{}:{}", it.line, it.column));
        let text = format!("{}{}: {}", self.file, place.unwrap_or_default(), self.cause);
        f.write_str(&safe(&text.replace(['\n', '\r', '\t'], " ")))
    }
}

impl std::error::Error for ReadError {}

/// A repair or a guess made in reading. It prints as `FILE:LINE:COLUMN: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(ReadError);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The start of a text, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
