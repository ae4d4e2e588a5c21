//! The endings that the defender wins.

use super::points::Points;
use super::rules::{Rules, Stones};
use crate::problem::Objective;
use crate::problem::certificate::{LIBERTIES_IN_THE_OPEN, LIBERTIES_TO_ESCAPE};

/// Whether the defender has reached its objective.
pub fn is_saved(rules: &Rules, stones: &Stones) -> bool {
    let lives = |target| {
        let stones = Stones { target, ..*stones };
        has_escaped(rules, &stones) || is_alive(rules, &stones)
    };
    match rules.objective {
        Objective::AllStones if !stones.target.is_empty() => {
            stones.target.connected_parts().all(lives)
        }
        _ => lives(stones.target),
    }
}

pub fn has_escaped(rules: &Rules, stones: &Stones) -> bool {
    let strings = stones.target.spread(stones.defenders);
    let is_in_the_open = |string: Points| {
        let liberties = string.neighbours() & stones.empty;
        liberties.len() >= LIBERTIES_TO_ESCAPE
            && (liberties & rules.open_board).len() >= LIBERTIES_IN_THE_OPEN
    };
    strings.meets(rules.friends | rules.exits) || strings.connected_parts().any(is_in_the_open)
}

/// Whether the target passes Benson's test on the eyes that are known with all their surroundings.
pub fn is_alive(rules: &Rules, stones: &Stones) -> bool {
    let known_room = rules.eye_space - stones.unknown(rules);
    living(
        rules.board,
        stones.defenders,
        stones.empty,
        known_room,
        rules.friends,
    )
    .meets(stones.target)
}

/// Benson's test: those of `stones` that live by eyes within `room`, or by being `anchored`.
pub fn living(
    board: Points,
    stones: Points,
    empty: Points,
    room: Points,
    anchored: Points,
) -> Points {
    let hollows = (board - stones).connected_parts();
    let mut eyes: Vec<Points> = hollows.filter(|eye| eye.is_within(room)).collect();
    let mut living = stones;
    loop {
        let is_weak = |string: &Points| {
            let beside = string.neighbours();
            let serves = |eye: &&Points| eye.meets(beside) && (**eye & empty).is_within(beside);
            !string.meets(anchored) && eyes.iter().filter(serves).count() < 2
        };
        let Some(weak) = living.connected_parts().find(is_weak) else {
            return living;
        };
        living = living - weak;
        eyes.retain(|eye| !eye.meets(weak.neighbours()));
    }
}

/// Whether the target is sure to have neither escaped nor made unconditional life.
pub fn lacks_life(rules: &Rules, stones: &Stones) -> bool {
    let safe = rules.safe(stones);
    let reach = stones.target.spread(rules.board - safe);
    let room = (rules.eye_space & reach) - safe.neighbours();
    let near = room.with_neighbours() | stones.target;
    let relevant = near | near.spread(stones.defenders).neighbours();
    !relevant.meets(stones.unknown(rules)) && !is_saved(rules, stones)
}
