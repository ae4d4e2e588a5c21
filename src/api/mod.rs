//! The library's face: plain data over the private modules, which stay free to change.

mod grading;
#[cfg(feature = "play")]
mod playing;
mod verifying;

pub use grading::{
    Fate, Grading, GroupReport, Prospect, StringReport, Tactic, grade, grade_statically,
};
#[cfg(feature = "play")]
pub use playing::{Choice, Player};
pub use verifying::{Verified, verify};
