//! Puts a problem's questions to the prover, and gives the one answer.

pub(crate) mod ballot;
pub mod bench;
mod certificate;
mod chase;
mod detour;
pub(crate) mod difficulty;
mod ending;
mod evidence;
mod examination;
pub(crate) mod inquiry;
mod lines;
mod options;
pub(crate) mod progress;
mod siege;
mod solver;
mod status;
mod study;
#[cfg(test)]
pub(crate) mod tests;
mod tools;
mod trial;
pub(crate) mod trust;
mod wall;
mod write_up;

pub(crate) use detour::Detour;
pub(crate) use evidence::Claim;
pub(crate) use examination::{Attempt, Neighbours};
pub use options::{Options, SolveError};
pub use solver::Solver;
pub(crate) use study::Study;
pub(crate) use tools::Tables;
pub(crate) use write_up::is_about_the_search;
