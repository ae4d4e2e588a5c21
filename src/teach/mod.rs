//! What a pupil is given, all made by asking the judge.

mod asides;
mod tree;
mod writer;

pub use tree::{Breadth, SolutionTree, Step};
pub use writer::write_tree;
