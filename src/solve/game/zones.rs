//! Carrying a relevance zone back over a move.
//!
//! A zone must hold enough of each string in it that a move captures the same stones of the zone
//! whatever stands outside.

use super::{Arena, DEFENDER, State};
use crate::search::Bits;
use crate::search::proof::{ALL_VARIANTS, PASS, Proof, Refutation, Step, Variants};
use crate::solve::level::{ATTACKER_HAS_THREATS, DEFENDER_HAS_THREATS};

impl<const N: usize> State<N> {
    fn levels_with_threat(&self) -> Variants {
        if self.mover() == DEFENDER {
            DEFENDER_HAS_THREATS
        } else {
            ATTACKER_HAS_THREATS
        }
    }

    /// The levels from which `step` leads to one of `after`.
    #[inline(always)]
    fn levels_before(&self, step: Step, after: Variants) -> Variants {
        if step == PASS && self.passes == 1 && self.level.threats > 0 {
            self.level.same_question() & DEFENDER_HAS_THREATS
        } else if step == PASS || step != self.ko {
            after
        } else {
            self.levels_with_threat()
                & if self.mover() == DEFENDER {
                    after << 1
                } else {
                    after >> 1
                }
        }
    }
}

impl<const N: usize> Arena<'_, N> {
    /// One of `liberties`, for choice one that gives the loser little to try.
    #[inline(always)]
    fn quiet_liberty(&self, liberties: Bits<N>, empty: Bits<N>) -> Bits<N> {
        let enclosed = liberties - self.grid.adjacent(empty);
        let choices = [enclosed, liberties & self.core, liberties - self.fixed];
        choices
            .into_iter()
            .find(|choice| !choice.is_empty())
            .unwrap_or(liberties)
            .lowest()
    }

    #[inline]
    pub(super) fn winning_proof(&self, state: &State<N>, step: Step, after: &Proof<N>) -> Proof<N> {
        let (mut zone, mut variants) = (after.zone, state.levels_before(step, after.variants));
        if step == PASS {
            variants &= state.level.same_question();
        } else if zone != Bits::ALL {
            zone = self.zone_before_win(state, Bits::single(step.into()), zone);
        }
        Proof {
            mover_wins: true,
            step: Some(step),
            zone,
            variants,
            size: after.size + 1.0,
        }
    }

    #[inline(always)]
    fn zone_before_win(&self, state: &State<N>, point: Bits<N>, mut zone: Bits<N>) -> Bits<N> {
        let grid = &self.grid;
        let (empty, around) = (
            self.empty(state) - point,
            grid.adjacent(point) & grid.points,
        );
        let captured = self.captures(state, point);
        zone |= point;
        if !captured.is_empty() {
            zone |= grid.widened(captured);
            if !captured.has_several() && (around - state.enemy()).is_empty() {
                zone |= around;
            }
        } else if !(around | point).intersects(self.immortal[state.mover()])
            && !around.intersects(empty & zone)
        {
            let string = grid.flood(point, state.own() - self.fixed);
            let beside = grid.adjacent(string);
            if beside.intersects((empty & zone) | self.immortal[state.mover()]) {
                zone |= string;
            } else if around.intersects(empty) {
                zone |= (around & empty).lowest();
            } else {
                zone |= string | self.quiet_liberty(beside & empty, empty);
            }
        }

        let (survivors, immortal) = (
            state.enemy() - captured - self.fixed,
            self.immortal[1 - state.mover()],
        );
        let breathing = grid.flood(
            grid.adjacent((empty & zone) | immortal) & survivors & zone,
            survivors & zone,
        );
        for string in grid.pieces(zone - breathing, survivors) {
            let beside = grid.adjacent(string);
            zone |= string;
            if !beside.intersects((empty & zone) | immortal) {
                zone |= self.quiet_liberty(beside & empty, empty);
            }
        }
        zone
    }

    #[inline]
    pub(super) fn refute(&self, state: &State<N>, step: Step, after: &Proof<N>) -> Refutation<N> {
        let mut variants = state.levels_before(step, after.variants);
        let is_idle = if step == PASS {
            // Two passes in a row have a meaning that two moves elsewhere lack.
            state.passes == 0 && !(after.step == Some(PASS) && self.after(state, PASS).passes == 1)
        } else {
            if step == state.ko {
                variants |= ALL_VARIANTS & !state.levels_with_threat();
            }
            !after.zone.contains(step.into())
                && self.captures(state, Bits::single(step.into())).is_empty()
        };
        let fails_outside = is_idle.then(|| {
            let (empty, mut zone) = (self.empty(state), after.zone | self.threats_to_run(state));
            for string in self.grid.pieces(after.zone, state.enemy() - state.anchored) {
                let liberties = self.grid.adjacent(string) & empty;
                if !liberties.has_several() {
                    zone |= liberties;
                }
            }
            zone
        });
        Refutation {
            step,
            zone: after.zone,
            variants,
            size: after.size,
            fails_outside,
        }
    }

    #[inline]
    pub(super) fn losing_proof(
        &self,
        state: &State<N>,
        mut zone: Bits<N>,
        tried: Bits<N>,
        mut variants: Variants,
    ) -> Proof<N> {
        let (grid, empty) = (&self.grid, self.empty(state));
        if tried.contains(state.ko.into()) && !state.mover_has_threat() {
            variants &= !state.levels_with_threat();
        }
        zone |= grid.widened(grid.flood(self.suicides(state, tried), state.own()));

        zone |= self.threats_to_run(state);
        let (winners, immortal) = (state.enemy() - self.fixed, self.immortal[1 - state.mover()]);
        let mut done = Bits::EMPTY;
        while let Some(string) = grid.pieces(zone - done, winners).next() {
            done |= string;
            zone |= string;
            let beside = grid.adjacent(string) & grid.points;
            let liberties = beside & empty;
            if beside.intersects(immortal) {
                continue;
            }
            if liberties.has_several() {
                while !(liberties & zone).has_several() {
                    zone |= self.quiet_liberty(liberties - zone, empty);
                }
            } else {
                // Whether taking a lone stone starts a ko depends on the liberty's neighbours.
                zone |= if string.has_several() {
                    beside
                } else {
                    beside | grid.widened(liberties)
                };
            }
        }
        Proof {
            mover_wins: false,
            step: None,
            zone,
            variants,
            size: 1.0,
        }
    }
}
