//! What is asked of a problem, and why it may be refused.

use crate::board::Move;
use crate::framing::FramingError;
use crate::search::Budget;

/// What to ask of a problem.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What the problem may cost. The default has no limit.
    pub budget: Budget,
    /// Find the outcome of every first move.
    pub all_moves: bool,
    /// Play these moves first, against the problem's own target.
    pub after: Vec<Move>,
}

impl Options {
    pub(crate) fn within(budget: Budget) -> Options {
        Options {
            budget,
            ..Options::default()
        }
    }
}

/// Why a problem cannot be solved as it was put.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SolveError(String);

impl From<FramingError> for SolveError {
    fn from(cause: FramingError) -> SolveError {
        SolveError(cause.to_string())
    }
}

impl From<String> for SolveError {
    fn from(cause: String) -> SolveError {
        SolveError(cause)
    }
}
