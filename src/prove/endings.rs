//! The positions that end the game, each with the zone that its verdict rests on.

use super::ko_condition::DEFENDER_HAS_THREATS;
use super::{ATTACKER, DEFENDER, Rules, State, alarms};
use crate::board::Bits;
use crate::life::{Death, EyeRoom, unconditional_life};
use crate::problem::Objective;
use crate::problem::certificate::{LIBERTIES_IN_THE_OPEN, LIBERTIES_TO_ESCAPE};
use crate::search::proof::{ALL_VARIANTS, Proof};

#[inline(always)]
pub fn ending<const N: usize>(rules: &Rules<N>, state: &State<N>) -> Option<Proof<N>> {
    let proof = |winner, zone, variants| Proof::of_ending(winner == state.mover(), zone, variants);
    let needs_all = rules.objective == Objective::AllStones;
    if !needs_all && let Some(zone) = escape(rules, state) {
        return Some(proof(DEFENDER, zone, ALL_VARIANTS));
    }
    let besieged = rules.besieged(state);
    let (reach, room) = besieged.room(besieged.safe);
    // The points outside that hold the target in are noted too, as what the proof leans on.
    let wall = || (besieged.safe - rules.fixed) | (rules.grid.adjacent(reach) & rules.fixed);
    let alarms = alarms::alarms(rules, state, reach);
    // A dead group stays dead while the attacker spends its move on one alarm.
    if alarms.count <= usize::from(state.mover() == ATTACKER)
        && let Some(death) = besieged.death(&(reach, room), &mut |_| {})
        && alarms::wall_can_spare(rules, state, death.pairs)
        && !alarms::is_loosely_held(rules, state)
    {
        let zone = without_limbs(rules, state, &death, room.sound) | alarms.zone | wall();
        return Some(proof(ATTACKER, zone, ALL_VARIANTS));
    }
    let life = match needs_all {
        true => life_of_all(rules, state, room.inner),
        false => two_eyes(rules, state, room.inner),
    };
    if let Some(zone) = life {
        return Some(proof(DEFENDER, zone, ALL_VARIANTS));
    }
    let target_string = || match needs_all {
        true => state.target,
        false => rules.grid.flood(state.target.lowest(), state.target),
    };
    if let Some(zone) = alarms.break_out.filter(|_| state.mover() == DEFENDER) {
        // An atari would leave the defender no time.
        let liberties =
            Some(rules.grid.adjacent(state.target) & besieged.empty).filter(|it| it.len() <= 2);
        let zone = zone | target_string() | liberties.unwrap_or_default() | rules.break_out;
        return Some(proof(DEFENDER, zone, ALL_VARIANTS));
    }
    (state.passes == 2).then(|| {
        let variants = state.condition.same_question() & !DEFENDER_HAS_THREATS;
        let zone = match state.patient_side() {
            DEFENDER => target_string(),
            _ => lack_of_life(rules, state, &room) | wall(),
        };
        proof(state.patient_side(), zone, variants)
    })
}

#[inline(always)]
fn two_eyes<const N: usize>(rules: &Rules<N>, state: &State<N>, room: Bits<N>) -> Option<Bits<N>> {
    let (stones, empty) = (state.stones[DEFENDER], rules.empty(state));
    unconditional_life(
        &rules.grid,
        stones,
        stones & state.anchored,
        empty,
        room,
        state.target,
    )
}

/// The zone in which each string of the target has escaped or has two eyes.
#[inline(never)]
fn life_of_all<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    room: Bits<N>,
) -> Option<Bits<N>> {
    let mut zone = Some(state.target).filter(|it| !it.is_empty())?;
    for target in rules.grid.pieces(state.target, state.target) {
        let alone = State { target, ..*state };
        zone |= escape(rules, &alone).or_else(|| two_eyes(rules, &alone, room))?;
    }
    Some(zone)
}

/// The zone of a death. Of a target that is one string, it needs only what lies on and round `eyes`.
#[inline(always)]
fn without_limbs<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    death: &Death<N>,
    eyes: Bits<N>,
) -> Bits<N> {
    let (grid, target) = (&rules.grid, state.target);
    if !(target - death.zone).is_empty() || grid.flood(target.lowest(), target) != target {
        return death.zone;
    }
    let rest = death.zone - target;
    let needed = rules.origin | eyes | grid.adjacent(rest - death.pairs);
    rest | grid.joined(needed & target, target)
}

/// A target string that has joined a safe friend, or has got out into the open.
#[inline(always)]
pub fn escape<const N: usize>(rules: &Rules<N>, state: &State<N>) -> Option<Bits<N>> {
    let (grid, empty) = (&rules.grid, rules.empty(state));
    if let Some(joined) = grid.pieces(state.anchored, state.target).next() {
        return Some(joined);
    }
    let open = grid.adjacent(state.target) & rules.open_board & empty;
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
pub fn pairs_of_death<const N: usize>(rules: &Rules<N>, state: &State<N>) -> Vec<Bits<N>> {
    let (besieged, mut pairs) = (rules.besieged(state), Vec::new());
    besieged.death(&besieged.room(besieged.safe), &mut |pair| pairs.push(pair));
    pairs
}

/// What keeps the defender from having eyes when both sides have passed.
fn lack_of_life<const N: usize>(rules: &Rules<N>, state: &State<N>, room: &EyeRoom<N>) -> Bits<N> {
    let near = rules.grid.widened(room.inner) | state.target;
    rules
        .grid
        .widened(rules.grid.flood(near, state.stones[DEFENDER]))
}
