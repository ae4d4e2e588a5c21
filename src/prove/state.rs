//! A position of the search.

use super::ko_condition::{ATTACKER_HAS_THREATS, DEFENDER_HAS_THREATS, KoCondition};
use crate::board::Bits;
use crate::hashing::mix;
use crate::search::proof::{PASS, Step, Variants};

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

#[derive(Clone, Copy, Debug)]
pub struct State<const N: usize> {
    pub stones: [Bits<N>; 2],
    /// The stones that cannot be captured: those outside the region, the attacker's beside the
    /// rim, and whatever is joined to them.
    pub anchored: Bits<N>,
    /// The strings that hold an original target stone that has never been captured.
    pub target: Bits<N>,
    pub condition: KoCondition,
    /// The point where a ko may be retaken, or `PASS`.
    pub ko: Step,
    /// The last move. It steers the estimates and is no part of the position.
    pub last: Step,
    /// 1 after a free pass by the side that endless play would beat, and 2 once the other has
    /// passed too and so ended the game.
    pub passes: u8,
    pub(super) defender_moves: bool,
}

impl<const N: usize> State<N> {
    #[inline(always)]
    pub fn mover(&self) -> usize {
        usize::from(self.defender_moves)
    }

    #[inline(always)]
    pub fn own(&self) -> Bits<N> {
        self.stones[self.mover()]
    }

    #[inline(always)]
    pub fn enemy(&self) -> Bits<N> {
        self.stones[1 - self.mover()]
    }

    /// The side that wins if play goes on for ever.
    #[inline(always)]
    pub fn patient_side(&self) -> usize {
        usize::from(!self.condition.needs_eyes)
    }

    #[inline(always)]
    pub fn mover_has_threat(&self) -> bool {
        if self.defender_moves {
            self.condition.threats > 0
        } else {
            self.condition.threats < 0
        }
    }

    #[inline(always)]
    pub(super) fn key(&self, salt: u64) -> u64 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let small = u64::from(self.condition.may_run) << 12
            | u64::from(self.ko) << 3
            | u64::from(self.passes) << 1
            | u64::from(self.defender_moves);
        let mut key = salt ^ small;
        for i in 0..N {
            let seed = |n: u64| mix(4 * i as u64 + n);
            let stones = fold(self.stones[0].0[i] ^ seed(0), self.stones[1].0[i] ^ seed(1));
            key = key.wrapping_add(stones ^ fold(self.target.0[i] ^ seed(2), seed(3)));
        }
        // Zero marks a key that has not been worked out.
        mix(key).max(1)
    }

    pub(super) fn conditions_with_threat(&self) -> Variants {
        if self.mover() == DEFENDER {
            DEFENDER_HAS_THREATS
        } else {
            ATTACKER_HAS_THREATS
        }
    }

    /// The conditions from which `step` leads to one of `after`.
    #[inline(always)]
    pub(super) fn conditions_before(&self, step: Step, after: Variants) -> Variants {
        if step == PASS && self.passes == 1 && self.condition.threats > 0 {
            self.condition.same_question() & DEFENDER_HAS_THREATS
        } else if step == PASS || step != self.ko {
            after
        } else {
            self.conditions_with_threat()
                & if self.mover() == DEFENDER {
                    after << 1
                } else {
                    after >> 1
                }
        }
    }
}
