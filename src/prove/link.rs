//! The ways from the target to its friend, as the network sees them in a question of connection.

use super::{ATTACKER, DEFENDER, Rules, State};
use crate::board::Bits;

const LAYERS: usize = 8;

pub struct Ways<const N: usize> {
    /// How many moves in a row would join the two.
    pub length: usize,
    /// The points on the shortest ways, and on those that are at most one move longer.
    pub shortest: Bits<N>,
    pub longer: Bits<N>,
}

/// The points that no move of the defender's, one move and so on could join to `from`. To pass through
/// a loose stone takes two more.
#[inline(always)]
fn layers<const N: usize>(rules: &Rules<N>, state: &State<N>, from: Bits<N>) -> [Bits<N>; LAYERS] {
    let (grid, free) = (&rules.grid, rules.empty(state) - rules.fixed);
    let (loose, mut layers) = (state.stones[ATTACKER] - state.anchored, [from; LAYERS]);
    for moves in 1..LAYERS {
        let taken =
            (moves.checked_sub(3)).map_or(Bits::EMPTY, |it| grid.adjacent(layers[it]) & loose);
        let reached = layers[moves - 1] | (grid.adjacent(layers[moves - 1]) & free) | taken;
        layers[moves] = grid.flood(reached, state.stones[DEFENDER]);
    }
    layers
}

#[inline(never)]
pub fn ways<const N: usize>(rules: &Rules<N>, state: &State<N>) -> Ways<N> {
    let friend = rules.anchors(state, DEFENDER);
    let [out, back] = [state.target, friend].map(|it| layers(rules, state, it));
    let length = out.iter().take_while(|it| !it.intersects(friend)).count();
    let within = |length: usize| {
        let meeting = |moves: usize| Some(*out.get(moves)? & *back.get(length + 1 - moves)?);
        Bits::union((1..=length).filter_map(meeting))
    };
    Ways {
        length,
        shortest: within(length),
        longer: within(length + 1),
    }
}
