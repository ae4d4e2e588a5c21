//! Facts about life and death that need no search, on bitboards cropped to a problem.

mod benson;
mod death;
mod grid;
mod nakade;
mod room;
#[cfg(test)]
mod tests;

pub use benson::{invincible, unconditional_life};
pub use death::{Besieged, Death};
pub use grid::Grid;
pub use room::EyeRoom;
