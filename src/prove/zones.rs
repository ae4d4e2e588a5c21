//! Carrying a relevance zone back over a move.
//!
//! A zone must hold enough of each string in it that a move captures the same stones of the zone
//! whatever stands outside.

use super::{ATTACKER, Rules, State, alarms};
use crate::board::Bits;
use crate::search::proof::{ALL_VARIANTS, PASS, Proof, Refutation, Step, Variants};

/// One of `liberties`, for choice one that gives the loser little to try.
#[inline(always)]
fn quiet_liberty<const N: usize>(rules: &Rules<N>, liberties: Bits<N>, empty: Bits<N>) -> Bits<N> {
    let enclosed = liberties - rules.grid.adjacent(empty);
    let choices = [enclosed, liberties & rules.core, liberties - rules.fixed];
    choices
        .into_iter()
        .find(|choice| !choice.is_empty())
        .unwrap_or(liberties)
        .lowest()
}

#[inline]
pub fn winning_proof<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    step: Step,
    after: &Proof<N>,
) -> Proof<N> {
    let (mut zone, mut variants) = (after.zone, state.conditions_before(step, after.variants));
    if step == PASS {
        variants &= state.condition.same_question();
    } else if zone != Bits::ALL {
        zone = zone_before_win(rules, state, Bits::single(step.into()), zone);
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
    rules: &Rules<N>,
    state: &State<N>,
    point: Bits<N>,
    mut zone: Bits<N>,
) -> Bits<N> {
    let grid = &rules.grid;
    let (empty, around) = (
        rules.empty(state) - point,
        grid.adjacent(point) & grid.points,
    );
    let captured = rules.captures(state, point);
    zone |= point;
    if !captured.is_empty() {
        zone |= grid.widened(captured);
        if !captured.has_several() && (around - state.enemy()).is_empty() {
            zone |= around;
        }
    } else if !(around | point).intersects(rules.immortal[state.mover()])
        && !around.intersects(empty & zone)
    {
        let string = grid.flood(point, state.own() - rules.fixed);
        let beside = grid.adjacent(string);
        if beside.intersects((empty & zone) | rules.immortal[state.mover()]) {
            zone |= string;
        } else if around.intersects(empty) {
            zone |= (around & empty).lowest();
        } else {
            zone |= string | quiet_liberty(rules, beside & empty, empty);
        }
    }

    let (survivors, immortal) = (
        state.enemy() - captured - rules.fixed,
        rules.immortal[1 - state.mover()],
    );
    let breathing = grid.flood(
        grid.adjacent((empty & zone) | immortal) & survivors & zone,
        survivors & zone,
    );
    let mut at_risk = (survivors & zone) - breathing;
    if !at_risk.is_empty() {
        at_risk &= grid.flood(point, at_risk | (rules.playable - zone));
    }
    for string in grid.pieces(at_risk, survivors) {
        if string == state.target - captured && state.mover() == ATTACKER {
            // To capture the whole target wins too, so it needs no liberty.
            zone |= grid.joined(string & (at_risk | rules.origin), string);
            continue;
        }
        let beside = grid.adjacent(string);
        zone |= string;
        if !beside.intersects((empty & zone) | immortal) {
            zone |= quiet_liberty(rules, beside & empty, empty);
        }
    }
    zone
}

#[inline]
pub fn refute<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    step: Step,
    after: &Proof<N>,
) -> Refutation<N> {
    let mut variants = state.conditions_before(step, after.variants);
    let is_idle = if step == PASS {
        // Two passes in a row have a meaning that two moves elsewhere lack.
        state.passes == 0 && !(after.step == Some(PASS) && rules.after(state, PASS).passes == 1)
    } else {
        if step == state.ko {
            variants |= ALL_VARIANTS & !state.conditions_with_threat();
        }
        !after.zone.contains(step.into())
            && rules.captures(state, Bits::single(step.into())).is_empty()
    };
    let fails_outside = is_idle.then(|| {
        let (empty, mut zone) = (
            rules.empty(state),
            after.zone | alarms::threats_to_run(rules, state),
        );
        for string in rules
            .grid
            .pieces(after.zone, state.enemy() - state.anchored)
        {
            let liberties = rules.grid.adjacent(string) & empty;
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
    rules: &Rules<N>,
    state: &State<N>,
    mut zone: Bits<N>,
    tried: Bits<N>,
    mut variants: Variants,
) -> Proof<N> {
    let (grid, empty) = (&rules.grid, rules.empty(state));
    if tried.contains(state.ko.into()) && !state.mover_has_threat() {
        variants &= !state.conditions_with_threat();
    }
    zone |= grid.widened(grid.flood(rules.suicides(state, tried), state.own()));

    zone |= alarms::threats_to_run(rules, state);
    let (winners, immortal) = (
        state.enemy() - rules.fixed,
        rules.immortal[1 - state.mover()],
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
                zone |= quiet_liberty(rules, liberties - zone, empty);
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
