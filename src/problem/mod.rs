//! Problems and their answers, as plain data.

pub mod certificate;
pub mod likeness;
mod note;
mod question;
mod rank;
mod reason;
mod solution;
pub mod tree;

pub use note::{Doubt, Note};
pub(crate) use question::Objective;
pub use question::{Goal, Problem, TargetError};
pub use rank::Rank;
pub use reason::{Reason, ReasonKind, Theme};
pub(crate) use solution::RunnerUp;
pub use solution::{Assumptions, Certainty, Ko, Outcome, Solution};

/// Raised whenever proofs change their meaning, so that stored results are worked out again.
pub const SOLVER_REVISION: u32 = 6;
