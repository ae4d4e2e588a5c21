//! Problems and their answers, as plain data.

pub mod certificate;
mod solution;
pub mod tree;

pub use solution::{Assumptions, Frame, Ko, Outcome, Solution};

use crate::board::{Bitboard, Board, Colour};

/// Raised whenever proofs change their meaning, so that stored results are worked out again.
pub const SOLVER_REVISION: u32 = 1;

/// What the side to play is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// Stop the opponent's group from living.
    Kill,
    /// Make one's own group live.
    Live,
    /// Take the opponent's string off the board.
    Capture,
    /// Save one's own string.
    Escape,
    /// Win a capturing race.
    Race,
}

impl Goal {
    /// Whether the target is the opponent's.
    pub(crate) fn attacks(self) -> bool {
        !matches!(self, Goal::Live | Goal::Escape)
    }
}

/// A position and whatever its file or its user said about it. The rest is inferred.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub(crate) name: Option<String>,
    pub(crate) board: Board,
    pub(crate) to_play: Colour,
    pub(crate) goal: Option<Goal>,
    /// Marked stones, all of one colour.
    pub(crate) target: Option<Bitboard>,
    /// The only points that may be played.
    pub(crate) region: Option<Bitboard>,
    /// Guesses made in reading it, which the answer repeats.
    pub(crate) notes: Vec<String>,
}

impl Problem {
    /// A problem with no stated goal, target or region.
    pub fn new(board: Board, to_play: Colour) -> Problem {
        Problem {
            name: None,
            board,
            to_play,
            goal: None,
            target: None,
            region: None,
            notes: Vec::new(),
        }
    }

    /// The name that its file gives it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Who moves first.
    pub fn to_play(&self) -> Colour {
        self.to_play
    }
}
