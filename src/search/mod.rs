//! Searches that know no Go.

pub mod alphabeta;
mod budget;
pub mod memory;
pub mod proof;
pub mod uct;

pub use budget::{Budget, Meter};
