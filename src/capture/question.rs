//! What the AND-OR search needs to know about the thing that it is asked.

use super::policy::Policy;
use crate::board::{Bitboard, Colour, Strings};

/// How a position stands for the prover.
pub enum State {
    /// Achieved, by virtue of these points.
    Won(Bitboard),
    /// Out of reach.
    Lost,
    /// Only `moves` matter, by virtue of the points of `zone`.
    Forced {
        moves: Bitboard,
        zone: Bitboard,
    },
    Open,
}

/// The candidate moves of a position, and what their ranking looks at.
#[derive(Default)]
pub struct MoveSet {
    pub moves: Bitboard,
    /// The stones that the question is about.
    pub focus: Bitboard,
    /// The stones that bear on it most.
    pub party: Bitboard,
    /// Kinds of point, the most promising first.
    pub marks: [Bitboard; 8],
    /// Small counts that describe the position.
    pub traits: [usize; 12],
}

/// Something that one side, the prover, sets out to achieve against any resistance.
pub trait Question {
    /// Whether the resister tries every move in the relevance zone, or only the candidates.
    const EVERY_REPLY: bool;
    const POLICY: Policy;

    fn prover(&self) -> Colour;
    /// The points on which the resister may not play.
    fn barred(&self) -> Bitboard {
        Bitboard::EMPTY
    }
    fn state(&self, table: &Strings, mover: Colour) -> State;
    fn move_set(&self, table: &Strings, mover: Colour) -> MoveSet;
}
