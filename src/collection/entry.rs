//! A problem of a collection, and where it is.

use std::path::Path;

use crate::format::Record;

/// Where a problem is.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub index: usize,
    pub name: String,
}

impl Place {
    /// It is named by its address.
    pub fn new(file: &str, index: usize) -> Place {
        let (file, name) = (file.into(), format!("{file}#{index}"));
        Place { file, index, name }
    }

    /// Such as `book.sgf#3`, which is also the name of a problem that has none.
    pub fn address(&self) -> String {
        format!("{}#{}", self.file, self.index)
    }

    /// The address without its folders, which mean nothing to whoever is sent a page.
    pub fn short_address(&self) -> String {
        let file = Path::new(&self.file).file_name().unwrap_or_default();
        format!("{}#{}", file.display(), self.index)
    }

    pub fn short_name(&self) -> String {
        match self.name == self.address() {
            true => self.short_address(),
            false => self.name.clone(),
        }
    }

    /// The address, unless the name is the address already.
    pub fn address_beside_name(&self) -> Option<String> {
        Some(self.address()).filter(|address| *address != self.name)
    }
}

/// A problem of a collection, with the user's overrides applied.
#[derive(Clone)]
pub struct Entry {
    pub place: Place,
    pub record: Record,
}
