//! All fitting: what each network learns from, and one optimiser.

mod backward;
pub mod difficulty;
pub mod facts;
pub mod games;
pub mod guide;
pub mod labels;
mod losses;
mod notebook;
mod optimiser;
pub mod player;
mod proofs;
pub mod questions;
pub mod solver;
pub mod tactics;
mod tape;
#[cfg(test)]
mod tests;
pub mod tesuji;

pub use losses::Losses;
