//! The outputs that only solved problems have: sheets, and files for sites.

use std::path::Path;

use anyhow::{bail, ensure};

use super::{Destination, Files, Folder, OutputFlags, format_of};
use crate::collection::Collection;
use crate::collection::disk::{Content, Permits};
use crate::report::{Document, Format};

#[derive(clap::Args)]
pub struct SolutionFlags {
    #[command(flatten)]
    pub files: OutputFlags,
    /// With .html or .svg: the problems without their answers, to be printed
    #[arg(long, requires = "output")]
    sheet: bool,
    /// With .html or .svg: the heading [default: for .html, the file's name]
    #[arg(long, value_name = "TEXT", requires = "output")]
    title: Option<String>,
    /// With .sgf or a folder: for whom the trees are marked
    #[arg(long, value_name = "SITE", value_enum, requires = "output")]
    marks: Option<Marks>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Marks {
    /// The input's own file, with marks that most programs read; the default
    Common,
    /// Only what goproblems.com accepts
    Goproblems,
}

impl SolutionFlags {
    pub fn is_given(&self) -> bool {
        self.files.output.is_some()
    }

    fn format(&self, path: &Path) -> anyhow::Result<Format> {
        let format = format_of(path, true)?;
        ensure!(
            self.title.is_none() || matches!(format, Format::Page | Format::Figures),
            "--title needs an --output that ends in .html or .svg"
        );
        Ok(
            match (format, self.sheet, self.marks == Some(Marks::Goproblems)) {
                (_, false, false) => format,
                (Format::Sgf, false, true) => Format::Goproblems,
                (Format::Page, true, false) => Format::Booklet,
                (Format::Figures, true, false) => Format::Worksheet,
                (_, true, false) => bail!("--sheet needs an --output that ends in .html or .svg"),
                _ => bail!("--marks needs an --output that ends in .sgf, or a folder"),
            },
        )
    }

    fn titled(&self, mut destination: Destination) -> Destination {
        (destination.0.iter_mut()).for_each(|it| it.0.title.clone_from(&self.title));
        destination
    }

    /// For the problems of `collection`.
    pub fn open(
        &self,
        permits: &mut Permits,
        collection: &mut Collection,
    ) -> anyhow::Result<Destination> {
        Ok(self.titled((self.files).open(permits, collection, |it| self.format(it))?))
    }

    /// For problems that come from no file. None of the `inputs` is replaced.
    pub fn open_new(&self, inputs: &Collection) -> anyhow::Result<Destination> {
        let Some(path) = &self.files.output else {
            return Ok(Destination(None));
        };
        ensure!(
            !Folder::is_meant_by(path),
            "new problems go into one file, and {} is a folder",
            path.display()
        );
        let document = Document::new(self.format(path)?, path, false);
        let file = (self.files.permits(inputs)).ask("--output", path, Content::New)?;
        Ok(self.titled(Destination(Some((document, Files::One(file))))))
    }
}
