//! An input that is written again with its annotations.

use std::io;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};

use crate::collection::disk::is_among;
use crate::collection::{Collection, Entry, is_copy};
use crate::format::Original;
use crate::report::{Exhibit, Output};

pub struct InPlace {
    original: Original,
    /// The names under which it is read.
    names: Vec<String>,
    /// Whether what an earlier run copied into it is written afresh.
    drops_copies: bool,
    /// The problems of other files.
    pub added: String,
}

impl InPlace {
    pub fn open(path: &Path, collection: &mut Collection) -> anyhow::Result<InPlace> {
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
        let original = (original.map_err(|cause| anyhow!(cause))).with_context(cannot)?;
        let (names, drops_copies) = collection.rewrite(path);
        Ok(InPlace {
            original,
            names,
            drops_copies,
            added: String::new(),
        })
    }

    /// A game gets its position written alone, which has no place among its moves.
    pub fn refuse_games(&self, collection: &Collection) -> anyhow::Result<()> {
        let entries = collection.only(&Vec::from_iter(&self.names)).entries();
        if let Some(game) = entries.flatten().find(|entry| entry.record.is_game) {
            bail!(
                "{} is a game, whose moves would be lost: choose another name for --output",
                game.place.address()
            );
        }
        Ok(())
    }

    pub fn holds(&self, entry: &Entry) -> bool {
        self.names.contains(&entry.place.file)
    }

    pub fn annotate(&mut self, entry: &Entry, exhibit: &impl Exhibit) {
        self.original.graft(&exhibit.sgf_in_place(&entry.record));
    }

    pub fn write(&self, output: &mut Output) -> io::Result<()> {
        for tree in (self.original.trees()).filter(|tree| !(self.drops_copies && is_copy(tree))) {
            output.add_sgf(&tree.to_string())?;
        }
        output.add_sgf(&self.added)
    }
}
