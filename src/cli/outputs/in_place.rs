//! An input that is written again with its annotations.

use std::io::Write;
use std::path::Path;

use anyhow::anyhow;

use crate::cli::batch::Batch;
use crate::collection::disk::{Permit, is_among};
use crate::collection::{Collection, Place, is_copy};
use crate::format::Original;
use crate::report::Exhibit;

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
        let original = match is_among(path, collection.paths().filter(|it| it.as_os_str() == "-")) {
            true => Err("it is read as standard input".into()),
            false => Original::read(collection.reader(path)?),
        };
        let refusal = "cannot be rewritten without loss, so choose another name";
        let original = original.map_err(|why| anyhow!("{} {refusal}: {why}", path.display()))?;
        let (names, drops_copies) = collection.rewrite(path);
        Ok(InPlace {
            original,
            names,
            drops_copies,
            added: String::new(),
        })
    }

    pub fn holds(&self, place: &Place) -> bool {
        self.names.contains(&place.file)
    }

    /// It leaves no text to be added.
    pub fn annotate(&mut self, exhibit: &impl Exhibit) -> Result<String, &'static str> {
        let sgf = exhibit.sgf_in_place();
        (self.original).graft(&sgf.ok_or("it is a game, whose moves would be lost")?);
        Ok(String::new())
    }

    pub fn finish(self, mut file: Permit, batch: &mut Batch) -> anyhow::Result<()> {
        for tree in (self.original.trees()).filter(|tree| !(self.drops_copies && is_copy(tree))) {
            file.write_all(tree.to_string().as_bytes())?;
        }
        if self.drops_copies {
            return batch.write(file, &self.added);
        }
        // However far the run got, this holds all that the old file did.
        (batch.kept).extend(
            batch
                .is_unfinished()
                .then(|| file.path.display().to_string()),
        );
        file.write_whole(self.added.as_bytes())
    }
}
