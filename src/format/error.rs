use std::fmt;

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

impl Place {
    pub const START: Place = Place { line: 1, column: 1 };

    pub fn after(self, character: char) -> Place {
        match character {
            '\n' => Place {
                line: self.line.saturating_add(1),
                column: 1,
            },
            _ => Place {
                column: self.column.saturating_add(1),
                ..self
            },
        }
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
        Flaw {
            at,
            cause: cause.into(),
        }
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
        let in_file = |flaw| Warning {
            file: file.into(),
            flaw,
        };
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
            at: Some(flaw.at),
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

    /// The line and the column, both from 1, unless the file could not be opened.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.at.map(|at| (at.line as usize, at.column as usize))
    }

    /// Which problem of the file is at fault, from 1, unless the whole file is.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_message(f, &self.file, self.at, &self.cause)
    }
}

impl std::error::Error for ReadError {}

/// A repair or a guess made in reading. It prints as `FILE:LINE:COLUMN: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    file: String,
    flaw: Flaw,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_message(f, &self.file, Some(self.flaw.at), &self.flaw.cause)
    }
}

fn write_message(
    f: &mut fmt::Formatter<'_>,
    file: &str,
    at: Option<Place>,
    cause: &str,
) -> fmt::Result {
    f.write_str(&printable(file))?;
    if let Some(Place { line, column }) = at {
        write!(f, ":{line}:{column}")?;
    }
    write!(f, ": {}", printable(cause))
}

/// Whether a character could move the cursor, or reorder the text around it.
pub fn is_steering(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
        )
        || matches!(c, '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// A text on one line, with nothing in it that a terminal would obey.
fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\n' | '\r' | '\t' => ' ',
        _ if is_steering(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// The start of a text, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
