//! From a position to the questions that it may pose, and to the part of the board that a proof needs.

mod candidates;
mod enclosure;
pub mod exits;
mod filling;
mod looks;
pub mod region;
mod roles;
mod setting;
mod sides;
mod space;
#[cfg(test)]
mod tests;

pub use candidates::{Candidate, Subject};
pub(crate) use roles::FramingError;
pub use roles::Roles;
pub use setting::Setting;
pub use space::nearest_to;
