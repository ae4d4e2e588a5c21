//! Moves that a book gives, which the search tries first. They only order its moves.

use super::state::State;
use crate::board::Bits;
use crate::hashing::FastMap;
use crate::search::proof::{Estimate, Step};

/// The cost that is added to the other moves of a position with a hint.
const HEAD_START: u8 = 16;

pub struct Hints<const N: usize>(FastMap<Position<N>, Bits<N>>);

/// The stones, and the side to move.
type Position<const N: usize> = ([[u64; N]; 2], usize);

fn position<const N: usize>(state: &State<N>) -> Position<N> {
    (state.stones.map(|it| it.0), state.mover())
}

impl<const N: usize> Hints<N> {
    pub fn new() -> Self {
        Hints(FastMap::default())
    }

    pub fn add(&mut self, state: &State<N>, step: Step) {
        let known = self.0.entry(position(state)).or_insert(Bits::EMPTY);
        *known |= Bits::single(step.into());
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
