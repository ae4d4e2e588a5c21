//! Somewhere to read problems from.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::Failure;
use super::archive::{Archive, Held};
use super::selection::Selection;
use crate::format::Reader;

const STARTER_PROBLEMS: &str = include_str!("../../problems/starter.sgf");
pub const STARTER: &str = "starter";
pub const STANDARD_INPUT: &str = "-";

#[derive(Clone, Debug)]
pub struct Source {
    /// As it is printed.
    pub name: String,
    /// The file or its archive. `-` is standard input, and `None` the built-in problems.
    pub path: Option<PathBuf>,
    /// Its index in the archive.
    pub member: Option<usize>,
    /// Its path below the folder or archive that was named, or else its own name.
    pub relative: PathBuf,
    pub selection: Selection,
    /// Whether the search of a folder found it.
    pub is_found: bool,
    /// Whether it is a picture that nobody named, which need not hold a diagram.
    pub is_found_picture: bool,
}

impl Source {
    pub fn new(name: &Path, path: Option<&Path>, member: Option<usize>) -> Source {
        Source {
            name: name.display().to_string(),
            path: path.map(Into::into),
            member,
            relative: name.file_name().unwrap_or_default().into(),
            selection: Selection::all(),
            is_found: false,
            is_found_picture: false,
        }
    }

    /// `last` is the archive that was opened last, which its next member needs again.
    pub fn open(&self, held: Held, last: &mut Option<Archive>) -> Result<Reader<'static>, Failure> {
        let name = &self.name;
        match (&self.path, self.member, held) {
            (None, ..) => Ok(Reader::new(name, STARTER_PROBLEMS.as_bytes())),
            (_, None, Some(bytes)) => Ok(Reader::new(name, Cursor::new(bytes.clone()))),
            (Some(path), None, _) => Reader::open(path).map_err(|it| Failure::of_reading(name, it)),
            (Some(path), Some(index), _) => {
                let same = last.take().filter(|it| it.path == *path);
                let archive = same.map_or_else(|| Archive::open(path, held), Ok);
                let bytes = archive.and_then(|it| last.insert(it).unpack(index));
                let failure = |it| Failure::of_file(name, format!("cannot unpack: {it:#}"));
                Ok(Reader::new(name, Cursor::new(bytes.map_err(failure)?)))
            }
        }
    }

    /// False for a pipe, which a first reading uses up.
    pub fn can_be_read_twice(&self) -> bool {
        self.name != STANDARD_INPUT && self.path.iter().all(|it| it.is_file() || !it.exists())
    }
}
