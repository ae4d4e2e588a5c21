//! The small network that orders the solver's moves and guesses who wins at what cost.
//!
//! Each candidate point sums one learned row for each cell of the window round it. A second layer
//! sees that sum, its neighbours' sums and a summary of all candidates. There is one network for
//! each side to move, and another pair for questions of connection.

mod integers;
mod layout;

pub use integers::{NetOutput, PolicyValueNet};
#[cfg(test)]
pub use integers::{built_in_weights, tests::random_input};
pub use layout::*;
