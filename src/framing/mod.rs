//! From a position to the questions that it may pose, and to the part of the board that a proof needs.

mod enclosure;
pub mod exits;
mod filling;
mod genre;
mod quarries;
pub mod region;
mod roles;
mod setting;
mod sides;
mod space;
#[cfg(test)]
mod tests;

pub use genre::{Genre, genre, pockets};
pub use quarries::{Quarry, playing_area, quarries};
pub(crate) use roles::FramingError;
pub use roles::Roles;
pub use setting::Setting;
pub use space::nearest_to;
