//! Puts a problem's questions to the two provers, and gives the one answer.

mod arbiter;
pub mod bench;
mod certificate;
mod choice;
mod lines;
mod options;
mod readings;
mod siege;
mod solver;
mod status;
mod study;
mod tactics;
#[cfg(test)]
pub(crate) mod tests;
mod tools;
mod trial;
pub(crate) mod trust;
mod wall;
mod write_up;

pub use options::{Options, SolveError};
pub(crate) use siege::Siege;
pub use solver::Solver;
pub(crate) use study::Study;
pub(crate) use tools::Tables;
