//! Keeping two runs from changing one file at once.

use std::fs::File;
use std::io;
use std::path::Path;

use same_file::Handle;

use super::paths::cannot_write;

/// Opens or starts a file, and locks it with `take` until it is closed. On Windows no other handle
/// can read it meanwhile, and one that is opened to append cannot shorten it.
pub fn lock(path: &Path, take: impl Fn(&File) -> io::Result<()>) -> io::Result<File> {
    let open = || loop {
        let file = File::options()
            .read(true)
            .write(true)
            .truncate(false)
            .create(true)
            .open(path)?;
        take(&file)?;
        // The last holder may have put a new file in this one's place.
        if Handle::from_file(file.try_clone()?)? == Handle::from_path(path)? {
            return Ok(file);
        }
    };
    open().map_err(|error| cannot_write(path, error))
}
