//! Replacing a file whole.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::paths::{self, cannot_write};

/// A file that takes the old one's place only on [`Draft::commit`]. Dropping it changes nothing.
pub struct Draft {
    file: BufWriter<AtomicWriteFile>,
    path: PathBuf,
}

impl Draft {
    /// A link keeps pointing at the file.
    pub fn open(path: &Path) -> io::Result<Draft> {
        let file = paths::resolve(path).and_then(AtomicWriteFile::open);
        Ok(Draft {
            file: BufWriter::new(file.map_err(|error| cannot_write(path, error))?),
            path: path.into(),
        })
    }

    pub fn commit(self) -> io::Result<()> {
        let file = self
            .file
            .into_inner()
            .map_err(io::IntoInnerError::into_error);
        (file.and_then(AtomicWriteFile::commit)).map_err(|error| cannot_write(&self.path, error))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.file.write(bytes)).map_err(|error| cannot_write(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        (self.file.flush()).map_err(|error| cannot_write(&self.path, error))
    }
}
