//! The positions that end the game, each with the zone that its verdict rests on.

use super::{ATTACKER, Arena, DEFENDER, State};
use crate::life::{EyeRoom, unconditional_life};
use crate::search::Bits;
use crate::search::proof::{ALL_VARIANTS, Proof};
use crate::solve::level::DEFENDER_HAS_THREATS;

impl<const N: usize> Arena<'_, N> {
    #[inline]
    pub fn ending(&self, state: &State<N>) -> Option<Proof<N>> {
        let proof = |winner: usize, zone, variants| Proof {
            mover_wins: winner == state.mover(),
            step: None,
            zone,
            variants,
            size: 1.0,
        };
        let safe = state.stones[ATTACKER] & state.anchored;
        let reach = self.grid.flood(state.target, self.grid.points - safe);
        if let Some(zone) = self.escape(state) {
            return Some(proof(DEFENDER, zone, ALL_VARIANTS));
        }
        let room = EyeRoom::new(&self.grid, safe, self.eye_space & reach);
        if let Some(zone) = self.death(state, reach, &room) {
            return Some(proof(ATTACKER, zone | (safe - self.fixed), ALL_VARIANTS));
        }
        let stones = state.stones[DEFENDER];
        let life = unconditional_life(
            &self.grid,
            stones,
            stones & state.anchored,
            self.empty(state),
            room.inner,
            state.target,
        );
        if let Some(zone) = life {
            return Some(proof(DEFENDER, zone, ALL_VARIANTS));
        }
        (state.passes == 2).then(|| {
            let variants = state.level.same_question() & !DEFENDER_HAS_THREATS;
            proof(
                state.patient_side(),
                self.standstill(state, &room) | (safe - self.fixed),
                variants,
            )
        })
    }

    /// A target string that has joined a safe friend or reached an exit.
    #[inline(always)]
    fn escape(&self, state: &State<N>) -> Option<Bits<N>> {
        self.grid
            .pieces(state.anchored | self.exits, state.target)
            .next()
    }

    /// The target is gone, or is shut in without room for two eyes.
    #[inline(always)]
    fn death(&self, state: &State<N>, reach: Bits<N>, room: &EyeRoom<N>) -> Option<Bits<N>> {
        let (grid, [attackers, defenders], empty) = (&self.grid, state.stones, self.empty(state));
        let safe = attackers & state.anchored;
        let plain = (!grid.has_two_apart(room.sound))
            .then(|| self.enclosure(state, reach))
            .flatten();
        if plain.is_some() {
            return plain;
        }
        let (linked, mut zone) = grid.linked(safe, (attackers - safe) & reach, empty & reach);
        let (mut reach, mut room) = (reach, *room);
        if linked != safe {
            reach = grid.flood(state.target, reach - linked);
            room = EyeRoom::new(grid, linked, self.eye_space & reach);
        }
        let mut eyes = room.possible_eyes(grid, defenders);
        if grid.has_two_apart(eyes) {
            if eyes.intersects(defenders) {
                return None;
            }
            eyes = room.unspoilable(grid, eyes, empty & reach, &mut zone);
        }
        if grid.has_two_apart(eyes) {
            zone |= room.killed_eye(grid, eyes, attackers - linked, defenders, zone)?;
        }
        Some(zone | (linked - safe) | (room.inner & defenders) | self.enclosure(state, reach)?)
    }

    /// If the target can reach no friend and is not running, the points that hold it in.
    #[inline(always)]
    fn enclosure(&self, state: &State<N>, reach: Bits<N>) -> Option<Bits<N>> {
        if reach.intersects(self.fixed) {
            return None;
        }
        let outside = self.grid.flood(self.exits & reach, reach - state.target);
        let ways_out = outside & self.grid.adjacent(state.target);
        (!ways_out.intersects(self.open_ground)).then_some(ways_out)
    }

    /// What keeps the defender from losing, or from having eyes, when both sides have passed.
    fn standstill(&self, state: &State<N>, room: &EyeRoom<N>) -> Bits<N> {
        if state.patient_side() == DEFENDER {
            return self.grid.flood(state.target.lowest(), state.target);
        }
        let near = self.grid.widened(room.inner) | state.target;
        self.grid
            .widened(self.grid.flood(near, state.stones[DEFENDER]))
    }
}
