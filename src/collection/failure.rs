//! A file or a problem that has no result.

use std::fmt::Display;

use super::Place;
use crate::format::ReadError;

#[derive(Clone, Debug, serde::Serialize, thiserror::Error)]
#[error("{error}")]
pub struct Failure {
    pub file: String,
    /// `None` if the whole file is at fault.
    pub index: Option<usize>,
    /// The message, which names the place too.
    error: String,
    /// Whether it is only a picture without a diagram, such as the cover in a folder of scans.
    #[serde(skip)]
    pub is_harmless: bool,
}

impl Failure {
    pub fn new(file: &str, index: Option<usize>, error: impl Display) -> Failure {
        let (file, error) = (file.into(), error.to_string());
        Failure {
            file,
            index,
            error,
            is_harmless: false,
        }
    }

    pub fn of_file(file: impl Display, cause: impl Display) -> Failure {
        Failure::new(&file.to_string(), None, format!("{file}: {cause:#}"))
    }

    pub fn of_problem(place: &Place, cause: impl Display) -> Failure {
        let error = format!("{}: {cause:#}", place.address());
        Failure::new(&place.file, Some(place.index), error)
    }

    pub(super) fn of_reading(file: &str, error: ReadError) -> Failure {
        Failure::new(file, error.index(), error)
    }
}
