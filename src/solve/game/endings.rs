//! The positions that end the game, each with the zone that its verdict rests on.

use super::{ATTACKER, Arena, DEFENDER, State};
use crate::life::{Besieged, EyeRoom, unconditional_life};
use crate::problem::certificate::{LIBERTIES_IN_THE_OPEN, LIBERTIES_TO_ESCAPE};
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
        if let Some(zone) = self.escape(state) {
            return Some(proof(DEFENDER, zone, ALL_VARIANTS));
        }
        let besieged = self.besieged(state);
        let (reach, room) = besieged.room(besieged.safe);
        // The points outside that hold the target in are noted too, as what the proof leans on.
        let wall = || (besieged.safe - self.fixed) | (self.grid.adjacent(reach) & self.fixed);
        let alarms = self.alarms(state, reach);
        // A dead group stays dead while the attacker spends its move on one alarm.
        if alarms.count <= usize::from(state.mover() == ATTACKER)
            && let Some(death) = besieged.death(&(reach, room), &mut |_| {})
            && self.wall_can_spare(state, death.pairs)
        {
            return Some(proof(
                ATTACKER,
                death.zone | alarms.blocks | wall(),
                ALL_VARIANTS,
            ));
        }
        let stones = state.stones[DEFENDER];
        let life = unconditional_life(
            &self.grid,
            stones,
            stones & state.anchored,
            besieged.empty,
            room.inner,
            state.target,
        );
        if let Some(zone) = life {
            return Some(proof(DEFENDER, zone, ALL_VARIANTS));
        }
        let target_string = || self.grid.flood(state.target.lowest(), state.target);
        if let Some(zone) = alarms.break_out.filter(|_| state.mover() == DEFENDER) {
            let zone = zone | target_string() | self.break_out;
            return Some(proof(DEFENDER, zone, ALL_VARIANTS));
        }
        (state.passes == 2).then(|| {
            let variants = state.level.same_question() & !DEFENDER_HAS_THREATS;
            let zone = match state.patient_side() {
                DEFENDER => target_string(),
                _ => self.lack_of_life(state, &room) | wall(),
            };
            proof(state.patient_side(), zone, variants)
        })
    }

    #[inline(always)]
    pub(super) fn besieged(&self, state: &State<N>) -> Besieged<'_, N> {
        Besieged {
            grid: &self.grid,
            attackers: state.stones[ATTACKER],
            defenders: state.stones[DEFENDER],
            empty: self.empty(state),
            target: state.target,
            safe: self.anchors(state, ATTACKER),
            mainland: self.mainland,
            friends: self.immortal[DEFENDER],
        }
    }

    /// A target string that has joined a safe friend, or has got out into the open.
    #[inline(always)]
    pub fn escape(&self, state: &State<N>) -> Option<Bits<N>> {
        let (grid, empty) = (&self.grid, self.empty(state));
        if let Some(joined) = grid.pieces(state.anchored, state.target).next() {
            return Some(joined);
        }
        let open = grid.adjacent(state.target) & self.open_board & empty;
        if !open.has_several() {
            return None;
        }
        let mut strings = grid.pieces(grid.adjacent(open), state.target);
        strings.find_map(|string| {
            let liberties = grid.adjacent(string) & empty;
            let mut needed = liberties & open;
            if needed.len() < LIBERTIES_IN_THE_OPEN || liberties.len() < LIBERTIES_TO_ESCAPE {
                return None;
            }
            while needed.len() < LIBERTIES_TO_ESCAPE {
                needed |= (liberties - needed).lowest();
            }
            Some(string | needed)
        })
    }

    /// The pairs of points, of which the attacker gets one each, that a static death rests on.
    pub fn pairs_of_death(&self, state: &State<N>) -> Vec<Bits<N>> {
        let (besieged, mut pairs) = (self.besieged(state), Vec::new());
        besieged.death(&besieged.room(besieged.safe), &mut |pair| pairs.push(pair));
        pairs
    }

    /// What keeps the defender from having eyes when both sides have passed.
    fn lack_of_life(&self, state: &State<N>, room: &EyeRoom<N>) -> Bits<N> {
        let near = self.grid.widened(room.inner) | state.target;
        self.grid
            .widened(self.grid.flood(near, state.stones[DEFENDER]))
    }
}
