//! A folder as the output: an SGF file for each file that is read.

use std::fs;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::cli::batch::Batch;
use crate::collection::Collection;
use crate::collection::disk::Permit;
use crate::hashing::{FastMap, FastSet};

pub struct Folder {
    overwrite: bool,
    /// For each input's name, its output and what that is to hold.
    files: FastMap<String, (PathBuf, String)>,
}

impl Folder {
    pub fn is_meant_by(path: &Path) -> bool {
        path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
    }

    /// Fails at once if any of the files must not be written.
    pub fn create(path: &Path, collection: &Collection, overwrite: bool) -> anyhow::Result<Folder> {
        let inputs = FastSet::from_iter(collection.paths().filter_map(|it| it.canonicalize().ok()));
        let (mut files, mut taken) = (FastMap::default(), FastMap::default());
        for (name, relative) in collection.relative_paths() {
            let file = path.join(sgf_name(relative));
            if let Some(other) = taken.insert(file.clone(), name).filter(|&it| it != name) {
                bail!(
                    "{other} and {name} would both be written to {}: name the folder that holds both",
                    file.display()
                );
            }
            ensure!(
                !file.canonicalize().is_ok_and(|it| inputs.contains(&it)),
                "{} is an input: choose a folder that is not read",
                file.display()
            );
            if file.exists() {
                Permit::alone(&file, overwrite)?;
            }
            files.insert(name.into(), (file, String::new()));
        }
        make(path).map(|()| Folder { overwrite, files })
    }

    pub fn add(&mut self, input: &str, sgf: &str) {
        if let Some((_, text)) = self.files.get_mut(input) {
            *text += sgf;
        }
    }

    /// One file's failure does not cost the others.
    pub fn finish(self, batch: &mut Batch) {
        for (path, text) in self.files.values().filter(|it| !it.1.is_empty()) {
            let file = (path.parent().map_or(Ok(()), make))
                .and_then(|()| Permit::alone(path, self.overwrite));
            let written = file.and_then(|it| batch.write(it, text));
            batch.attempt(written);
        }
    }
}

fn make(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))
}

/// Another ending is kept before the new one, so that `a.txt` and `a.sgf` stay two files.
fn sgf_name(relative: &Path) -> PathBuf {
    let mut name = relative.as_os_str().to_owned();
    if name == "-" {
        name = "input".into();
    }
    if !relative
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("sgf"))
    {
        name.push(".sgf");
    }
    name.into()
}
