//! The killer/defender search: capture, escape, connection and races on the open board.

pub mod climb;
pub mod explore;
pub mod graph;
pub mod killer;
mod line;
pub mod link;
mod policy;
mod proof;
pub mod question;
pub mod race;
mod ranking;
mod reader;
mod reading;
pub mod search;
mod tally;
#[cfg(test)]
mod tests;
pub mod turns;
mod unconditional;
mod zone;

pub use policy::Policy;
pub use ranking::Scene;
pub use reader::{Reader, Teacher};
pub use reading::{Confines, Effect, Effort, Reading};
pub use tally::tally;
pub use unconditional::Unconditional;
