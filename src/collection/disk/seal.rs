//! The proof that an SGF output holds nothing that could not be made again.
//!
//! It is kept in an extended attribute, so that a published file names no path of its author's. A file
//! that has lost it, or could not be given it, is treated like any other.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::hashing::mix;

const ATTRIBUTE: &str = "user.tsumego.seal";
/// More would not fit into an attribute on every file system.
const MOST_SOURCES: usize = 32;

/// The length and the hash of some bytes.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Fingerprint(u64, u64);

impl Fingerprint {
    fn and(self, byte: u8) -> Fingerprint {
        Fingerprint(self.0 + 1, mix(self.1 ^ u64::from(byte)))
    }

    /// `None` for a pipe or a device, which a reading might use up.
    fn of_file(path: &Path) -> Option<Fingerprint> {
        let file = (path.is_file() && !path.starts_with("/dev")).then(|| File::open(path))?;
        let mut bytes = BufReader::new(file.ok()?).bytes();
        let add = |sum: Fingerprint, byte: io::Result<u8>| Some(sum.and(byte.ok()?));
        bytes.try_fold(Fingerprint::default(), add)
    }
}

/// What was written, and the files that it was made from.
#[derive(Serialize, Deserialize)]
pub struct Seal {
    written: Fingerprint,
    sources: Vec<(PathBuf, Fingerprint)>,
}

impl Seal {
    /// For a file that is about to be written. `None` if one of `inputs` could not be read again.
    pub fn new(inputs: &[PathBuf]) -> Option<Seal> {
        let mut inputs = Vec::from_iter(inputs);
        inputs.dedup();
        if inputs.len() > MOST_SOURCES || inputs.iter().any(|it| it.as_os_str() == "-") {
            return None;
        }
        let source = |path: &PathBuf| {
            let path = path.canonicalize().ok()?;
            Fingerprint::of_file(&path).map(|it| (path, it))
        };
        Some(Seal {
            written: Fingerprint::default(),
            sources: inputs.into_iter().map(source).collect::<Option<_>>()?,
        })
    }

    pub fn note(&mut self, written: &[u8]) {
        self.written = written.iter().fold(self.written, |sum, &it| sum.and(it));
    }

    pub fn attach_to(&self, path: &Path) {
        if let Ok(text) = serde_json::to_vec(self) {
            // Without it the file is only the safer.
            let _ = attributes::set_deref(path, ATTRIBUTE, &text);
        }
    }

    /// Whether the file is as it was written, and so is each file that it was made from.
    pub fn is_unbroken(path: &Path) -> bool {
        let text = attributes::get_deref(path, ATTRIBUTE).ok().flatten();
        let seal = text.and_then(|it| serde_json::from_slice::<Seal>(&it).ok());
        let is_same = |path: &Path, known| Fingerprint::of_file(path) == Some(known);
        seal.is_some_and(|seal| {
            let is_kept = |(source, known): &(PathBuf, Fingerprint)| {
                // A source with the same bytes may by now be a link to this very file.
                *known != seal.written && is_same(source, *known)
            };
            is_same(path, seal.written) && seal.sources.iter().all(is_kept)
        })
    }
}

#[cfg(feature = "cli")]
use xattr as attributes;

/// The site has no disk.
#[cfg(not(feature = "cli"))]
mod attributes {
    use std::io::{ErrorKind, Result};
    use std::path::Path;

    pub fn set_deref(_: &Path, _: &str, _: &[u8]) -> Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn get_deref(_: &Path, _: &str) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }
}
