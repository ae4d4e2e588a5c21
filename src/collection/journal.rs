//! The file of `--resume`: a result a line, each stamped with what it answers.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, ensure};
use serde::Deserialize;

use super::Stamp;
use super::disk::{self, Permit};
use super::stamp::{Digest, VERSION};
use crate::hashing::FastMap;

/// How every line begins.
const OPENING: &[u8] = br#"{"file":"#;
const LONGEST_LINE: u64 = 64 << 20;

/// A stamp, and the bytes of the file that its line takes up.
type Line = (Stamp, Range<u64>);

/// The results of earlier runs, to which any thread may add.
pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
    earlier: Vec<Line>,
    by_place: FastMap<Digest, usize>,
    by_problem: FastMap<Digest, usize>,
}

impl Journal {
    /// Opens or starts a journal, and mends a half-written last line. Any other file is left alone.
    pub fn open(permit: &Permit) -> anyhow::Result<Journal> {
        let (path, name) = (&permit.path, permit.path.display());
        let mut file = disk::lock(path, |file| match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::Error::other("another run is using it")),
            // Some network drives have no locks.
            _ => Ok(()),
        })?;
        let earlier = scan(&file, path)?;
        // One newline, and nothing else, is to follow the last whole line.
        let end = earlier.last().map_or(0, |(_, bytes)| bytes.end);
        let newline = &b"\n"[..usize::from(end > 0)];
        let mended = file.set_len(end).and_then(|()| file.seek(SeekFrom::End(0)));
        (mended.and_then(|_| file.write_all(newline)))
            .with_context(|| format!("cannot write {name}"))?;
        let index = |key: fn(&Stamp) -> &Digest| {
            FastMap::from_iter(earlier.iter().map(|it| key(&it.0).clone()).zip(0..))
        };
        Ok(Journal {
            path: path.into(),
            file: Mutex::new(file),
            by_place: index(|stamp| &stamp.place),
            by_problem: index(|stamp| &stamp.problem),
            earlier,
        })
    }

    fn file(&self) -> MutexGuard<'_, File> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An earlier result that is as good as the one wanted, even if its problem has since moved.
    pub fn find(&self, wanted: &Stamp) -> anyhow::Result<Option<(String, Stamp)>> {
        let (placed, moved) = (
            self.by_place.get(&wanted.place),
            self.by_problem.get(&wanted.problem),
        );
        let mut lines = placed.into_iter().chain(moved).map(|&it| &self.earlier[it]);
        let held = |(stamp, bytes): &Line| read(&self.file(), bytes).map(|it| (it, stamp.clone()));
        let found = lines.find(|it| it.0.satisfies(wanted)).map(held);
        (found.transpose()).with_context(|| format!("cannot read {}", self.path.display()))
    }

    /// How many results another revision of the solver wrote. None of them is used.
    pub fn outdated(&self) -> usize {
        let stamps = self.by_place.values().map(|&it| &self.earlier[it].0);
        stamps.filter(|stamp| !stamp.is_of_this_solver()).count()
    }

    /// Whether `stamp` is that of the last line for its place.
    pub fn is_current(&self, stamp: &Stamp) -> bool {
        (self.by_place.get(&stamp.place)).is_some_and(|&number| self.earlier[number].0 == *stamp)
    }

    /// Adds a JSON object with its stamp, in one write.
    pub fn add(&self, json: &str, stamp: &Stamp) -> anyhow::Result<()> {
        let members = json.strip_suffix('}').context("a result is an object")?;
        let line = format!("{members},\"resume\":{}}}\n", serde_json::to_string(stamp)?);
        let mut file = self.file();
        let length = file.seek(SeekFrom::End(0))?;
        file.write_all(line.as_bytes())
            .inspect_err(|_| _ = file.set_len(length))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Drops each line that a later one has replaced.
    pub fn tidy(&self) -> anyhow::Result<()> {
        let file = self.file();
        let lines = scan(&file, &self.path)?;
        let last = FastMap::from_iter(lines.iter().map(|it| (&it.0.place, &it.1)));
        if last.len() == lines.len() {
            return (file.sync_all())
                .with_context(|| format!("cannot write {}", self.path.display()));
        }
        let mut tidied = Permit::alone(&self.path, true)?;
        for (_, bytes) in lines.iter().filter(|it| *last[&it.0.place] == it.1) {
            writeln!(tidied, "{}", read(&file, bytes)?)?;
        }
        tidied.commit()
    }
}

fn read(mut file: &File, bytes: &Range<u64>) -> io::Result<String> {
    file.seek(SeekFrom::Start(bytes.start))?;
    io::read_to_string(file.take(bytes.end - bytes.start))
}

/// The whole lines, without their newlines.
fn scan(mut file: &File, path: &Path) -> anyhow::Result<Vec<Line>> {
    let unreadable = || format!("cannot read {}", path.display());
    file.rewind().with_context(unreadable)?;
    let (mut reader, mut lines, mut start) = (BufReader::new(file), Vec::new(), 0);
    for number in 1.. {
        let mut text = Vec::new();
        let length = (&mut reader)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut text);
        let length = length.with_context(unreadable)? as u64;
        let line = text.trim_ascii_end();
        if !line.is_empty() && !is_half_written(&text) {
            let stamp = stamp_of(line).with_context(|| format!("{}:{number}:1", path.display()))?;
            lines.push((stamp, start..start + line.len() as u64));
        } else if length == 0 {
            break;
        }
        start += length;
    }
    Ok(lines)
}

fn is_half_written(text: &[u8]) -> bool {
    // A power cut can leave zeros in place of the last bytes.
    let written = &text[..text.len() - text.iter().rev().take_while(|&&it| it == 0).count()];
    !text.ends_with(b"\n")
        && (text.len() as u64) < LONGEST_LINE
        && (OPENING.starts_with(written) || written.starts_with(OPENING))
        && serde_json::from_slice::<serde::de::IgnoredAny>(text).is_err()
}

fn stamp_of(line: &[u8]) -> anyhow::Result<Stamp> {
    #[derive(Deserialize)]
    struct Stamped {
        resume: serde_json::Value,
    }
    let foreign = "this line is not a result that --resume wrote, so the file was left as it is";
    let Stamped { resume } = serde_json::from_slice(line).ok().context(foreign)?;
    let version = resume["version"].as_u64().context(foreign)?;
    ensure!(
        version == u64::from(VERSION),
        "this result is in version {version} of the format, and this tsumego reads version {VERSION}"
    );
    serde_json::from_value(resume).ok().context(foreign)
}
