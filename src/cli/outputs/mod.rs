//! The flags `--output` and `--overwrite`.

mod folder;
mod in_place;

use std::path::PathBuf;

use anyhow::ensure;

use super::console;
use crate::collection::disk::Permits;
use crate::collection::{Collection, Entry, mark_as_copy};
use crate::format::SgfTree;
use crate::report::{Exhibit, Output, Style};
use crate::teach::Breadth;
use folder::Folder;
use in_place::InPlace;

#[derive(clap::Args)]
pub struct OutputFlags {
    /// Write .sgf (annotated trees), .html (a report) or .svg (diagrams); FOLDER/ gets an SGF file for each file read
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
}

#[derive(clap::Args)]
pub struct Overwrite {
    /// Replace a file that exists; an earlier output that could be made again needs no asking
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
    files: Files,
    style: Style,
    /// Whether the next search of a folder would find it.
    is_in_folder: bool,
    has_results: bool,
}

enum Files {
    One(Box<Output>, Option<InPlace>),
    Many(Folder),
}

impl OutputFlags {
    pub fn open(
        &self,
        permits: &mut Permits,
        collection: &mut Collection,
        style: Style,
    ) -> anyhow::Result<Option<Destination>> {
        let Some(path) = &self.output else {
            return Ok(None);
        };
        let files = if Folder::is_meant_by(path) {
            ensure!(
                !style.is_sheet,
                "--sheet needs an --output that ends in .html or .svg"
            );
            Files::Many(Folder::create(path, collection, self.overwrite.overwrite)?)
        } else {
            let output = Output::create(permits, path, style)?;
            let in_place = (output.replaces_input()).then(|| InPlace::open(path, collection));
            Files::One(Box::new(output), in_place.transpose()?)
        };
        Ok(Some(Destination {
            is_in_folder: matches!(files, Files::One(..)) && collection.would_find(path),
            files,
            style,
            has_results: false,
        }))
    }
}

impl Destination {
    pub fn breadth(&self) -> Option<Breadth> {
        match &self.files {
            Files::One(output, _) => output.breadth(),
            Files::Many(_) => Some(Breadth::ToRead),
        }
    }

    pub fn is_in_place(&self) -> bool {
        matches!(self.files, Files::One(_, Some(_)))
    }

    pub fn refuse_games(&self, collection: &Collection) -> anyhow::Result<()> {
        match &self.files {
            Files::One(_, Some(in_place)) => in_place.refuse_games(collection),
            _ => Ok(()),
        }
    }

    /// A problem that the site would refuse is left out, with a warning.
    pub fn add(&mut self, entry: &Entry, exhibit: &impl Exhibit) -> anyhow::Result<()> {
        let stamp = |sgf: &mut SgfTree| mark_as_copy(sgf, self.is_in_folder);
        let copy = || {
            self.style.sgf(exhibit).map(|mut sgf| {
                stamp(&mut sgf);
                sgf.to_string()
            })
        };
        let added = match &mut self.files {
            Files::Many(folder) => copy().map(|sgf| folder.add(&entry.place.file, &sgf)),
            Files::One(_, Some(in_place)) if in_place.holds(entry) => {
                in_place.annotate(entry, exhibit);
                Ok(())
            }
            Files::One(_, Some(in_place)) => copy().map(|sgf| in_place.added += &sgf),
            Files::One(output, None) => {
                output.add_problem(&entry.place.short_name(), exhibit, stamp)?
            }
        };
        match added {
            Ok(()) => self.has_results = true,
            Err(reason) => console::warn(format_args!(
                "{} is not written: {reason}",
                entry.place.address()
            )),
        }
        Ok(())
    }

    /// Puts the new files in the old ones' places, unless there is no result.
    pub fn finish(self) -> anyhow::Result<()> {
        let name = match &self.files {
            Files::One(output, _) => output.path().display(),
            Files::Many(folder) => folder.path.display(),
        };
        ensure!(
            self.has_results,
            "{name} was not written, since there is no result"
        );
        match self.files {
            Files::Many(folder) => folder.finish(),
            Files::One(mut output, in_place) => {
                in_place.map(|it| it.write(&mut output)).transpose()?;
                output.finish()
            }
        }
    }
}
