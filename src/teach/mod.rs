//! What a pupil is given, all made by asking the judge.

pub mod asides;
#[cfg(feature = "compose")]
pub mod compose;
pub mod drill;
mod explain;
mod eyes;
mod fight;
mod reasons;
pub mod ruling;
mod tactics;
mod themes;
mod writer;

pub use writer::write_tree;

use crate::problem::tree::Tree;
use crate::problem::{Goal, Outcome};

/// How much a tree holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breadth {
    /// Every solution, the stubborn replies, and the tempting wrong moves with their refutations.
    ToRead,
    /// Also asides, which answer every other move that a pupil could try along a right line.
    ToPlay,
}

/// The proven lines of a problem, and what they answer.
pub struct ProvenLines {
    /// It has no move where there is no proof to build on, or where the file's own answer stands.
    pub tree: Tree,
    /// That of the side to play at the start, and the outcome that it gets.
    pub goal: (Goal, Outcome),
    /// No move matters, so the question is what the outcome is.
    pub asks_status: bool,
    /// Whether a proof is at odds with the file's own answer.
    pub differs: bool,
    /// False if the budget cut it short.
    pub complete: bool,
}
