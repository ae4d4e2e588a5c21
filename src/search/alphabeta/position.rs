//! What the search needs to know of a game.

use smallvec::SmallVec;

/// Seen from the side to play.
pub type Value = i32;

pub const INFINITY: Value = Value::MAX / 2;

/// A move, and what its player pays for choosing it.
#[derive(Clone, Copy, Debug)]
pub struct Edge<M> {
    pub played: M,
    pub cost: Value,
}

/// A position's static value and its moves, the most promising first. With none it is final.
#[derive(Clone, Debug)]
pub struct Appraisal<M> {
    pub value: Value,
    pub edges: SmallVec<[Edge<M>; 8]>,
}

/// A position of a game in which two sides move in turn.
pub trait Position: Sync + Sized {
    type Move: Copy + PartialEq + Send + Sync;

    /// Positions with the same key have the same appraisal.
    fn key(&self) -> u64;

    /// Value and moves come together, as they share most of their work. Unless `with_moves`,
    /// the moves may be left out.
    fn appraise(&self, with_moves: bool) -> Appraisal<Self::Move>;

    fn after(&self, played: Self::Move) -> Self;
}
