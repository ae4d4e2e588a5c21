//! Zip archives, which are read like folders and never unpacked to disk.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use zip::ZipArchive;

use crate::format::guess_charset;

/// The most that the files to be read in one archive may unpack to.
pub const ARCHIVE_BYTES: u64 = 1 << 30;
/// The same for each of them, which is held in memory while it is read.
const MEMBER_BYTES: u64 = 64 << 20;

pub const SIGNATURE: [u8; 4] = *b"PK\x03\x04";

trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

pub struct Archive {
    pub path: PathBuf,
    zip: ZipArchive<Box<dyn Stream>>,
}

/// The bytes of a file that is on no disk.
pub type Held<'a> = Option<&'a Arc<[u8]>>;

impl Archive {
    /// By its ending, or else by its first bytes.
    pub fn is_at(path: &Path) -> bool {
        let mut head = [0; 4];
        let mut starts_so = || {
            File::open(path)
                .and_then(|mut it| it.read_exact(&mut head))
                .is_ok()
                && head == SIGNATURE
        };
        let ending = path.extension().unwrap_or_default();
        path.is_file() && (ending.eq_ignore_ascii_case("zip") || starts_so())
    }

    pub fn open(path: &Path, held: Held) -> anyhow::Result<Archive> {
        let stream: Box<dyn Stream> = match held {
            Some(bytes) => Box::new(Cursor::new(bytes.clone())),
            None => Box::new(BufReader::new(File::open(path)?)),
        };
        Ok(Archive {
            path: path.into(),
            zip: ZipArchive::new(stream)?,
        })
    }

    /// Each file's index, its path, and the bytes that it is said to unpack to.
    pub fn members(&self) -> anyhow::Result<Vec<(usize, PathBuf, u64)>> {
        // Windows writes names in the character set of its region.
        let is_legacy = |name: &&[u8]| str::from_utf8(name).is_err();
        let legacy = Vec::from_iter(self.zip.file_names_raw().filter(is_legacy));
        let legacy = guess_charset(&legacy.join(&b'\n'), None);
        let mut members = Vec::new();
        for index in 0..self.zip.len() {
            let entry = self.zip.by_index_data(index)?;
            let name = str::from_utf8(entry.name_raw()).map(Into::into);
            let name = name.unwrap_or_else(|_| legacy.decode(entry.name_raw()).0);
            let name = name.replace('\\', "/");
            if !name.ends_with('/') && !entry.is_symlink() {
                let path = name.trim_start_matches("./").trim_start_matches('/');
                members.push((index, path.into(), entry.size()));
            }
        }
        Ok(members)
    }

    /// The first bytes of a member.
    pub fn head(&mut self, index: usize, most: u64) -> anyhow::Result<Vec<u8>> {
        let (member, mut bytes) = (self.zip.by_index(index)?, Vec::new());
        let most = most.min(member.size().saturating_add(1));
        member.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn unpack(&mut self, index: usize) -> anyhow::Result<Vec<u8>> {
        let stated = self.zip.by_index_data(index)?.size();
        ensure!(
            stated <= MEMBER_BYTES,
            "it is over the size limit of {} MiB for a file in an archive",
            MEMBER_BYTES >> 20
        );
        let bytes = self.head(index, u64::MAX)?;
        ensure!(
            bytes.len() as u64 <= stated,
            "it is larger than the size that the archive states"
        );
        Ok(bytes)
    }
}
