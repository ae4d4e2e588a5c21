//! The one rule for files: one that exists and is not empty is replaced only with `--overwrite`.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{bail, ensure};
use atomic_write_file::AtomicWriteFile;

use super::paths::{cannot_write, descriptor, is_among, resolve};

/// What becomes of the old content.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// It is lost, so the file may be no input.
    New,
    /// It is lost, unless the file is an input.
    Annotations,
    /// It is added to, and its reader refuses a file of another kind.
    Additions,
}

/// Hands out the permits of one run.
pub struct Permits {
    overwrite: bool,
    /// Whether the command can rewrite an input with all that it held.
    pub rewrites: bool,
    inputs: Vec<PathBuf>,
    /// The flag and the file of each permit.
    given: Vec<(&'static str, PathBuf)>,
}

/// A file that may be written. A plain file stays as it is until [`Permit::commit`].
pub struct Permit {
    pub path: PathBuf,
    pub replaces_input: bool,
    /// A device, a pipe or an open descriptor, which is written to and never replaced.
    stream: Option<Box<dyn Write + Send>>,
    draft: Option<BufWriter<AtomicWriteFile>>,
    /// The file as it must still be; `None` if the user has given up whatever is there.
    seen: Option<Version>,
}

/// A file's length and the time of its last change.
type Version = (u64, Option<SystemTime>);

fn version(path: &Path) -> Version {
    fs::metadata(path).map_or((0, None), |it| (it.len(), it.modified().ok()))
}

impl Permits {
    pub fn new<'a>(overwrite: bool, inputs: impl IntoIterator<Item = &'a Path>) -> Permits {
        Permits {
            overwrite,
            rewrites: true,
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
        let (file, old) = (resolve(path).map_err(failed)?, fs::metadata(path).ok());
        let is_same = |other: &PathBuf| *other == file || is_among(&file, [other]);
        if let Some((other, _)) = self.given.iter().find(|(_, other)| is_same(other)) {
            bail!("{flag} and {other} name the same file");
        }
        let (adds, replaces_input) = (content == Content::Additions, is_among(path, &self.inputs));
        let stream: Option<Box<dyn Write + Send>> = match descriptor(&file) {
            None if old.as_ref().is_none_or(|old| old.is_file()) => None,
            _ if adds => bail!("cannot write {name}: it is not a plain file"),
            Some("1") => Some(Box::new(io::stdout())),
            Some("2") => Some(Box::new(io::stderr())),
            _ => Some(Box::new(
                File::options().append(true).open(path).map_err(failed)?,
            )),
        };
        ensure!(
            !replaces_input || self.rewrites && content == Content::Annotations && stream.is_none(),
            "{name} is an input: choose another name"
        );
        let is_forced = adds || self.overwrite && !replaces_input;
        let mut permit = Permit {
            path: path.into(),
            replaces_input,
            stream,
            draft: None,
            seen: (!is_forced).then(|| version(path)),
        };
        if permit.stream.is_none() {
            let state = if replaces_input {
                "is an input"
            } else {
                "exists"
            };
            ensure!(
                adds || self.overwrite || version(path).0 == 0,
                "{name} {state}: choose another name, or give --overwrite"
            );
            let is_read_only = old.is_some_and(|old| old.permissions().readonly());
            ensure!(!is_read_only, "cannot write {name}: it is read-only");
            drop(permit.take_draft()?);
            self.given.push((flag, file));
        }
        Ok(permit)
    }
}

impl Permit {
    /// For a file that has nothing to do with a run's others.
    pub fn alone(path: &Path, overwrite: bool) -> anyhow::Result<Permit> {
        Permits::new(overwrite, []).ask("", path, Content::New)
    }

    /// Dropping a draft changes nothing. A link keeps pointing at the file.
    fn take_draft(&mut self) -> io::Result<BufWriter<AtomicWriteFile>> {
        let open = |file| AtomicWriteFile::options().read(true).open(file);
        let new = || resolve(&self.path).and_then(open).map(BufWriter::new);
        (self.draft.take().map_or_else(new, Ok)).map_err(|error| cannot_write(&self.path, error))
    }

    /// Puts what was written in the old file's place. What is written next replaces that in turn.
    pub fn commit(&mut self) -> anyhow::Result<()> {
        if self.stream.is_none() {
            let draft = self
                .take_draft()?
                .into_inner()
                .map_err(|it| it.into_error());
            ensure!(
                self.seen.is_none_or(|seen| seen == version(&self.path)),
                "{} changed during the run, so it was left as it is",
                self.path.display()
            );
            (draft.and_then(AtomicWriteFile::commit)).map_err(|it| cannot_write(&self.path, it))?;
            self.seen = Some(version(&self.path));
        }
        Ok(())
    }

    /// Commits the results of an unfinished run: beside the old file if there is one. Says where.
    pub fn commit_part(&mut self) -> anyhow::Result<PathBuf> {
        if self.stream.is_some() || version(&self.path).0 == 0 {
            return self.commit().map(|()| self.path.clone());
        }
        let ending = self.path.extension().unwrap_or_default();
        let named = |it| Path::new(&format!("part{it}")).with_extension(ending);
        let mut names = (1_u64..).map(|it| self.path.with_extension(named(it)));
        let free = names.find(|it| it.symlink_metadata().is_err());
        let mut part = Permit::alone(&free.expect("the names do not end"), false)?;
        let mut draft = self.take_draft()?;
        draft.rewind()?;
        io::copy(draft.get_mut(), &mut part)?;
        part.commit().map(|()| part.path)
    }

    pub fn write_whole(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.write_all(bytes)?;
        self.commit()
    }
}

impl Write for Permit {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = if let Some(stream) = &mut self.stream {
            // At once and whole, since it may share a file with standard output.
            stream.write_all(bytes).and_then(|()| stream.flush())
        } else {
            let draft = self.take_draft()?;
            self.draft.insert(draft).write_all(bytes)
        };
        (written.map(|()| bytes.len())).map_err(|error| cannot_write(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
