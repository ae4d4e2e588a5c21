//! A folder as the output: an SGF file for each file that is read.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::collection::Collection;
use crate::collection::disk::{Content, Permit, Permits};
use crate::hashing::{FastMap, FastSet};

pub struct Folder {
    pub path: PathBuf,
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
        let mut folder = Folder {
            path: path.into(),
            overwrite,
            files: FastMap::default(),
        };
        let mut taken = FastMap::default();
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
            folder.files.insert(name.into(), (file, String::new()));
        }
        fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))?;
        let existing = folder.files.values().filter(|it| it.0.exists());
        for (file, _) in existing {
            folder.permit(file)?;
        }
        Ok(folder)
    }

    fn permit(&self, file: &Path) -> anyhow::Result<Permit> {
        let parent = file.parent().unwrap_or(&self.path);
        fs::create_dir_all(parent).with_context(|| format!("cannot make {}", parent.display()))?;
        Permits::new(self.overwrite, Vec::<PathBuf>::new()).ask("--output", file, Content::Work)
    }

    pub fn add(&mut self, input: &str, sgf: &str) {
        if let Some((_, text)) = self.files.get_mut(input) {
            *text += sgf;
        }
    }

    /// One file's failure does not cost the others.
    pub fn finish(self) -> anyhow::Result<()> {
        let filled = self.files.values().filter(|it| !it.1.is_empty());
        let written = filled.map(|(file, text)| self.permit(file)?.write_whole(text.as_bytes()));
        Vec::from_iter(written).into_iter().collect()
    }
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
