//! The flags `--output` and `--overwrite`, and where the results then go.

mod folder;
mod in_place;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};

use super::batch::Batch;
use crate::collection::disk::{Content, Permit, Permits};
use crate::collection::{Collection, Place};
use crate::report::{Document, Exhibit, Format};
use folder::Folder;
use in_place::InPlace;

#[derive(clap::Args)]
pub struct OutputFlags {
    /// Write .sgf (annotated trees), .html (a report) or .svg (diagrams); FOLDER/ gets an SGF file for each file read
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace a file that exists
    #[arg(long)]
    pub overwrite: bool,
}

/// The output of a run through a collection.
pub struct Destination {
    path: PathBuf,
    pub document: Document,
    files: Files,
    has_results: bool,
}

enum Files {
    One(Permit),
    InPlace(Permit, InPlace),
    Many(Folder),
}

/// The format that a name asks for. A folder and a device take SGF.
pub fn format_of(path: &Path) -> Option<Format> {
    let is_device = path.starts_with("/dev") || path.exists() && !path.is_file();
    match path
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase()
        .to_str()?
    {
        _ if Folder::is_meant_by(path) => Some(Format::Sgf),
        "sgf" => Some(Format::Sgf),
        "html" | "htm" => Some(Format::Page),
        "svg" => Some(Format::Figures),
        "json" => Some(Format::Puzzles),
        ending => (ending.is_empty() && is_device).then_some(Format::Sgf),
    }
}

impl OutputFlags {
    /// For a run whose only output is this.
    pub fn open(&self, collection: &mut Collection) -> anyhow::Result<Option<Destination>> {
        let mut permits = Permits::new(self.overwrite, collection.paths());
        self.open_report(&mut permits, collection, Content::Annotations)
    }

    /// In one of the formats that every command has.
    pub fn open_report(
        &self,
        permits: &mut Permits,
        collection: &mut Collection,
        content: Content,
    ) -> anyhow::Result<Option<Destination>> {
        let open = |path: &PathBuf| match format_of(path).filter(|&it| it != Format::Puzzles) {
            Some(format) => Destination::open(path, format, permits, collection, content),
            None => bail!(
                "cannot write {}: the name must end in .sgf, .html or .svg",
                path.display()
            ),
        };
        self.output.as_ref().map(open).transpose()
    }
}

impl Destination {
    /// Fails at once if a file may not be written. Only plain SGF can keep an input's content.
    pub fn open(
        path: &Path,
        format: Format,
        permits: &mut Permits,
        collection: &mut Collection,
        content: Content,
    ) -> anyhow::Result<Destination> {
        let content = if format == Format::Sgf {
            content
        } else {
            Content::New
        };
        let mut document = Document::new(format, path);
        let files = if Folder::is_meant_by(path) {
            Files::Many(Folder::create(path, collection, permits.overwrite)?)
        } else {
            let file = permits.ask("--output", path, content)?;
            document.marks_copies = collection.would_find(path);
            match file.replaces_input {
                true => Files::InPlace(file, InPlace::open(path, collection)?),
                false => Files::One(file),
            }
        };
        Ok(Destination {
            path: path.into(),
            document,
            files,
            has_results: false,
        })
    }

    pub fn is_in_place(&self) -> bool {
        matches!(self.files, Files::InPlace(..))
    }

    /// What has no place in the output is left out, with a warning.
    pub fn add(
        &mut self,
        batch: &Batch,
        place: &Place,
        exhibit: &impl Exhibit,
    ) -> anyhow::Result<()> {
        let text = match &mut self.files {
            Files::InPlace(_, old) if old.holds(place) => old.annotate(exhibit),
            _ => self.document.add(exhibit),
        };
        self.has_results |= text.is_ok();
        match (text, &mut self.files) {
            (Err(why), _) => batch.warn(format_args!("{} is not written: {why}", place.address())),
            (Ok(text), Files::One(file)) => file.write_all(text.as_bytes())?,
            (Ok(text), Files::InPlace(_, old)) => old.added += &text,
            (Ok(text), Files::Many(folder)) => folder.add(&place.file, &text),
        }
        Ok(())
    }

    /// Writes the files, unless there is no result. That is an error if one `is_expected`.
    pub fn finish(self, batch: &mut Batch, is_expected: bool) {
        let name = self.path.display();
        let empty = format!("{name} was not written, since there is no result");
        let end = self.document.end();
        let result = match self.files {
            _ if !self.has_results && is_expected && !batch.is_unfinished() => Err(anyhow!(empty)),
            _ if !self.has_results => return batch.warn(empty),
            Files::Many(folder) => return folder.finish(batch),
            Files::InPlace(file, old) => old.finish(file, batch),
            Files::One(mut file) => (file.write_all(end.as_bytes()).map_err(Into::into))
                .map(|()| batch.commit(&mut file)),
        };
        batch.attempt(
            result.and(
                self.document
                    .shortfall()
                    .map_err(|it| anyhow!("{name} {it}")),
            ),
        );
    }
}
