//! One finding.

use crate::board::{Bitboard, Colour, Move};
use crate::format::Turn;
use crate::problem::Outcome;

#[derive(Clone, Debug)]
pub struct Mistake {
    pub turn: Turn,
    pub target: Bitboard,
    pub owner: Colour,
    /// The target's fate with best play before the move, and after it. They are the same for a
    /// move that was spent on a settled group.
    pub before: Outcome,
    pub after: Outcome,
    /// A move that keeps `before`, and the play that follows.
    pub line: Vec<Move>,
    /// The opponent's play after the move.
    pub refutation: Vec<Move>,
    pub points: usize,
    /// Whether the target's fate did turn out worse.
    pub punished: bool,
    pub proven: bool,
    /// The numbers of the first and the last move that missed the same chance.
    pub span: [usize; 2],
}

impl Mistake {
    pub fn is_waste(&self) -> bool {
        self.before == self.after
    }

    pub fn attacks(&self) -> bool {
        self.turn.colour != self.owner
    }

    pub fn better(&self) -> Move {
        self.line[0]
    }

    /// Whether the move was played far from the target.
    pub(super) fn is_elsewhere(&self) -> bool {
        let near = self.target.spread(self.turn.before.points(), 2);
        self.turn
            .played
            .point()
            .is_none_or(|point| !near.contains(point))
    }
}
