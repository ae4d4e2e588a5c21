//! The library's face: plain data over the private modules, which stay free to change.

mod grading;
mod playing;
mod solving;

pub use grading::{Fate, Grading, GroupReport, StringReport, Tactic, grade, grade_statically};
pub use playing::{Choice, Player};
pub use solving::TargetError;
