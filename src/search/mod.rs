//! Searches that know no Go.

pub mod alphabeta;
mod bits;
mod budget;
pub mod proof;

pub use bits::Bits;
pub use budget::{Budget, Meter};
