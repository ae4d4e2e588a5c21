//! Many problems: finding them, threads, resuming.

mod answer;
mod archive;

pub mod disk;
mod entry;
mod failure;
mod journal;
mod listing;
mod ordered;
mod overrides;
mod repeats;
mod selection;
mod source;
mod stamp;

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

pub use answer::Answer;
pub use entry::{Entry, Place};
pub use failure::Failure;
pub use journal::Journal;
pub use ordered::map_in_order;
pub use overrides::Overrides;
pub use repeats::Repeats;
pub use stamp::Stamp;

use crate::board::Symmetry;
use crate::format::{GameRecord, ReadError, Reader, Record, SgfTree};
use crate::hashing::digest_words;
use listing::Listing;
use source::Source;

/// A private SGF property on each problem that a run wrote into a folder that it searched.
const COPY: &str = "TSUMEGOCOPY";

pub fn mark_as_copy(sgf: &mut SgfTree, is_copy: bool) {
    sgf.remove(SgfTree::ROOT, COPY);
    if is_copy {
        sgf.push(SgfTree::ROOT, COPY, "1");
    }
}

pub fn is_copy(sgf: &SgfTree) -> bool {
    sgf.get(SgfTree::ROOT, COPY).is_some()
}

/// The problems that some paths name. They are read only as they are asked for.
#[derive(Clone)]
pub struct Collection {
    listing: Listing,
    charset: Option<&'static Encoding>,
    pub overrides: Overrides,
    /// The files whose copies of other files' problems are left out.
    without_copies: Vec<String>,
}

impl Collection {
    /// With no path, the starter problems.
    pub fn find(
        paths: &[PathBuf],
        charset: Option<&'static Encoding>,
        overrides: Overrides,
    ) -> Collection {
        Collection {
            listing: Listing::of(paths),
            charset,
            overrides,
            without_copies: Vec::new(),
        }
    }

    #[cfg(feature = "web")]
    pub fn of_bytes(name: &str, bytes: &[u8]) -> Collection {
        Collection {
            listing: Listing::of_bytes(name, bytes.into()),
            ..Collection::find(&[], None, Overrides::default())
        }
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        self.listing.sources.iter().flatten()
    }

    /// The files, and `-` for standard input.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.sources().filter_map(|it| it.path.as_deref())
    }

    /// Each file's name as it is printed, and its path below the folder or archive that was named.
    pub fn relative_paths(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.sources().map(|it| (&*it.name, &*it.relative))
    }

    /// How many files of its folders and archives hold nothing to read.
    pub fn passed_over(&self) -> usize {
        self.listing.passed_over
    }

    /// Whether a file lies in one of its folders.
    pub fn would_find(&self, file: &Path) -> bool {
        (self.listing.folders.iter()).any(|folder| disk::is_inside(file, folder))
    }

    /// Opens a file as its own are opened.
    pub fn reader(&self, file: &Path) -> Result<Reader<'static>, ReadError> {
        Ok(Reader::open(file)?.charset(self.charset))
    }

    /// Prepares for one of its files to be the output. Gives the names that it has here, and whether
    /// it was only found in a folder, so that what an earlier run copied into it is not read back.
    pub fn rewrite(&mut self, file: &Path) -> (Vec<String>, bool) {
        let same = Vec::from_iter(self.sources().filter(|it| disk::is_among(file, &it.path)));
        let names: Vec<_> = same.iter().map(|source| source.name.clone()).collect();
        let has_others = self.sources().count() > same.len();
        let drops_copies = has_others && same.iter().all(|source| source.is_found);
        if drops_copies {
            self.without_copies.clone_from(&names);
        }
        (names, drops_copies)
    }

    /// Reads it all to count its entries; `None` if that would use up a pipe, or read pictures twice.
    pub fn count(self) -> Option<usize> {
        let can_count = (self.sources())
            .all(|it| it.can_be_read_twice() && !listing::has_ending_of_picture(&it.name));
        can_count.then(|| self.entries().count())
    }

    /// Each problem in order, or why it cannot be read.
    pub fn entries(self) -> impl Iterator<Item = Result<Entry, Failure>> + Send {
        self.entries_and_remarks()
            .filter(|it| !it.as_ref().is_err_and(|it| it.is_harmless))
    }

    /// The same, with the harmless failures.
    pub fn entries_and_remarks(self) -> impl Iterator<Item = Result<Entry, Failure>> + Send {
        let (overrides, without_copies) = (self.overrides.clone(), self.without_copies.clone());
        let (after_move, to_play) = (overrides.after_move, overrides.to_play);
        let entry = move |(mut place, mut record): (Place, Record)| {
            place.name = record.problem.name.clone().unwrap_or(place.name);
            let applied = overrides.apply(&mut record.problem);
            applied.map_err(|cause| Failure::of_problem(&place, cause))?;
            if let Some(seed) = overrides.seed {
                let lot = digest_words([seed, record.problem.board.hash()]) as usize;
                let way = Symmetry::all()
                    .nth(lot / 2 % 8)
                    .unwrap_or(Symmetry::IDENTITY);
                record = record.turned(way, lot % 2 == 1);
            }
            Ok(Entry { place, record })
        };
        let is_stale =
            move |it: &(Place, Record)| without_copies.contains(&it.0.file) && is_copy(&it.1.sgf);
        self.read(move |reader| reader.after_move(after_move).to_play(to_play))
            .filter(move |it| !it.as_ref().is_ok_and(&is_stale))
            .map(move |it| it.and_then(&entry))
    }

    /// Each game in order.
    pub fn games(mut self) -> impl Iterator<Item = Result<(Place, GameRecord), Failure>> + Send {
        let is_picture = |it: &Result<Source, _>| it.as_ref().is_ok_and(|it| it.is_found_picture);
        if !self.listing.sources.iter().all(is_picture) {
            self.listing.sources.retain(|it| !is_picture(it));
        }
        self.read(Reader::games)
    }

    /// The chosen items of each source.
    fn read<T: Send, I: Iterator<Item = Result<T, ReadError>> + Send>(
        self,
        items_of: impl Fn(Reader<'static>) -> I + Send,
    ) -> impl Iterator<Item = Result<(Place, T), Failure>> + Send {
        let (mut archive, held) = (None, self.listing.held);
        self.listing.sources.into_iter().flat_map(move |source| {
            let opened = source.and_then(|source| {
                let items = items_of(
                    source
                        .open(held.as_ref(), &mut archive)?
                        .charset(self.charset),
                );
                let file = source.name.clone();
                let placed = (1..).zip(items).map(move |(index, item)| match item {
                    Ok(item) => Ok((Place::new(&file, index), item)),
                    Err(error) => {
                        let is_harmless = source.is_found_picture && error.finds_no_diagram();
                        let mut failure = Failure::of_reading(&file, error);
                        failure.is_harmless = is_harmless;
                        Err(failure)
                    }
                });
                Ok(source.selection.pick(source.name, placed))
            });
            let failure = opened.as_ref().err().cloned().map(Err);
            opened.into_iter().flatten().chain(failure)
        })
    }
}
