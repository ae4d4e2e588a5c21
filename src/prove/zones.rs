//! Carrying a relevance zone back over a move.
//!
//! A zone must hold enough of each string in it that a move captures the same stones of the zone
//! whatever stands outside.

use super::{ATTACKER, Arena, State, alarms};
use crate::board::Bits;
use crate::search::proof::{ALL_VARIANTS, PASS, Proof, Refutation, Step, Variants};

/// One of `liberties`, for choice one that gives the loser little to try.
#[inline(always)]
fn quiet_liberty<const N: usize>(arena: &Arena<N>, liberties: Bits<N>, empty: Bits<N>) -> Bits<N> {
    let enclosed = liberties - arena.grid.adjacent(empty);
    let choices = [enclosed, liberties & arena.core, liberties - arena.fixed];
    choices
        .into_iter()
        .find(|choice| !choice.is_empty())
        .unwrap_or(liberties)
        .lowest()
}

#[inline]
pub fn winning_proof<const N: usize>(
    arena: &Arena<N>,
    state: &State<N>,
    step: Step,
    after: &Proof<N>,
) -> Proof<N> {
    let (mut zone, mut variants) = (after.zone, state.levels_before(step, after.variants));
    if step == PASS {
        variants &= state.level.same_question();
    } else if zone != Bits::ALL {
        zone = zone_before_win(arena, state, Bits::single(step.into()), zone);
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
fn zone_before_win<const N: usize>(
    arena: &Arena<N>,
    state: &State<N>,
    point: Bits<N>,
    mut zone: Bits<N>,
) -> Bits<N> {
    let grid = &arena.grid;
    let (empty, around) = (
        arena.empty(state) - point,
        grid.adjacent(point) & grid.points,
    );
    let captured = arena.captures(state, point);
    zone |= point;
    if !captured.is_empty() {
        zone |= grid.widened(captured);
        if !captured.has_several() && (around - state.enemy()).is_empty() {
            zone |= around;
        }
    } else if !(around | point).intersects(arena.immortal[state.mover()])
        && !around.intersects(empty & zone)
    {
        let string = grid.flood(point, state.own() - arena.fixed);
        let beside = grid.adjacent(string);
        if beside.intersects((empty & zone) | arena.immortal[state.mover()]) {
            zone |= string;
        } else if around.intersects(empty) {
            zone |= (around & empty).lowest();
        } else {
            zone |= string | quiet_liberty(arena, beside & empty, empty);
        }
    }

    let (survivors, immortal) = (
        state.enemy() - captured - arena.fixed,
        arena.immortal[1 - state.mover()],
    );
    let breathing = grid.flood(
        grid.adjacent((empty & zone) | immortal) & survivors & zone,
        survivors & zone,
    );
    let mut at_risk = (survivors & zone) - breathing;
    if !at_risk.is_empty() {
        at_risk &= grid.flood(point, at_risk | (arena.playable - zone));
    }
    for string in grid.pieces(at_risk, survivors) {
        if string == state.target - captured && state.mover() == ATTACKER {
            // To capture the whole target wins too, so it needs no liberty.
            zone |= grid.joined(string & (at_risk | arena.origin), string);
            continue;
        }
        let beside = grid.adjacent(string);
        zone |= string;
        if !beside.intersects((empty & zone) | immortal) {
            zone |= quiet_liberty(arena, beside & empty, empty);
        }
    }
    zone
}

#[inline]
pub fn refute<const N: usize>(
    arena: &Arena<N>,
    state: &State<N>,
    step: Step,
    after: &Proof<N>,
) -> Refutation<N> {
    let mut variants = state.levels_before(step, after.variants);
    let is_idle = if step == PASS {
        // Two passes in a row have a meaning that two moves elsewhere lack.
        state.passes == 0 && !(after.step == Some(PASS) && arena.after(state, PASS).passes == 1)
    } else {
        if step == state.ko {
            variants |= ALL_VARIANTS & !state.levels_with_threat();
        }
        !after.zone.contains(step.into())
            && arena.captures(state, Bits::single(step.into())).is_empty()
    };
    let fails_outside = is_idle.then(|| {
        let (empty, mut zone) = (
            arena.empty(state),
            after.zone | alarms::threats_to_run(arena, state),
        );
        for string in arena
            .grid
            .pieces(after.zone, state.enemy() - state.anchored)
        {
            let liberties = arena.grid.adjacent(string) & empty;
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
pub fn losing_proof<const N: usize>(
    arena: &Arena<N>,
    state: &State<N>,
    mut zone: Bits<N>,
    tried: Bits<N>,
    mut variants: Variants,
) -> Proof<N> {
    let (grid, empty) = (&arena.grid, arena.empty(state));
    if tried.contains(state.ko.into()) && !state.mover_has_threat() {
        variants &= !state.levels_with_threat();
    }
    zone |= grid.widened(grid.flood(arena.suicides(state, tried), state.own()));

    zone |= alarms::threats_to_run(arena, state);
    let (winners, immortal) = (
        state.enemy() - arena.fixed,
        arena.immortal[1 - state.mover()],
    );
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
                zone |= quiet_liberty(arena, liberties - zone, empty);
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
    Proof::of_ending(false, zone, variants)
}
