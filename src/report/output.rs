//! The kinds of file that `--output` writes.

use std::path::{Path, PathBuf};

use super::export::{goproblems, ogs};
use super::solved::Solved;
use super::svg::{self, Figure, MOST_FIGURES};
use super::{booklet, json, page};
use crate::collection::mark_as_copy;
use crate::format::SgfTree;
use crate::teach::Breadth;

/// Something that can be shown in each format.
pub trait Exhibit {
    fn sgf(&self) -> SgfTree;
    /// Its own game tree in its file, with this added; `None` if that has no place for it.
    fn sgf_in_place(&self) -> Option<SgfTree>;
    fn pages(&self) -> Vec<page::Entry>;
    fn figures(&self) -> Vec<Figure>;

    /// What sheets and exports are made from.
    fn solved(&self) -> Option<&Solved<'_>> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Sgf,
    Page,
    Figures,
    Goproblems,
    Puzzles,
    Booklet,
    Worksheet,
}

/// A file's text, a piece at a time.
pub struct Document {
    format: Format,
    pub path: PathBuf,
    pub title: Option<String>,
    pub has_results: bool,
    /// Whether the next search of a folder would find the file.
    marks_copies: bool,
    figures: Vec<Figure>,
    /// Those of each problem.
    keys: Vec<Vec<Figure>>,
    /// How many entries or figures there have been.
    count: usize,
}

impl Document {
    pub fn new(format: Format, path: &Path, marks_copies: bool) -> Document {
        Document {
            format,
            path: path.into(),
            title: None,
            has_results: false,
            marks_copies,
            figures: Vec::new(),
            keys: Vec::new(),
            count: 0,
        }
    }

    /// `None` if the format has room for one line of play alone.
    pub fn breadth(&self) -> Option<Breadth> {
        match self.format {
            Format::Page => Some(Breadth::ToPlay),
            Format::Figures => None,
            _ => Some(Breadth::ToRead),
        }
    }

    /// The text to be written now, or why the site that it is for would refuse it.
    pub fn add(&mut self, exhibit: &impl Exhibit) -> Result<String, &'static str> {
        let solved = exhibit.solved().ok_or("it is no problem");
        let stamped = |mut sgf| {
            mark_as_copy(&mut sgf, self.marks_copies);
            Ok(sgf.to_string())
        };
        let figures = match self.format {
            Format::Sgf => return stamped(exhibit.sgf()),
            Format::Goproblems => return stamped(goproblems::sgf(solved?)?),
            Format::Puzzles => return Ok(self.listed(&ogs::json(solved?)?)),
            Format::Page => return Ok(exhibit.pages().iter().map(|it| self.listed(it)).collect()),
            Format::Booklet => {
                self.figures.push(solved?.exercise());
                self.keys.push(solved?.key_with_failures());
                return Ok(String::new());
            }
            Format::Figures => {
                let mut figures = exhibit.figures();
                if let Some((figure, why)) = figures
                    .first_mut()
                    .zip(solved.ok().and_then(|it| it.solution.why.as_ref()))
                {
                    figure.caption.insert(1, (None, why.text.clone()));
                }
                figures
            }
            Format::Worksheet => {
                let figure = solved?.exercise();
                let title = format!("{}. {}", self.count + 1, figure.title);
                vec![Figure { title, ..figure }]
            }
        };
        self.count += figures.len();
        self.figures.extend(figures);
        self.figures.truncate(MOST_FIGURES);
        Ok(String::new())
    }

    fn title(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default();
        (self.title.clone()).unwrap_or_else(|| stem.display().to_string())
    }

    fn listed(&mut self, entry: &impl serde::Serialize) -> String {
        self.count += 1;
        let before = match (self.count, self.format) {
            (1, Format::Page) => page::opening(&self.title()),
            (1, _) => "[\n".into(),
            _ => ",\n".into(),
        };
        before + &json::line(entry)
    }

    pub fn end(&self) -> String {
        match self.format {
            Format::Sgf | Format::Goproblems => String::new(),
            Format::Puzzles => "\n]\n".into(),
            Format::Page => page::closing(),
            Format::Booklet => booklet::document(&self.title(), &self.figures, &self.keys),
            Format::Figures | Format::Worksheet => {
                svg::document(self.title.as_deref(), &self.figures)
            }
        }
    }

    /// What there was no room for.
    pub fn shortfall(&self) -> Result<(), String> {
        match self.count.saturating_sub(self.figures.len()) {
            lacking @ 1.. if !self.figures.is_empty() => Err(format!(
                "holds the first {MOST_FIGURES} diagrams, which is the limit of an SVG, and lacks {lacking}: write .html, or choose problems as in FILE#1001-2000"
            )),
            _ => Ok(()),
        }
    }
}
