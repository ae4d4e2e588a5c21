//! The one place that decides whether a file may be written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, bail, ensure};

use super::Draft;
use super::paths::{cannot_write, descriptor, is_among, resolve};
use super::seal::Seal;

/// What is to be written, which says what it may replace.
#[derive(Clone, Copy)]
pub enum Content {
    /// What can be made again. It replaces unasked a file that this test takes for an earlier one.
    Report(fn(File) -> bool),
    /// What people go on to edit or keep.
    Work,
    /// The same, but made from the run's inputs alone. It takes in an input that it replaces, and
    /// replaces unasked an earlier one whose seal shows that it could be made again.
    Annotations,
    /// It adds to a file of its own kind, and its reader refuses any other.
    Additions,
}

/// Hands out the permits of one run.
pub struct Permits {
    overwrite: bool,
    inputs: Vec<PathBuf>,
    /// The flag and the file of each permit.
    given: Vec<(&'static str, PathBuf)>,
}

/// A file that may be written. A plain file stays as it is until [`Permit::commit`].
pub struct Permit {
    path: PathBuf,
    /// A device, a pipe or an open descriptor, which is written to and never replaced.
    stream: Option<Box<dyn Write + Send>>,
    draft: Option<Draft>,
    seen: Option<Version>,
    /// Whether the user has given up whatever is there.
    is_forced: bool,
    content: Content,
    /// That of what is being written.
    seal: Option<Seal>,
    /// Whether the old file may go only because of its own seal.
    rests_on_seal: bool,
    pub replaces_input: bool,
}

/// A file's length and the time of its last change.
type Version = (u64, Option<SystemTime>);

fn version(path: &Path) -> Option<Version> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()))
}

impl Content {
    fn replaces_unasked(self, path: &Path) -> bool {
        match (version(path), self) {
            (None | Some((0, _)), _) | (_, Content::Additions) => true,
            (_, Content::Report(is_ours)) => File::open(path).is_ok_and(is_ours),
            (_, Content::Annotations) => Seal::is_unbroken(path),
            (_, Content::Work) => false,
        }
    }
}

impl Permits {
    pub fn new(overwrite: bool, inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Permits {
        Permits {
            overwrite,
            inputs: inputs.into_iter().map(Into::into).collect(),
            given: Vec::new(),
        }
    }

    /// Fails at once if the file that `flag` names must not or cannot be written.
    pub fn ask(
        &mut self,
        flag: &'static str,
        path: &Path,
        content: Content,
    ) -> anyhow::Result<Permit> {
        let (name, failed) = (path.display(), |error| cannot_write(path, error));
        let file = resolve(path).map_err(failed)?;
        let is_same = |other: &PathBuf| *other == file || is_among(&file, [other]);
        if let Some((other, _)) = self.given.iter().find(|(_, other)| is_same(other)) {
            bail!("{flag} and {other} name the same file");
        }
        let mut permit = Permit {
            path: path.into(),
            stream: None,
            draft: None,
            seen: version(path),
            is_forced: false,
            content,
            seal: None,
            rests_on_seal: false,
            replaces_input: is_among(path, &self.inputs),
        };
        let old = fs::metadata(path).ok();
        let is_stream =
            descriptor(&file).is_some() || old.as_ref().is_some_and(|old| !old.is_file());
        if permit.replaces_input {
            let can_keep = matches!(content, Content::Annotations) && !is_stream;
            ensure!(can_keep, "{name} is an input: choose another name");
            ensure!(
                self.overwrite,
                "{name} is an input: choose another name, or give --overwrite"
            );
        }
        if is_stream {
            ensure!(
                !matches!(content, Content::Additions),
                "cannot write {name}: it is not a plain file"
            );
            permit.stream = Some(match descriptor(&file) {
                Some("1") => Box::new(io::stdout()),
                Some("2") => Box::new(io::stderr()),
                _ => Box::new(File::options().append(true).open(path).map_err(failed)?),
            });
            return Ok(permit);
        }
        ensure!(
            self.overwrite || content.replaces_unasked(path),
            "{name} exists: choose another name, or give --overwrite"
        );
        let is_read_only = old.is_some_and(|old| old.permissions().readonly());
        ensure!(!is_read_only, "cannot write {name}: it is read-only");
        Draft::open(path)?;
        permit.is_forced = self.overwrite && !permit.replaces_input;
        if matches!(content, Content::Annotations) && !permit.replaces_input {
            permit.seal = Seal::new(&self.inputs);
            permit.rests_on_seal = !self.overwrite;
        }
        self.given.push((flag, file));
        Ok(permit)
    }
}

impl Permit {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_stream(&self) -> bool {
        self.stream.is_some()
    }

    /// Puts what was written in the old file's place. What is written next replaces that in turn.
    pub fn commit(&mut self) -> anyhow::Result<()> {
        if self.is_stream() {
            return Ok(());
        }
        let draft = self
            .draft
            .take()
            .map_or_else(|| Draft::open(&self.path), Ok)?;
        // A seal may have been broken from afar, by a change to one of its sources.
        let is_unchanged = version(&self.path) == self.seen && !self.rests_on_seal;
        let is_expendable = || !self.replaces_input && self.content.replaces_unasked(&self.path);
        (is_unchanged || self.is_forced || is_expendable())
            .then_some(())
            .with_context(|| {
                format!(
                    "{}{} changed during the run, so it was left as it is",
                    self.path.display(),
                    if version(&self.path) == self.seen {
                        " was made from a file that"
                    } else {
                        ""
                    }
                )
            })?;
        draft.commit()?;
        self.seal.take().inspect(|it| it.attach_to(&self.path));
        (self.seen, self.is_forced, self.rests_on_seal) = (version(&self.path), false, false);
        Ok(())
    }

    pub fn write_whole(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.write_all(bytes)?;
        self.commit()
    }
}

impl Write for Permit {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = match (&mut self.stream, &mut self.draft) {
            // At once and whole, since it may share a file with standard output.
            (Some(stream), _) => (stream.write_all(bytes).and_then(|()| stream.flush()))
                .map(|()| bytes.len())
                .map_err(|error| cannot_write(&self.path, error)),
            (None, Some(draft)) => draft.write(bytes),
            (None, draft) => draft.insert(Draft::open(&self.path)?).write(bytes),
        }?;
        self.seal.iter_mut().for_each(|it| it.note(&bytes[..count]));
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.as_mut().map_or(Ok(()), Draft::flush)
    }
}
