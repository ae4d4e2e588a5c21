//! Running the small networks. They order moves and make guesses, and never decide a proof.

pub mod convolution;
pub mod facts;
mod integer;
#[cfg(feature = "pictures")]
pub mod points;
pub mod policy_value;
pub mod residual;
mod row;
mod vectors;
mod winograd;

pub use row::{Row, WIDTH};
pub use vectors::{accelerated, with_bit_instructions};
pub use winograd::{Grid, Tiling};

/// The chance that has these log odds.
#[inline(always)]
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
