//! All fitting: what each network learns from, and one optimiser.

mod backward;
pub mod difficulty;
mod examples;
pub mod facts;
pub mod games;
pub mod labels;
mod losses;
mod optimiser;
#[cfg(feature = "pictures")]
pub mod pictures;
pub mod player;
pub mod policy_value;
mod proofs;
pub mod questions;
pub mod solver;
pub mod tactics;
mod tape;
#[cfg(test)]
mod tests;
pub mod tesuji;

pub use losses::Losses;
