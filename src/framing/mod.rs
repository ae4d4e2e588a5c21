//! From a position to the questions that it may pose, and to the part of the board that a proof needs.

mod candidates;
pub mod drawing;
mod enclosure;
pub mod exits;
mod filling;
pub mod links;
mod looks;
mod region;
mod roles;
mod sides;
mod space;
#[cfg(test)]
mod tests;

pub use candidates::{Candidate, Subject};
pub use region::Region;
pub(crate) use roles::FramingError;
pub use roles::Roles;
pub use space::nearest_to;
