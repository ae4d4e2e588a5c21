//! The files that `--output` writes.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::svg::{self, Figure};
use super::{Sheet, json, page};
use crate::format::{AtomicFile, SgfTree};

/// Something that can be shown in each format.
pub trait Exhibit {
    fn sgf(&self) -> SgfTree;
    fn page(&self) -> page::Entry;
    fn figures(&self) -> Vec<Figure>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Sgf,
    Html,
    Svg,
}

/// A file in the making. Until [`Output::finish`], the old file stays as it is.
pub struct Output {
    path: PathBuf,
    format: Format,
    /// Has no name, so that a run that is killed leaves nothing behind.
    draft: BufWriter<File>,
    figures: Vec<Figure>,
    count: usize,
}

impl Output {
    /// Fails at once if the ending is unknown or the file cannot be written.
    pub fn create(path: &Path) -> anyhow::Result<Output> {
        let format = match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("sgf") => Format::Sgf,
            Some("html" | "htm") => Format::Html,
            Some("svg") => Format::Svg,
            _ => bail!(
                "cannot write {}: the name must end in .sgf, .html or .svg",
                path.display()
            ),
        };
        AtomicFile::create(path)?;
        let draft = std::path::absolute(path)
            .and_then(|path| tempfile::tempfile_in(path.parent().unwrap_or(&path)))
            .or_else(|_| tempfile::tempfile())
            .with_context(|| cannot_write(path))?;
        Ok(Output {
            path: path.into(),
            format,
            draft: BufWriter::new(draft),
            figures: Vec::new(),
            count: 0,
        })
    }

    /// Whether the format has room for more than one line of play.
    pub fn shows_trees(&self) -> bool {
        self.format != Format::Svg
    }

    pub fn add(&mut self, exhibit: &impl Exhibit) -> anyhow::Result<()> {
        let separator = if self.count == 0 { "" } else { ",\n" };
        self.count += 1;
        match self.format {
            Format::Sgf => write!(self.draft, "{}", exhibit.sgf()),
            Format::Html => write!(self.draft, "{separator}{}", json::line(&exhibit.page())),
            Format::Svg => {
                self.figures.extend(exhibit.figures());
                Ok(())
            }
        }
        .with_context(|| cannot_write(&self.path))
    }

    /// Puts the new file in the old one's place, unless there is nothing in it.
    pub fn finish(mut self) -> anyhow::Result<()> {
        if self.count == 0 {
            bail!(
                "{} was not written, since there is no result",
                self.path.display()
            );
        }
        let (opening, closing) = match self.format {
            Format::Sgf => Default::default(),
            Format::Html => {
                page::surroundings(&self.path.file_stem().unwrap_or_default().to_string_lossy())
            }
            Format::Svg => (svg::document(&self.figures), String::new()),
        };
        self.draft
            .rewind()
            .with_context(|| cannot_write(&self.path))?;
        let mut file = AtomicFile::create(&self.path)?;
        file.write_all(opening.as_bytes())?;
        io::copy(self.draft.get_mut(), &mut file)?;
        file.write_all(closing.as_bytes())?;
        Ok(file.commit()?)
    }

    /// Writes a file that holds this sheet alone.
    pub fn write_sheet(mut self, sheet: &Sheet) -> anyhow::Result<()> {
        self.add(sheet)?;
        self.finish()
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
