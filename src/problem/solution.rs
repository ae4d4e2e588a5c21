use super::Goal;
use crate::board::{Bitboard, Colour, Move};

/// The fate of the target under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It is lost, however many ko threats its owner has.
    Dead,
    /// Ko threats decide.
    Ko,
    /// It lives without two eyes, by shared liberties.
    Seki,
    /// It lives or escapes, however many ko threats the attacker has.
    Alive,
    /// The search did not get far enough for a guess.
    Unknown,
}

/// The terms of a ko.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ko {
    /// Who takes the ko first, so that the other must find the first threat.
    pub takes_first: Colour,
    /// How many more ko threats than the opponent the side to play needs.
    pub threats_needed: u8,
}

/// What a search took for granted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// The points that may be played.
    pub region: Bitboard,
    /// The stones taken as uncapturable.
    pub safe: Bitboard,
    /// What of that a proof needs. It is empty for a guess.
    pub assumes: Assumptions,
}

impl Frame {
    pub const NO_ASSUMPTION: &str = "The proof assumes nothing about the rest of the board.";
}

/// What a proof takes for granted about the rest of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assumptions {
    /// The defender does not play outside the region.
    pub region: bool,
    /// These stones, of either colour, cannot be captured.
    pub safe: Bitboard,
    /// A target that gets out into the open lives.
    pub escape: bool,
}

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// Who moves first in `line`.
    pub to_play: Colour,
    /// What that side is after.
    pub goal: Goal,
    pub(crate) target: Bitboard,
    /// The target's fate; the best guess unless `proven`.
    pub outcome: Outcome,
    /// Whether search proved `outcome`, and that nothing better exists, and its assumptions
    /// passed their tests.
    pub proven: bool,
    /// A first move that reaches the outcome; `None` when no move matters.
    pub best_move: Option<Move>,
    /// The main line. Colours alternate.
    pub line: Vec<Move>,
    /// The terms, when the outcome is a ko.
    pub ko: Option<Ko>,
    /// On request, the outcome of each first move.
    pub moves: Option<Vec<(Move, Outcome)>>,
    /// On request, the first moves that reach the outcome.
    pub best_moves: Option<Vec<Move>>,
    pub(crate) frame: Frame,
    /// What else a reader should know.
    pub notes: Vec<String>,
    /// The positions searched.
    pub nodes: u64,
    /// The time taken, framing included.
    pub seconds: f64,
}
