//! What the prover says.

use crate::board::{Bitboard, Move};
use crate::problem::Doubt;

/// A yes-or-no answer under one ko condition.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub mover_wins: bool,
    pub attacker_wins: bool,
    /// The winning move, unless the game is over.
    pub best: Option<Move>,
    /// Somewhere in the proof, two passes rid the defender of its ko threats.
    pub removes_threats: bool,
    /// The proof may need the exits to favour its winner, as they did.
    pub leans_on_exits: bool,
    /// The positions in the proof.
    pub size: f32,
    /// The points that the proof rests on.
    pub zone: Bitboard,
}

/// Why a question has no answer.
#[derive(Clone, Copy, Debug)]
pub enum Open {
    /// The line cannot be played in this region.
    LeavesRegion,
    /// With the most promising move so far.
    OutOfBudget(Option<Move>),
    /// The target runs out of every region that was tried.
    BreaksOut,
    /// The fight takes in too much of the board.
    TooWide,
}

impl Open {
    pub fn doubt(self) -> Doubt {
        match self {
            Open::OutOfBudget(_) => Doubt::OutOfBudget,
            Open::BreaksOut | Open::LeavesRegion => Doubt::BreaksOut,
            Open::TooWide => Doubt::TooWide,
        }
    }
}
