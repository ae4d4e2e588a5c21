//! Searches that know no Go.

pub mod alphabeta;
mod budget;

pub use budget::Budget;
