//! Somewhere to read problems from.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Failure;
use super::archive::Archive;
use super::selection::Selection;
use crate::format::Reader;

const STARTER_PROBLEMS: &str = include_str!("../../problems/starter.sgf");
pub const STARTER: &str = "starter";
pub const STANDARD_INPUT: &str = "-";

#[derive(Clone, Debug)]
pub enum Origin {
    /// `-` is standard input.
    File(PathBuf),
    /// An archive, and the index of a file in it.
    Member(PathBuf, usize),
    /// The problems built into the binary.
    Starter,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// As it is printed.
    pub name: String,
    pub origin: Origin,
    /// Its path below the folder or archive that was named, or else its own name.
    pub relative: PathBuf,
    pub selection: Selection,
    /// The bytes of a file that is on no disk.
    pub held: Option<Arc<[u8]>>,
    /// Whether the search of a folder found it.
    pub is_found: bool,
}

impl Source {
    pub fn new(name: impl ToString, origin: Origin) -> Source {
        let name = name.to_string();
        Source {
            relative: Path::new(&name).file_name().unwrap_or_default().into(),
            name,
            origin,
            selection: Selection::all(),
            held: None,
            is_found: false,
        }
    }

    /// `archive` is the one that was opened last, which its next member needs again.
    pub fn open(&self, archive: &mut Option<Archive>) -> Result<Reader<'static>, Failure> {
        let mut unpack = |path: &Path, index| {
            let open = archive.take().filter(|archive| archive.path == path);
            archive
                .insert(open.map_or_else(|| Archive::open(path, self.held.as_ref()), Ok)?)
                .unpack(index)
        };
        match &self.origin {
            Origin::File(path) => match &self.held {
                Some(bytes) => Ok(Reader::new(&self.name, Cursor::new(bytes.clone()))),
                None => Reader::open(path).map_err(|error| Failure::of_reading(&self.name, error)),
            },
            Origin::Member(path, index) => unpack(path, *index)
                .map(|bytes| Reader::new(&self.name, Cursor::new(bytes)))
                .map_err(|error| Failure::of_file(&self.name, error.context("cannot unpack"))),
            Origin::Starter => Ok(Reader::new(&self.name, STARTER_PROBLEMS.as_bytes())),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) | Origin::Member(path, _) => Some(path),
            Origin::Starter => None,
        }
    }

    /// False for a pipe, which a first reading uses up.
    pub fn can_be_read_twice(&self) -> bool {
        self.name != STANDARD_INPUT
            && self
                .path()
                .is_none_or(|path| path.is_file() || !path.exists())
    }
}
