//! The files that `--output` writes.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::bail;

use super::svg::{self, Figure};
use super::{json, page};
use crate::collection::disk::{Content, Permit, Permits};
use crate::format::{Record, SgfTree};

/// Something that can be shown in each format.
pub trait Exhibit {
    fn sgf(&self) -> SgfTree;
    fn page(&self) -> page::Entry;
    fn figures(&self) -> Vec<Figure>;

    /// The record's own game tree, with this added.
    fn sgf_in_place(&self, _: &Record) -> SgfTree {
        self.sgf()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Sgf,
    Html,
    Svg,
}

/// A file in the making. Until [`Output::finish`], the old file stays as it is.
pub struct Output {
    file: Permit,
    format: Format,
    figures: Vec<Figure>,
    /// What ends a page, once it has been begun.
    closing: Option<String>,
}

fn start_of(file: File) -> String {
    let mut start = Vec::new();
    file.take(1024).read_to_end(&mut start).unwrap_or_default();
    String::from_utf8_lossy(&start).into()
}

impl Output {
    /// Fails at once if the ending is unknown or the file may not be written.
    pub fn create(permits: &mut Permits, path: &Path) -> anyhow::Result<Output> {
        let is_device = path.starts_with("/dev") || path.exists() && !path.is_file();
        let (format, content) = match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("sgf") => (Format::Sgf, Content::Annotations),
            Some("") if is_device => (Format::Sgf, Content::Annotations),
            Some("html" | "htm") => (
                Format::Html,
                Content::Report(|file| page::is_ours(&start_of(file))),
            ),
            Some("svg") => (
                Format::Svg,
                Content::Report(|file| svg::is_ours(&start_of(file))),
            ),
            _ => bail!(
                "cannot write {}: the name must end in .sgf, .html or .svg",
                path.display()
            ),
        };
        Ok(Output {
            file: permits.ask("--output", path, content)?,
            format,
            figures: Vec::new(),
            closing: None,
        })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn replaces_input(&self) -> bool {
        self.file.replaces_input
    }

    pub fn is_sgf(&self) -> bool {
        self.format == Format::Sgf
    }

    /// Whether the format has room for more than one line of play.
    pub fn shows_trees(&self) -> bool {
        self.format != Format::Svg
    }

    pub fn add(&mut self, exhibit: &impl Exhibit) -> io::Result<()> {
        match self.format {
            Format::Sgf => self.add_sgf(&exhibit.sgf().to_string())?,
            Format::Html => {
                let mut before = String::from(",\n");
                if self.closing.is_none() {
                    let title = self
                        .path()
                        .file_stem()
                        .unwrap_or_default()
                        .to_string_lossy();
                    let (opening, closing) = page::surroundings(&title);
                    (before, self.closing) = (opening, Some(closing));
                }
                self.file
                    .write_all((before + &json::line(&exhibit.page())).as_bytes())?;
            }
            Format::Svg => self.figures.extend(exhibit.figures()),
        }
        Ok(())
    }

    pub fn add_sgf(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes())
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        let rest = match self.format {
            Format::Svg => svg::document(&self.figures),
            _ => self.closing.unwrap_or_default(),
        };
        self.file.write_whole(rest.as_bytes())
    }
}
