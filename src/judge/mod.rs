//! The fitted network's view of a whole board. It guesses, and proves nothing.

pub mod features;
mod ladder;
mod outlook;

pub use outlook::{Map, Outlook, sign};
