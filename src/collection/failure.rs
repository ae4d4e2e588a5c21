//! A file or a problem that has no result.

use std::fmt::{self, Display};

use super::Place;
use crate::format::ReadError;

#[derive(Clone, Debug, serde::Serialize)]
pub struct Failure {
    pub file: String,
    /// `None` if the whole file is at fault.
    pub index: Option<usize>,
    /// The message, which names the place too.
    error: String,
}

impl Failure {
    pub fn of_file(file: impl Display, cause: impl Display) -> Failure {
        Failure {
            file: file.to_string(),
            index: None,
            error: format!("{file}: {cause:#}"),
        }
    }

    pub fn of_problem(place: &Place, cause: impl Display) -> Failure {
        Failure {
            file: place.file.clone(),
            index: Some(place.index),
            error: format!("{}: {cause:#}", place.address()),
        }
    }

    pub(super) fn of_reading(file: &str, error: ReadError) -> Failure {
        Failure {
            file: file.into(),
            index: error.index(),
            error: error.to_string(),
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.error)
    }
}

impl std::error::Error for Failure {}
