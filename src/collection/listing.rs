//! Finding the files that the user's paths name.

use std::cmp::Ordering;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::Failure;
use super::archive::{ARCHIVE_BYTES, Archive};
use super::selection::Selection;
use super::source::{Origin, STANDARD_INPUT, STARTER, Source};
use crate::format::Reader;

/// How much of a file must show that it holds positions, if its ending does not.
const LOOKED_AT: u64 = 1 << 20;

#[derive(Clone, Default)]
pub struct Listing {
    /// With a failure in the place of what cannot be listed.
    pub sources: Vec<Result<Source, Failure>>,
    pub folders: Vec<PathBuf>,
    /// The files of folders and archives that hold nothing to read. Hidden ones are not counted.
    pub passed_over: usize,
    /// The bytes of its one file, if that is on no disk.
    held: Option<Arc<[u8]>>,
}

/// What a file's ending promises.
#[derive(Clone, Copy, PartialEq)]
enum Extension {
    Positions,
    /// Often something else, such as a README.
    Text,
    Zip,
    Other,
}

impl Extension {
    fn of(path: impl AsRef<Path>) -> Extension {
        let ending = path.as_ref().extension().unwrap_or_default();
        match ending.to_ascii_lowercase().to_str() {
            Some("sgf" | "gib" | "ngf" | "ugf" | "ugi") => Extension::Positions,
            Some("txt" | "json" | "jsonl") => Extension::Text,
            Some("zip") => Extension::Zip,
            _ => Extension::Other,
        }
    }
}

impl Listing {
    /// With no path, the starter problems.
    pub fn of(paths: &[PathBuf]) -> Listing {
        let mut listing = Listing::default();
        if paths.is_empty() {
            listing
                .sources
                .push(Ok(Source::new(STARTER, Origin::Starter)));
        }
        for path in paths {
            match Selection::split_off(path).filter(|_| path.symlink_metadata().is_err()) {
                Some((file, selection)) => listing.add_selection(&file, selection),
                None => listing.add(path),
            }
        }
        listing
    }

    #[cfg(feature = "web")]
    pub fn of_bytes(name: &str, bytes: Arc<[u8]>) -> Listing {
        let (path, is_zip) = (
            Path::new(name),
            bytes.starts_with(&super::archive::SIGNATURE),
        );
        let mut listing = Listing {
            held: Some(bytes),
            ..Listing::default()
        };
        match is_zip || Extension::of(path) == Extension::Zip {
            true => listing.add_archive(path, Path::new("")),
            false => (listing.sources).push(Ok(Source::new(name, Origin::File(path.into())))),
        }
        listing.expect_more_than(0, path, "archive");
        for source in listing.sources.iter_mut().flatten() {
            source.held.clone_from(&listing.held);
        }
        listing
    }

    fn fail(&mut self, file: &Path, cause: impl std::fmt::Display) {
        self.sources
            .push(Err(Failure::of_file(file.display(), cause)));
    }

    fn add_selection(&mut self, path: &Path, selection: Selection) {
        if !selection.is_sound() {
            return self.fail(
                path,
                "the numbers after # must count upwards from 1, as in #3-20",
            );
        }
        let first = self.sources.len();
        if path == Path::new(STARTER) && !path.exists() {
            self.sources.push(Ok(Source::new(STARTER, Origin::Starter)));
        } else {
            self.add(path);
        }
        match &mut self.sources[first..] {
            [Ok(source)] => source.selection = selection,
            [Err(_)] => {}
            _ => {
                self.sources.truncate(first);
                self.fail(
                    path,
                    "# chooses among the problems of one file, and this holds several files",
                );
            }
        }
    }

    fn add(&mut self, path: &Path) {
        let first = self.sources.len();
        let archive = path.ancestors().find(|path| path.exists());
        let archive =
            archive.filter(|archive| path != Path::new(STANDARD_INPUT) && Archive::is_at(archive));
        match archive {
            Some(archive) => {
                self.add_archive(archive, path.strip_prefix(archive).unwrap_or(path));
                self.name_below(first, path);
            }
            None if path != Path::new(STANDARD_INPUT) && path.is_dir() => self.add_folder(path),
            None => (self.sources).push(Ok(Source::new(path.display(), Origin::File(path.into())))),
        }
        self.expect_more_than(
            first,
            path,
            if archive.is_some() {
                "archive"
            } else {
                "folder"
            },
        );
    }

    fn expect_more_than(&mut self, count: usize, path: &Path, kind: &str) {
        if self.sources.len() == count {
            let endings = ".sgf, .gib, .ngf, .ugf, or .txt diagrams or .json puzzles";
            self.fail(
                path,
                format!("the {kind} holds no problem files ({endings})"),
            );
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        self.folders.push(folder.into());
        let first = self.sources.len();
        let is_shown =
            |path: &Path| !is_hidden(&path.file_name().unwrap_or_default().to_string_lossy());
        let entries = WalkDir::new(folder)
            .follow_links(true)
            .sort_by(|a, b| {
                natural_order(
                    &a.file_name().to_string_lossy(),
                    &b.file_name().to_string_lossy(),
                )
            })
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || is_shown(entry.path()));
        for entry in entries {
            match entry {
                Ok(entry) if entry.file_type().is_file() => self.add_found(entry.path()),
                Ok(entry) => self.passed_over += usize::from(!entry.file_type().is_dir()),
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    let is_stray_link = path.is_symlink()
                        && !path.exists()
                        && Extension::of(path) == Extension::Other;
                    // With no cause it is a link to a folder that is being searched already.
                    match error
                        .io_error()
                        .filter(|_| error.depth() == 0 || is_shown(path))
                    {
                        Some(_) if is_stray_link => self.passed_over += 1,
                        Some(cause) => self.fail(path, format_args!("cannot open: {cause}")),
                        None => {}
                    }
                }
            }
        }
        self.name_below(first, folder);
    }

    /// Gives the sources from `first` on their paths below `root`.
    fn name_below(&mut self, first: usize, root: &Path) {
        for source in self.sources[first..].iter_mut().flatten() {
            let below = Path::new(&source.name)
                .strip_prefix(root)
                .unwrap_or(&source.relative);
            // A member of an archive can have any name.
            let parts = below
                .components()
                .filter(|it| matches!(it, Component::Normal(_)));
            let below = PathBuf::from_iter(parts);
            if below.file_name().is_some() {
                source.relative = below;
            }
        }
    }

    fn add_found(&mut self, path: &Path) {
        let head = || {
            let mut head = Vec::new();
            File::open(path)?.take(LOOKED_AT).read_to_end(&mut head)?;
            Ok(head)
        };
        match Extension::of(path) {
            Extension::Zip => {
                let before = (self.sources.len(), self.passed_over);
                self.add_archive(path, Path::new(""));
                self.passed_over += usize::from(before == (self.sources.len(), self.passed_over));
            }
            ending if holds_positions(ending, head) => self.sources.push(Ok(Source {
                is_found: true,
                ..Source::new(path.display(), Origin::File(path.into()))
            })),
            _ => self.passed_over += 1,
        }
    }

    /// Adds the file or folder `part` of an archive.
    fn add_archive(&mut self, path: &Path, part: &Path) {
        let listed = Archive::open(path, self.held.as_ref())
            .and_then(|archive| Ok((archive.members()?, archive)));
        let (mut members, mut archive) = match listed {
            Ok(listed) => listed,
            Err(error) => return self.fail(path, error.context("cannot read the archive")),
        };
        let is_named = |name: &str| Path::new(name) == part;
        members.retain(|member| {
            let is_shown = !member.name.split('/').any(is_hidden);
            is_named(&member.name) || is_shown && Path::new(&member.name).starts_with(part)
        });
        let ending = |name: &str| match Extension::of(name) {
            Extension::Text | Extension::Other if is_named(name) => Extension::Positions,
            ending => ending,
        };
        let to_read = members.iter().filter(|member| {
            matches!(ending(&member.name), Extension::Positions | Extension::Text)
        });
        if to_read.fold(0, |sum, member| member.bytes.saturating_add(sum)) > ARCHIVE_BYTES {
            let limit = ARCHIVE_BYTES >> 30;
            return self.fail(
                path,
                format!("the archive unpacks to more than the size limit of {limit} GiB"),
            );
        }
        members.sort_by(|a, b| {
            let mut pairs = a
                .name
                .split('/')
                .zip(b.name.split('/'))
                .map(|(a, b)| natural_order(a, b));
            pairs
                .find(|order| order.is_ne())
                .unwrap_or(a.name.len().cmp(&b.name.len()))
        });
        for member in members {
            let name = path.join(&member.name);
            match ending(&member.name) {
                Extension::Zip => self.fail(
                    &name,
                    "an archive nested in another is not read: unpack the outer one",
                ),
                ending if holds_positions(ending, || archive.head(member.index, LOOKED_AT)) => {
                    let origin = Origin::Member(path.into(), member.index);
                    self.sources.push(Ok(Source::new(name.display(), origin)));
                }
                _ => self.passed_over += 1,
            }
        }
    }
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name != ".." || name == "__MACOSX"
}

fn holds_positions(ending: Extension, head: impl FnOnce() -> anyhow::Result<Vec<u8>>) -> bool {
    match ending {
        // Reading the file will tell why it cannot be read.
        Extension::Text => head().map_or(true, |head| Reader::new("", &head[..]).holds_positions()),
        ending => ending == Extension::Positions,
    }
}

/// `p2` precedes `P10`, and `p1.sgf` precedes `p1-b.sgf`.
fn natural_order(a: &str, b: &str) -> Ordering {
    let stem = |name: &str| {
        name.rsplit_once('.')
            .map_or(name, |(stem, _)| stem)
            .to_lowercase()
    };
    alphanumeric_sort::compare_str(stem(a), stem(b)).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_searched_in_natural_order_for_problem_files_alone() {
        let folder = tempfile::tempdir().unwrap();
        let wanted = [
            "2/z.sgf", "10/a.SGF", "d.txt", "p1.sgf", "p1-b.sgf", "p02.gib", "P10.sgf",
        ];
        let unwanted = ["._p1.sgf", ".git/a.sgf", "README.txt", "a.json", "a.png"];
        for name in wanted.iter().chain(&unwanted) {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            let text = if *name == "d.txt" {
                "$$ X"
            } else {
                "{\"price\": \"$$\"}"
            };
            std::fs::write(path, text).unwrap();
        }
        let listing = Listing::of(&[folder.path().into()]);
        let found: Vec<_> = listing
            .sources
            .iter()
            .flatten()
            .filter_map(Source::path)
            .collect();
        assert_eq!(found, wanted.map(|name| folder.path().join(name)));
        assert_eq!(listing.passed_over, 3);
    }
}
