//! Finding the files that the user's paths name.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::format::{ReadError, Reader};

const STARTER_PROBLEMS: &str = include_str!("../../problems/starter.sgf");

/// Somewhere to read problems from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    StandardInput,
    /// The problems built into the binary.
    Starter,
}

impl Source {
    pub fn open(&self) -> Result<Reader<'static>, ReadError> {
        let starter = || Ok(Reader::new(&self.to_string(), STARTER_PROBLEMS.as_bytes()));
        self.path().map_or_else(starter, Reader::open)
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Source::File(path) => Some(path),
            Source::StandardInput => Some(Path::new("-")),
            Source::Starter => None,
        }
    }

    /// False for a pipe, which a first reading uses up.
    pub fn can_be_read_twice(&self) -> bool {
        match self {
            Source::File(path) => path.is_file() || !path.exists(),
            Source::StandardInput => false,
            Source::Starter => true,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Source::File(path) => path.display().fmt(f),
            Source::StandardInput => f.write_str("-"),
            Source::Starter => f.write_str("starter"),
        }
    }
}

/// The sources that `paths` name, with an error in the place of what cannot be listed.
pub fn find_sources(paths: &[PathBuf]) -> Vec<Result<Source, String>> {
    if paths.is_empty() {
        return vec![Ok(Source::Starter)];
    }
    let expand = |path: &PathBuf| match path {
        _ if path.as_os_str() == "-" => vec![Ok(Source::StandardInput)],
        _ if path.is_dir() => search(path),
        _ => vec![Ok(Source::File(path.clone()))],
    };
    paths.iter().flat_map(expand).collect()
}

fn search(folder: &Path) -> Vec<Result<Source, String>> {
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by(|a, b| natural_order(a.file_name(), b.file_name()))
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden());
    let mut found = Vec::new();
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_file() && holds_problems(entry.path()) => {
                found.push(Ok(Source::File(entry.into_path())));
            }
            Ok(_) => {}
            // The folder that a looping link leads to is being searched already.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => found.push(Err(error.to_string())),
        }
    }
    if found.is_empty() {
        found.push(Err(format!(
            "{}: the folder holds no problem files (.sgf, or .txt diagrams or .json puzzles)",
            folder.display()
        )));
    }
    found
}

/// Text and JSON files are often something else, such as a README, so their start must show a sign.
fn holds_problems(path: &Path) -> bool {
    const LOOKED_AT: u64 = 1 << 20;
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let signs: &[&str] = match ending.to_str() {
        Some("sgf") => return true,
        Some("txt") => &["$$", "(;"],
        Some("json") => &["\"initial_state\""],
        _ => return false,
    };
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LOOKED_AT).read_to_end(&mut start));
    // Without its zero bytes, UTF-16 shows the same signs.
    start.retain(|&byte| byte != 0);
    let start = String::from_utf8_lossy(&start);
    // The reader will say why a file cannot be read.
    read.is_err() || signs.iter().any(|sign| start.contains(sign))
}

/// Compares numbers by value and letters whatever their case, so that `p2` precedes `P10`.
fn natural_order(a: &OsStr, b: &OsStr) -> Ordering {
    fn pieces(name: &OsStr) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_encoded_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
            .map(|piece| match piece[0] {
                b'0'..=b'9' => {
                    let zeros = piece.iter().take_while(|&&digit| digit == b'0').count();
                    (b'0', piece.len() - zeros, &piece[zeros..])
                }
                // A name precedes its longer forms: `p1.sgf`, then `p1-b.sgf`.
                b'.' => (0, 0, &piece[..0]),
                other => (other.to_ascii_lowercase(), 0, &piece[..0]),
            })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_searched_in_natural_order_for_problem_files_alone() {
        let folder = tempfile::tempdir().unwrap();
        let wanted = [
            "2/z.sgf", "10/a.SGF", "d.txt", "p1.sgf", "p1-b.sgf", "p02.sgf", "P10.sgf",
        ];
        let unwanted = ["._p1.sgf", ".git/a.sgf", "README.txt", "a.json", "a.png"];
        for name in wanted.iter().chain(&unwanted) {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, if *name == "d.txt" { "$$ X" } else { "text" }).unwrap();
        }
        let found = find_sources(&[folder.path().into()]);
        let found: Vec<_> = found.into_iter().map(Result::unwrap).collect();
        assert_eq!(found, wanted.map(|n| Source::File(folder.path().join(n))));
    }
}
