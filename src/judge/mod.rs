//! The fitted network's view of a whole board. It guesses, and proves nothing.

pub mod features;
mod ladder;
mod look;
mod outlook;

pub use look::Look;
pub use outlook::{Map, Outlook, View, sign};
