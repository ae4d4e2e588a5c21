//! What one search learns about its own problem: which moves have won in which surroundings.
//!
//! The same answer to the same local move leads to the same positions, which are proven already.

use super::{Rules, State};
use crate::board::Bits;
use crate::search::proof::{PASS, Step};

const SLOTS: usize = 1 << 14;
const RATE: f32 = 0.1;
/// A smaller error in a move's chance is not worth a correction.
const SLIGHT: f32 = 0.02;

/// Corrections to the network's logits, by hashes of a move and its surroundings.
pub struct HistoryTable(Box<[f32; SLOTS]>);

impl HistoryTable {
    pub fn new() -> HistoryTable {
        HistoryTable(vec![0.0; SLOTS].try_into().expect("it has that length"))
    }

    #[inline(always)]
    pub fn bias<const N: usize>(&self, rules: &Rules<N>, state: &State<N>, point: usize) -> f32 {
        clues(rules, state, point)
            .iter()
            .map(|&slot| self.0[slot])
            .sum()
    }

    /// A step of gradient descent towards the move that `won`, from each move's weight.
    pub fn reinforce<const N: usize>(
        &mut self,
        rules: &Rules<N>,
        state: &State<N>,
        won: Step,
        weights: impl Iterator<Item = (Step, f32)> + Clone,
    ) {
        let total: f32 = weights.clone().map(|(_, weight)| weight).sum();
        for (step, weight) in weights {
            let error = f32::from(step == won) - weight / total;
            if error.abs() > SLIGHT && step != PASS {
                for slot in clues(rules, state, step.into()) {
                    self.0[slot] += RATE * error;
                }
            }
        }
    }
}

/// The slots of a move alone, after the last move, and among the stones near it and further off.
#[inline(always)]
fn clues<const N: usize>(rules: &Rules<N>, state: &State<N>, point: usize) -> [usize; 4] {
    const ODD: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xD6E8_FEB8_6659_FD93];
    let stones_on = |area: Bits<N>| {
        (0..N).fold(0_u64, |hash, i| {
            let word = |side: usize| state.stones[side].0[i] & area.0[i];
            (hash ^ word(0) ^ word(1).wrapping_mul(ODD[0]).rotate_left(29))
                .wrapping_mul(ODD[0])
                .rotate_left(31)
        })
    };
    let [near, far] = rules.surroundings[point];
    let hashes = [0, state.last.into(), stones_on(near), stones_on(far)];
    std::array::from_fn(|kind| {
        let own = (((2 * point + state.mover()) << 2 | kind) as u64).wrapping_mul(ODD[1]);
        ((hashes[kind] ^ own).wrapping_mul(ODD[0]) >> (64 - SLOTS.ilog2())) as usize
    })
}
