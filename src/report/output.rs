//! The files that `--output` writes.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{bail, ensure};

use super::export::{Puzzle, goproblems, ogs};
use super::svg::{self, Figure, MOST_FIGURES};
use super::{booklet, json, page};
use crate::collection::disk::{Content, Permit, Permits};
use crate::format::{Record, SgfTree};
use crate::problem::Solution;
use crate::teach::Breadth;

/// Something that can be shown in each format.
pub trait Exhibit {
    fn sgf(&self) -> SgfTree;
    fn page(&self) -> page::Entry;
    fn figures(&self) -> Vec<Figure>;

    /// The record's own game tree, with this added.
    fn sgf_in_place(&self, _: &Record) -> SgfTree {
        self.sgf()
    }

    /// That of the position in its SGF.
    fn solution(&self) -> Option<&Solution> {
        None
    }

    /// A question to be printed, and its answer.
    fn exercise(&self) -> Option<[Figure; 2]> {
        None
    }
}

/// For whom a solution tree is marked.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Marks {
    /// The input's own file, with marks that most programs read
    #[default]
    Common,
    /// Only what goproblems.com accepts
    Goproblems,
}

/// What `solve` can choose besides the file's ending.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub marks: Marks,
    pub is_sheet: bool,
    pub allows_puzzles: bool,
}

impl Style {
    /// A problem's tree, or why the site would refuse it.
    pub fn sgf(self, exhibit: &impl Exhibit) -> Result<SgfTree, &'static str> {
        match self.marks {
            Marks::Common => Ok(exhibit.sgf()),
            Marks::Goproblems => Puzzle::of(&exhibit.sgf()).map(|it| goproblems::sgf(&it)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Sgf,
    Page,
    Booklet,
    Figures,
    Worksheet,
    Puzzles,
}

/// A file in the making. Until [`Output::finish`], the old file stays as it is.
pub struct Output {
    file: Permit,
    format: Format,
    style: Style,
    figures: Vec<Figure>,
    /// Those that there was no room for.
    surplus: usize,
    exercises: Vec<[Figure; 2]>,
    /// What ends a list of entries, once it has been begun.
    closing: Option<String>,
}

fn start_of(file: File) -> String {
    let mut start = Vec::new();
    file.take(1024).read_to_end(&mut start).unwrap_or_default();
    String::from_utf8_lossy(&start).into()
}

impl Output {
    /// Fails at once if the ending is unknown or the file may not be written.
    pub fn create(permits: &mut Permits, path: &Path, style: Style) -> anyhow::Result<Output> {
        let is_device = path.starts_with("/dev") || path.exists() && !path.is_file();
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let page = Content::Report(|file| page::is_ours(&start_of(file)));
        let picture = Content::Report(|file| svg::is_ours(&start_of(file)));
        let (format, content) = match (ending.to_str(), style.is_sheet) {
            (Some("html" | "htm"), false) => (Format::Page, page),
            (Some("html" | "htm"), true) => (Format::Booklet, page),
            (Some("svg"), false) => (Format::Figures, picture),
            (Some("svg"), true) => (Format::Worksheet, picture),
            (_, true) => bail!("--sheet needs an --output that ends in .html or .svg"),
            (Some("sgf"), _) => (Format::Sgf, Content::Annotations),
            (Some(""), _) if is_device => (Format::Sgf, Content::Annotations),
            (Some("json"), _) if style.allows_puzzles => (Format::Puzzles, Content::Work),
            _ => bail!(
                "cannot write {}: the name must end in .sgf, .html{} or .svg",
                path.display(),
                if style.allows_puzzles { ", .json" } else { "" }
            ),
        };
        let content = match style.marks {
            Marks::Common => content,
            Marks::Goproblems if format == Format::Sgf => Content::Work,
            Marks::Goproblems => bail!("--marks needs an --output that ends in .sgf, or a folder"),
        };
        Ok(Output {
            file: permits.ask("--output", path, content)?,
            format,
            style,
            figures: Vec::new(),
            surplus: 0,
            exercises: Vec::new(),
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

    /// `None` if the format has room for one line of play alone.
    pub fn breadth(&self) -> Option<Breadth> {
        match self.format {
            Format::Page => Some(Breadth::ToPlay),
            Format::Sgf | Format::Puzzles => Some(Breadth::ToRead),
            _ => None,
        }
    }

    fn title(&self) -> String {
        self.path()
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }

    /// Adds what is no problem for a site, and so is never refused.
    pub fn add(&mut self, exhibit: &impl Exhibit) -> io::Result<()> {
        self.add_problem("", exhibit, |_| {}).map(drop)
    }

    /// Gives the reason if the site that it is for would refuse it. `stamp` edits an SGF tree.
    pub fn add_problem(
        &mut self,
        name: &str,
        exhibit: &impl Exhibit,
        stamp: impl FnOnce(&mut SgfTree),
    ) -> io::Result<Result<(), &'static str>> {
        match self.format {
            Format::Sgf => match self.style.sgf(exhibit) {
                Ok(mut sgf) => {
                    stamp(&mut sgf);
                    self.add_sgf(&sgf.to_string())?;
                }
                Err(reason) => return Ok(Err(reason)),
            },
            Format::Puzzles => match Puzzle::of(&exhibit.sgf()) {
                Ok(puzzle) => {
                    let puzzle = json::line(&ogs::json(&puzzle, name, exhibit.solution()));
                    self.add_to_list(&puzzle, || ("[\n".into(), "\n]\n".into()))?;
                }
                Err(reason) => return Ok(Err(reason)),
            },
            Format::Page => {
                let title = self.title();
                self.add_to_list(&json::line(&exhibit.page()), || page::surroundings(&title))?;
            }
            Format::Booklet => self.exercises.extend(exhibit.exercise()),
            Format::Figures => self.figures.extend(exhibit.figures()),
            Format::Worksheet => {
                let number = self.figures.len() + 1;
                self.figures
                    .extend(exhibit.exercise().map(|[question, _]| Figure {
                        title: format!("{number}. {}", question.title),
                        ..question
                    }));
            }
        }
        self.surplus += self.figures.len().saturating_sub(MOST_FIGURES);
        self.figures.truncate(MOST_FIGURES);
        Ok(Ok(()))
    }

    fn add_to_list(
        &mut self,
        entry: &str,
        ends: impl FnOnce() -> (String, String),
    ) -> io::Result<()> {
        let mut before = String::from(",\n");
        if self.closing.is_none() {
            let (opening, closing) = ends();
            (before, self.closing) = (opening, Some(closing));
        }
        self.file.write_all((before + entry).as_bytes())
    }

    pub fn add_sgf(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes())
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        let rest = match self.format {
            Format::Figures | Format::Worksheet => svg::document(&self.figures),
            Format::Booklet => booklet::document(&self.title(), &self.exercises),
            _ => self.closing.take().unwrap_or_default(),
        };
        self.file.write_whole(rest.as_bytes())?;
        ensure!(
            self.surplus == 0,
            "{} holds the first {MOST_FIGURES} diagrams, which is the limit of an SVG, and lacks {}: write .html, or choose problems as in FILE#1001-2000",
            self.path().display(),
            self.surplus
        );
        Ok(())
    }
}
