//! The one judge of a position and its lines. Only this module can make a proven result.

pub mod bench;
mod certificate;
mod chase;
mod context;
pub(crate) mod difficulty;
mod evidence;
mod groups;
mod judge;
mod options;
mod outcome;
mod proof_walk;
mod region_proof;
mod replies;
pub(crate) mod scores;
pub(crate) mod selector;
mod solution;
mod solver;
pub(crate) mod stats;
mod status;
mod surrounded;
#[cfg(test)]
pub(crate) mod tests;
mod trial;
mod wall;

pub(crate) use context::{Tables, turn_after};
pub(crate) use evidence::Claim;
pub(crate) use groups::{Group, Neighbours, Precedent};
pub(crate) use judge::then;
pub use judge::{Judge, Worth};
pub use options::{Options, SolveError};
pub(crate) use proof_walk::ProofWalk;
pub(crate) use replies::MOVES_WEIGHED;
pub use solver::Solver;
pub use status::Status;
