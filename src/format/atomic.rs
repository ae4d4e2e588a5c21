//! Writing a file so that a failure leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that takes its name only on [`AtomicFile::commit`]. Dropping it changes nothing.
#[derive(Debug)]
pub struct AtomicFile {
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which is written to, never replaced.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl AtomicFile {
    /// Fails at once if the path cannot be written.
    pub fn create(path: &Path) -> io::Result<AtomicFile> {
        AtomicFile::open(path).map_err(|error| naming(path, error))
    }

    fn open(path: &Path) -> io::Result<AtomicFile> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(AtomicFile {
                file: BufWriter::new(File::options().write(true).open(path)?),
                temporary: None,
                path: path.into(),
            });
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // A link keeps pointing at the file.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        // Created by hand to get the usual permissions, not those of a private temporary file.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".tsumego-")
            .make_in(folder, |name| File::create_new(name))?
            .into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(AtomicFile {
            file: BufWriter::new(file),
            temporary: Some(temporary),
            path,
        })
    }

    /// Puts what was written on the disk, in place of the old file.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let Some(temporary) = self.temporary else {
            return Ok(());
        };
        let synced = self.file.get_ref().sync_all();
        drop(self.file);
        synced
            .and_then(|()| Ok(temporary.persist(&self.path)?))
            .map_err(|error| naming(&self.path, error))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes);
        written.map_err(|error| naming(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| naming(&self.path, error))
    }
}

/// Replaces a file with `bytes`, or leaves it as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    let message = format!("cannot write {}: {error}", path.display());
    io::Error::new(error.kind(), message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.sgf");
        write_atomically(&path, b"old").unwrap();
        let mut abandoned = AtomicFile::create(&path).unwrap();
        abandoned.write_all(b"half").unwrap();
        abandoned.flush().unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        write_atomically(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn an_error_names_the_path() {
        let folder = tempfile::tempdir().unwrap();
        for path in [folder.path().join("missing/out.sgf"), folder.path().into()] {
            let error = write_atomically(&path, b"").unwrap_err().to_string();
            assert!(error.starts_with(&format!("cannot write {}: ", path.display())));
        }
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        let mode = fs::metadata(&file).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o640);
    }
}
