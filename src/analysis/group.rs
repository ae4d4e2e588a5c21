//! A group, and whether it lives.

use super::eyes::EyeRegion;
use crate::board::{Bitboard, Colour};
use smallvec::SmallVec;

/// Stones that live or die together, with the points that they hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub colour: Colour,
    pub stones: Bitboard,
    /// Its outermost layer of points, stones included.
    pub boundary: Bitboard,
    /// The layer inside the boundary's empty points.
    pub potential: Bitboard,
    /// The empty points and dead enemy stones inside that.
    pub territory: Bitboard,
    pub eye_regions: SmallVec<[EyeRegion; 2]>,
    /// The sum of the regions' values.
    pub eyes: f32,
    /// The free points within two steps, into which it could run or grow.
    pub room: usize,
    pub enclosed: bool,
    pub safety: Safety,
    /// A rough chance that it lives.
    pub life: f32,
}

impl Group {
    /// Dead stones that hold nothing.
    pub(super) fn bare(colour: Colour, stones: Bitboard) -> Group {
        Group {
            colour,
            stones,
            boundary: stones,
            potential: Bitboard::EMPTY,
            territory: Bitboard::EMPTY,
            eye_regions: SmallVec::new(),
            eyes: 0.0,
            room: 0,
            enclosed: true,
            safety: Safety::Dead,
            life: 0.0,
        }
    }

    /// All its points.
    pub fn area(&self) -> Bitboard {
        self.stones | self.boundary | self.potential | self.territory
    }
}

/// Whether a group lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Safety {
    /// It lives whoever moves first, if only in seki.
    Alive,
    /// Whoever moves first decides, or the fight is still open.
    Unsettled,
    /// It dies whoever moves first.
    Dead,
}
