//! Which file a path means.

use std::io;
use std::path::{self, Path, PathBuf};

use same_file::Handle;

/// The number of the open file that a path such as `/dev/fd/1` names.
pub(super) fn descriptor(path: &Path) -> Option<&str> {
    let number = (path.strip_prefix("/dev/fd")).or(path.strip_prefix("/proc/self/fd"));
    number.ok()?.to_str()
}

/// Where writing to a path leads, through any links. The file there need not exist.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        if descriptor(&path).is_some() {
            return Ok(path);
        }
        let folder = folder.canonicalize()?;
        match folder.join(name).read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Whether a plain file is one of `others`, under any name. `-` is standard input.
pub fn is_among(file: &Path, others: impl IntoIterator<Item = impl AsRef<Path>>) -> bool {
    // Opening a fifo would wait for its other end.
    let handle = |path: &Path| match path.as_os_str() == "-" {
        true => Handle::stdin().ok(),
        false => path.is_file().then(|| Handle::from_path(path).ok())?,
    };
    let file = handle(&Path::new(".").join(file));
    file.is_some() && others.into_iter().any(|it| handle(it.as_ref()) == file)
}

/// Whether a search of `folder` would come upon `file`.
pub fn is_inside(file: &Path, folder: &Path) -> bool {
    let parent = path::absolute(file).and_then(|it| it.with_file_name("").canonicalize());
    let mut places = [parent, resolve(file)].into_iter().flatten();
    (folder.canonicalize()).is_ok_and(|folder| places.any(|it| it.starts_with(&folder)))
}

pub(super) fn cannot_write(path: &Path, error: io::Error) -> io::Error {
    let message = format!("cannot write {}: {error}", path.display());
    io::Error::new(error.kind(), message)
}
