//! The flags `--output` and `--overwrite`, and where the results then go.

mod folder;
mod in_place;
mod solutions;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};

use super::batch::Batch;
use crate::collection::disk::{Content, Permit, Permits};
use crate::collection::{Collection, Place};
use crate::report::{Document, Exhibit, Format};
use crate::teach::Breadth;
use folder::Folder;
use in_place::InPlace;
pub use solutions::SolutionFlags;

#[derive(clap::Args)]
pub struct OutputFlags {
    /// Write .sgf (annotated trees), .html (a report) or .svg (diagrams); FOLDER/ gets an SGF file for each file read
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace a file that exists
    #[arg(long)]
    pub overwrite: bool,
}

/// Where the results of a run go, if anywhere.
pub struct Destination(Option<(Document, Files)>);

enum Files {
    One(Permit),
    InPlace(Permit, InPlace),
    Many(Folder),
}

/// The format that a name asks for. A folder and a device take SGF.
pub fn format_of(path: &Path, has_puzzles: bool) -> anyhow::Result<Format> {
    let is_device = path.starts_with("/dev") || path.exists() && !path.is_file();
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let (name, json) = (path.display(), if has_puzzles { ", .json" } else { "" });
    Ok(match &*ending.to_string_lossy() {
        it if it == "sgf" || it.is_empty() && is_device || Folder::is_meant_by(path) => Format::Sgf,
        "html" | "htm" => Format::Page,
        "svg" => Format::Figures,
        "json" if has_puzzles => Format::Puzzles,
        _ => bail!("cannot write {name}: the name must end in .sgf, .html{json} or .svg"),
    })
}

/// One of the formats that every command has.
pub fn report(path: &Path) -> anyhow::Result<Format> {
    format_of(path, false)
}

impl OutputFlags {
    pub fn permits(&self, collection: &Collection) -> Permits {
        Permits::new(self.overwrite, collection.paths())
    }

    /// Fails at once if a file may not be written. Only plain SGF can keep an input's content.
    pub fn open(
        &self,
        permits: &mut Permits,
        collection: &mut Collection,
        format: impl FnOnce(&Path) -> anyhow::Result<Format>,
    ) -> anyhow::Result<Destination> {
        let Some(path) = &self.output else {
            return Ok(Destination(None));
        };
        let (format, is_folder) = (format(path)?, Folder::is_meant_by(path));
        let content = [Content::New, Content::Annotations][usize::from(format == Format::Sgf)];
        let document = Document::new(format, path, !is_folder && collection.would_find(path));
        let file = (!is_folder).then(|| permits.ask("--output", path, content));
        let files = match file.transpose()? {
            None => Files::Many(Folder::create(path, collection, self.overwrite)?),
            Some(it) if it.replaces_input => Files::InPlace(it, InPlace::open(path, collection)?),
            Some(file) => Files::One(file),
        };
        Ok(Destination(Some((document, files))))
    }
}

impl Destination {
    pub fn is_in_place(&self) -> bool {
        matches!(self.0, Some((_, Files::InPlace(..))))
    }

    pub fn breadth(&self) -> Option<Breadth> {
        self.0.as_ref()?.0.breadth()
    }

    /// What has no place in the output is left out, with a warning.
    pub fn add(&mut self, batch: &Batch, place: &Place, it: &impl Exhibit) -> io::Result<()> {
        let Some((document, files)) = &mut self.0 else {
            return Ok(());
        };
        let text = match files {
            Files::InPlace(_, old) if old.holds(place) => old.annotate(it),
            _ => document.add(it),
        };
        document.has_results |= text.is_ok();
        match (text, files) {
            (Err(why), _) => batch.warn(format_args!("{} is not written: {why}", place.address())),
            (Ok(text), Files::One(file)) => file.write_all(text.as_bytes())?,
            (Ok(text), Files::InPlace(_, old)) => old.added += &text,
            (Ok(text), Files::Many(folder)) => folder.add(&place.file, &text),
        }
        Ok(())
    }

    /// Writes the files, unless there is no result. That is an error if one `is_expected`.
    pub fn finish(self, batch: &mut Batch, is_expected: bool) {
        let Some((document, files)) = self.0 else {
            return;
        };
        let name = document.path.display();
        let empty = anyhow!("{name} was not written, since there is no result");
        let result = match (files, document.has_results) {
            (_, false) if is_expected && !batch.is_unfinished() => Err(empty),
            (_, false) => return batch.warn(empty),
            (Files::Many(folder), _) => return folder.finish(batch),
            (Files::InPlace(file, old), _) => old.finish(file, batch),
            (Files::One(file), _) => batch.write(file, &document.end()),
        };
        batch.attempt(result.and(document.shortfall().map_err(|it| anyhow!("{name} {it}"))));
    }
}
