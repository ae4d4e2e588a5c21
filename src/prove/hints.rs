//! Moves that a book gives, which the search tries first. They only order its moves.

use super::{Rules, State};
use crate::board::{Bits, Board, Colour, Point};
use crate::hashing::FastMap;
use crate::search::proof::Estimate;

/// The cost that is added to the other moves of a position with a hint.
const HEAD_START: u8 = 16;

/// A move, and the position in which it is played.
#[derive(Clone, Copy)]
pub struct Hint {
    pub board: Board,
    pub mover: Colour,
    pub point: Point,
}

#[derive(Default)]
pub struct Hints<const N: usize>(FastMap<Position<N>, Bits<N>>);

/// The stones, and the side to move.
type Position<const N: usize> = ([[u64; N]; 2], usize);

fn position<const N: usize>(state: &State<N>) -> Position<N> {
    (state.stones.map(|it| it.0), state.mover())
}

impl<const N: usize> Hints<N> {
    pub fn new(rules: &Rules<N>, hints: &[Hint]) -> Self {
        let (mut known, crop) = (FastMap::default(), &rules.crop);
        let seen = rules.playable | rules.start[0] | rules.start[1];
        for hint in hints {
            let stones = [rules.attacker, !rules.attacker]
                .map(|colour| (crop.bits(hint.board.stones(colour)) & seen).0);
            let position = (stones, usize::from(hint.mover != rules.attacker));
            if let Some(index) = crop.index(hint.point) {
                *known.entry(position).or_insert(Bits::EMPTY) |= Bits::single(index);
            }
        }
        Hints(known)
    }

    /// Amends the estimate of the pass and `moves`.
    #[inline]
    pub fn apply(&self, state: &State<N>, moves: Bits<N>, estimate: &mut Estimate) {
        if self.0.is_empty() {
            return;
        }
        let Some(hinted) = self.0.get(&position(state)) else {
            return;
        };
        let is_hinted = moves.iter().map(|it| hinted.contains(it));
        for (cost, is_hinted) in
            (estimate.costs.iter_mut()).zip([false].into_iter().chain(is_hinted))
        {
            *cost = if is_hinted { 0 } else { *cost + HEAD_START };
        }
    }
}
