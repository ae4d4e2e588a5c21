//! The flags `--output` and `--overwrite`.

use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};

use crate::collection::disk::{Permits, is_among};
use crate::collection::{Collection, Entry, is_copy, mark_as_copy};
use crate::format::{Original, SgfTree};
use crate::report::{Exhibit, Output};

#[derive(clap::Args)]
pub struct OutputFlags {
    /// Write .sgf (annotated trees), .html (a report) or .svg (diagrams)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
}

#[derive(clap::Args)]
pub struct Overwrite {
    /// Replace a file that exists; an earlier report or certificate file needs no asking
    #[arg(long)]
    overwrite: bool,
}

impl Overwrite {
    pub fn permits(&self, collection: &Collection) -> Permits {
        Permits::new(self.overwrite, collection.paths())
    }

    pub fn permits_without_inputs(&self) -> Permits {
        Permits::new(self.overwrite, Vec::<PathBuf>::new())
    }
}

/// The output of a run through a collection.
pub struct Destination {
    output: Output,
    in_place: Option<InPlace>,
    /// Whether the next search of a folder would find it.
    is_in_folder: bool,
    has_results: bool,
}

/// An input that is written again with its annotations.
struct InPlace {
    original: Original,
    /// The names under which it is read.
    names: Vec<String>,
    /// Whether what an earlier run copied into it is written afresh.
    drops_copies: bool,
    /// The problems of other files.
    added: String,
}

impl OutputFlags {
    pub fn open(
        &self,
        permits: &mut Permits,
        collection: &mut Collection,
    ) -> anyhow::Result<Option<Destination>> {
        let Some(path) = &self.output else {
            return Ok(None);
        };
        let output = Output::create(permits, path)?;
        let mut in_place = None;
        if output.replaces_input() {
            let cannot = || {
                format!(
                    "{} cannot be rewritten without loss, so choose another name",
                    path.display()
                )
            };
            ensure!(
                !is_among(
                    path,
                    collection.paths().filter(|path| path.as_os_str() == "-")
                ),
                "{}: it is read as standard input",
                cannot()
            );
            let original = Original::read(collection.reader(path)?);
            let original = original
                .map_err(|cause| anyhow!(cause))
                .with_context(cannot)?;
            let (names, drops_copies) = collection.rewrite(path);
            in_place = Some(InPlace {
                original,
                names,
                drops_copies,
                added: String::new(),
            });
        }
        Ok(Some(Destination {
            output,
            in_place,
            is_in_folder: collection.would_find(path),
            has_results: false,
        }))
    }
}

impl Destination {
    pub fn shows_trees(&self) -> bool {
        self.output.shows_trees()
    }

    /// A game gets its position written alone, which has no place among its moves.
    pub fn refuse_games(&self, collection: &Collection) -> anyhow::Result<()> {
        let names = self.in_place.iter().flat_map(|in_place| &in_place.names);
        let mut entries = collection
            .only(&names.collect::<Vec<_>>())
            .entries()
            .flatten();
        if let Some(game) = entries.find(|entry| entry.record.is_game) {
            bail!(
                "{} is a game, whose moves would be lost: choose another name for --output",
                game.place.address()
            );
        }
        Ok(())
    }

    pub fn add(&mut self, entry: &Entry, exhibit: &impl Exhibit) -> anyhow::Result<()> {
        self.has_results = true;
        let is_in_folder = self.is_in_folder;
        let copy = || -> SgfTree {
            let mut sgf = exhibit.sgf();
            mark_as_copy(&mut sgf, is_in_folder);
            sgf
        };
        match &mut self.in_place {
            Some(in_place) if in_place.names.contains(&entry.place.file) => {
                in_place
                    .original
                    .graft(&exhibit.sgf_in_place(&entry.record));
            }
            Some(in_place) => in_place.added += &copy().to_string(),
            None if self.output.is_sgf() => self.output.add_sgf(&copy().to_string())?,
            None => self.output.add(exhibit)?,
        }
        Ok(())
    }

    /// Puts the new file in the old one's place, unless there is no result.
    pub fn finish(mut self) -> anyhow::Result<()> {
        let name = self.output.path().display();
        ensure!(
            self.has_results,
            "{name} was not written, since there is no result"
        );
        if let Some(InPlace {
            original,
            drops_copies,
            added,
            ..
        }) = &self.in_place
        {
            for tree in original
                .trees()
                .filter(|tree| !(*drops_copies && is_copy(tree)))
            {
                self.output.add_sgf(&tree.to_string())?;
            }
            self.output.add_sgf(added)?;
        }
        self.output.finish()
    }
}
