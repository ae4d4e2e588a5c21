//! The flag `--output`, and keeping it from the user's inputs.

use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::collection::{Collection, Entry};
use crate::report::{Exhibit, Output};

#[derive(clap::Args)]
pub struct OutputFlags {
    /// Write .sgf (annotated trees), .html (a report) or .svg (diagrams)
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Let --output replace a file that is read
    #[arg(long, requires = "output")]
    overwrite: bool,
}

/// Whether `output` is one of `inputs`, under any name.
pub fn is_among(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> bool {
    let Ok(output) = output.canonicalize() else {
        return false;
    };
    inputs.into_iter().any(|input| {
        // Standard input may be redirected from the file.
        let input = Some(input.as_ref()).filter(|input| input.as_os_str() != "-");
        (input.unwrap_or(Path::new("/dev/stdin")).canonicalize()).is_ok_and(|input| input == output)
    })
}

/// An input is never replaced unless the user asks for that.
pub fn refuse_input(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    overwrite: bool,
) -> anyhow::Result<()> {
    if !overwrite && is_among(output, inputs) {
        bail!(
            "{} is an input: choose another name, or give --overwrite",
            output.display()
        );
    }
    Ok(())
}

/// The output of a run through a collection.
pub struct Destination {
    output: Output,
    /// The input that it replaces, if it does.
    replaces: Option<PathBuf>,
}

impl OutputFlags {
    pub fn open(&self, collection: &Collection) -> anyhow::Result<Option<Destination>> {
        let Some(path) = &self.output else {
            return Ok(None);
        };
        refuse_input(path, collection.paths(), self.overwrite)?;
        Ok(Some(Destination {
            output: Output::create(path)?,
            replaces: is_among(path, collection.paths()).then(|| path.clone()),
        }))
    }
}

impl Destination {
    pub fn shows_trees(&self) -> bool {
        self.output.shows_trees()
    }

    pub fn add(&mut self, entry: &Entry, exhibit: &impl Exhibit) -> anyhow::Result<()> {
        if let (Some(path), true) = (&self.replaces, entry.record.is_game) {
            bail!(
                "{} was not replaced, since the moves of the game {} would be lost",
                path.display(),
                entry.place.address()
            );
        }
        self.output.add(exhibit)
    }

    pub fn finish(self, errors: usize) -> anyhow::Result<()> {
        if let (Some(path), 1..) = (&self.replaces, errors) {
            bail!(
                "{} was not replaced, since the problems with errors would be lost",
                path.display()
            );
        }
        self.output.finish()
    }
}
