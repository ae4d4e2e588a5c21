//! Finding the files that the user's paths name.

use std::cmp::Ordering;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Component, Path, PathBuf, is_separator};
use std::sync::Arc;

use walkdir::WalkDir;

use super::Failure;
use super::archive::{ARCHIVE_BYTES, Archive};
use super::selection::Selection;
use super::source::{STANDARD_INPUT, STARTER, Source};
use crate::format::{READS_PICTURES, Reader};

/// How much of a file must show that it holds positions, if its ending does not.
const LOOKED_AT: u64 = 1 << 20;
const NESTED: &str = "an archive nested in another is not read: unpack the outer one";

#[derive(Clone, Default)]
pub struct Listing {
    /// With a failure in the place of what cannot be listed.
    pub sources: Vec<Result<Source, Failure>>,
    pub folders: Vec<PathBuf>,
    /// The files of folders and archives that hold nothing to read. Hidden ones are not counted.
    pub passed_over: usize,
    /// The bytes of its one file, if that is on no disk.
    pub held: Option<Arc<[u8]>>,
}

/// What a file's ending promises.
#[derive(Clone, Copy, PartialEq)]
enum Extension {
    Positions,
    /// Often something else, such as a README.
    Text,
    /// Often something else, such as a cover.
    Picture,
    Zip,
    Other,
}

impl Extension {
    fn of(path: impl AsRef<Path>) -> Extension {
        let ending = path.as_ref().extension().unwrap_or_default();
        match ending.to_ascii_lowercase().to_str() {
            Some("sgf" | "gib" | "ngf" | "ugf" | "ugi") => Extension::Positions,
            Some("txt" | "json" | "jsonl") => Extension::Text,
            Some("pdf" | "png" | "jpg" | "jpeg" | "webp") if READS_PICTURES => Extension::Picture,
            Some("zip") => Extension::Zip,
            _ => Extension::Other,
        }
    }
}

impl Listing {
    /// With no path, the starter problems.
    pub fn of(paths: &[PathBuf]) -> Listing {
        let (mut listing, starter) = (
            Listing::default(),
            Source::new(Path::new(STARTER), None, None),
        );
        (listing.sources).extend(paths.is_empty().then(|| Ok(starter.clone())));
        for path in paths {
            let chosen = Selection::split_off(path).filter(|_| path.symlink_metadata().is_err());
            let Some((path, selection)) = chosen else {
                listing.add(path);
                continue;
            };
            let first = listing.sources.len();
            match path == Path::new(STARTER) && !path.exists() {
                true => listing.sources.push(Ok(starter.clone())),
                false => listing.add(&path),
            }
            let cause = match &mut listing.sources[first..] {
                _ if !selection.is_sound() => {
                    "the numbers after # must count upwards from 1, as in #3-20"
                }
                [only] => {
                    (only.iter_mut()).for_each(|it| it.selection = selection.clone());
                    continue;
                }
                _ => "# chooses among the problems of one file, and this holds several files",
            };
            listing.sources.truncate(first);
            listing.fail(&path, cause);
        }
        listing
    }

    #[cfg(feature = "web")]
    pub fn of_bytes(name: &str, bytes: Arc<[u8]>) -> Listing {
        let (path, mut listing) = (Path::new(name), Listing::default());
        let bytes = listing.held.insert(bytes);
        match bytes.starts_with(&super::archive::SIGNATURE) || Extension::of(path) == Extension::Zip
        {
            true => listing.add_archive(path, Path::new("")),
            false => (listing.sources).push(Ok(Source::new(path, Some(path), None))),
        }
        listing.arrange(0, path, "archive");
        listing
    }

    fn fail(&mut self, file: &Path, cause: impl std::fmt::Display) {
        (self.sources).push(Err(Failure::of_file(file.display(), cause)));
    }

    fn add(&mut self, path: &Path) {
        let (first, is_piped) = (self.sources.len(), path == Path::new(STANDARD_INPUT));
        let existing = path.ancestors().find(|it| !is_piped && it.exists());
        if let Some(archive) = existing.filter(|it| Archive::is_at(it)) {
            self.add_archive(archive, path.strip_prefix(archive).unwrap_or(path));
            self.arrange(first, path, "archive");
        } else if !is_piped && path.is_dir() {
            self.add_folder(path);
            self.arrange(first, path, "folder");
        } else {
            self.sources.push(Ok(Source::new(path, Some(path), None)));
        }
    }

    /// Puts the sources from `first` on in natural order, and gives them their paths below `root`.
    fn arrange(&mut self, first: usize, root: &Path, kind: &str) {
        fn parts(source: &Result<Source, Failure>) -> impl Iterator<Item = &str> {
            (source.as_ref().map_or_else(|it| &it.file, |it| &it.name)).split(is_separator)
        }
        self.sources[first..].sort_by(|a, b| {
            let mut orders = parts(a).zip(parts(b)).map(|(a, b)| natural_order(a, b));
            (orders.find(|it| it.is_ne()))
                .unwrap_or_else(|| parts(a).count().cmp(&parts(b).count()))
        });
        for source in self.sources[first..].iter_mut().flatten() {
            let below = Path::new(&source.name).strip_prefix(root).into_iter();
            // A member of an archive can have any name.
            let is_plain = |it: &Component| matches!(it, Component::Normal(_));
            let below = PathBuf::from_iter(below.flat_map(Path::components).filter(is_plain));
            if below.file_name().is_some() {
                source.relative = below;
            }
        }
        if self.sources.len() == first {
            let endings = ".sgf, .gib, .ngf, .ugf, or .txt diagrams or .json puzzles";
            let pictures = if READS_PICTURES {
                " and no pictures"
            } else {
                ""
            };
            let cause = format!("the {kind} holds no problem files ({endings}){pictures}");
            self.fail(root, cause);
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        self.folders.push(folder.into());
        let is_shown = |path: &Path| !is_hidden(path.strip_prefix(folder).unwrap_or(path));
        let entries = WalkDir::new(folder).follow_links(true).into_iter();
        for entry in entries.filter_entry(|entry| is_shown(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => self.add_found(entry.path()),
                Ok(entry) => self.passed_over += usize::from(!entry.file_type().is_dir()),
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    let is_dangling = path.is_symlink() && !path.exists();
                    // With no cause it is a link to a folder that is being searched already.
                    match (
                        error.io_error().filter(|_| is_shown(path)),
                        Extension::of(path),
                    ) {
                        (Some(_), Extension::Other | Extension::Picture) if is_dangling => {
                            self.passed_over += 1
                        }
                        (Some(cause), _) => self.fail(path, format_args!("cannot open: {cause}")),
                        (None, _) => {}
                    }
                }
            }
        }
    }

    fn add_found(&mut self, path: &Path) {
        let (mut source, before) = (
            Source::new(path, Some(path), None),
            (self.sources.len(), self.passed_over),
        );
        source.is_found = true;
        source.is_found_picture = Extension::of(path) == Extension::Picture;
        match Extension::of(path) {
            Extension::Zip => self.add_archive(path, Path::new("")),
            ending if holds_positions(ending, || Ok(File::open(path)?)) => {
                self.sources.push(Ok(source))
            }
            _ => {}
        }
        self.passed_over += usize::from(before == (self.sources.len(), self.passed_over));
    }

    /// Adds the file or folder `part` of an archive.
    fn add_archive(&mut self, path: &Path, part: &Path) {
        let archive = Archive::open(path, self.held.as_ref());
        let (mut members, mut archive) = match archive.and_then(|it| Ok((it.members()?, it))) {
            Ok(listed) => listed,
            Err(error) => return self.fail(path, error.context("cannot read the archive")),
        };
        members.retain(|(_, name, _)| name == part || !is_hidden(name) && name.starts_with(part));
        let ending = |name: &Path| match Extension::of(name) {
            Extension::Text | Extension::Picture | Extension::Other if name == part => {
                Extension::Positions
            }
            ending => ending,
        };
        let to_read = (members.iter())
            .filter(|it| !matches!(ending(&it.1), Extension::Zip | Extension::Other));
        if to_read.fold(0, |sum, it| it.2.saturating_add(sum)) > ARCHIVE_BYTES {
            let limit = ARCHIVE_BYTES >> 30;
            let cause = format!("the archive unpacks to more than the size limit of {limit} GiB");
            return self.fail(path, cause);
        }
        for (index, member, _) in members {
            let (name, head) = (path.join(&member), || {
                archive.head(index, LOOKED_AT).map(Cursor::new)
            });
            match ending(&member) {
                Extension::Zip => self.fail(&name, NESTED),
                ending if !holds_positions(ending, head) => self.passed_over += 1,
                ending => self.sources.push(Ok(Source {
                    is_found_picture: ending == Extension::Picture,
                    ..Source::new(&name, Some(path), Some(index))
                })),
            }
        }
    }
}

fn is_hidden(path: &Path) -> bool {
    let mut names = path.iter().map(|it| it.to_string_lossy());
    names.any(|name| name.starts_with('.') && name != ".." || name == "__MACOSX")
}

fn holds_positions<R: Read + Send>(
    ending: Extension,
    open: impl FnOnce() -> anyhow::Result<R>,
) -> bool {
    // Reading a file that cannot be opened will tell why.
    let shows = |it: R| Reader::new("", it.take(LOOKED_AT)).holds_positions();
    match ending {
        Extension::Text => open().map_or(true, shows),
        Extension::Picture => open().map_or(true, |it| Reader::new("", it).is_picture()),
        _ => ending == Extension::Positions,
    }
}

pub fn has_ending_of_picture(name: &str) -> bool {
    Extension::of(name) == Extension::Picture
}

/// `p2` precedes `P10`, and `p1.sgf` precedes `p1-b.sgf`.
fn natural_order(a: &str, b: &str) -> Ordering {
    let stem = |name: &str| name.rsplit_once('.').map_or(name, |it| it.0).to_lowercase();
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
            .filter_map(|it| it.path.clone())
            .collect();
        assert_eq!(found, wanted.map(|name| folder.path().join(name)));
        assert_eq!(listing.passed_over, 3);
    }
}
