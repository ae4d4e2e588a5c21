//! The fitted network's view of a whole board. It guesses, and proves nothing.

mod evaluation;
pub mod features;
mod ladder;
mod ownership;

pub use evaluation::{Evaluation, Map, View, sign};
pub use ownership::Ownership;
