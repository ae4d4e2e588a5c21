//! Searches that know no Go.

#[cfg(feature = "play")]
pub mod alphabeta;
mod budget;
pub mod memory;
pub mod proof;

pub use budget::{Budget, Meter};
