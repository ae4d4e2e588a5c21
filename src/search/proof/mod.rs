//! Depth-first proof-number search with relevance zones, for games in which a move claims one
//! point of a set or passes.

mod cover;
mod dfpn;
mod engine;
mod game;
mod node;
mod table;
mod team;
#[cfg(test)]
mod tests;

pub use cover::Cover;
pub use engine::Engine;
pub use game::{ALL_VARIANTS, Estimate, Game, PASS, Proof, Refutation, Step, Variants};
