//! From a diagram to the frames that it is searched in.

mod region;
mod roles;
mod space;
#[cfg(test)]
mod tests;
mod wall;
mod width;

pub use region::{Frames, frames};
pub use roles::Roles;

use crate::board::{Bitboard, Colour};

/// One frame. Every point outside `region` and `friends` counts as an uncapturable attacker's stone.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub attacker: Colour,
    pub target: Bitboard,
    /// The points that may be played, and the stones that may be captured.
    pub region: Bitboard,
    /// The defender's uncapturable stones. To join one is to live.
    pub friends: Bitboard,
    /// Where eyes count.
    pub eye_space: Bitboard,
    /// A target string that reaches one of these has escaped.
    pub exits: Bitboard,
    /// Beyond the wall: a target with a liberty here is running, so a lack of eyes does not end it.
    pub open_ground: Bitboard,
    /// Only unconditionally alive stones border the region, so the frame assumes nothing.
    pub is_sealed: bool,
}
