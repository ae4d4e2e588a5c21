//! First shapes, in the top left corner or along the top side.

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::aim::Aim;
use super::any;
use super::draft::Draft;
use crate::board::{Bitboard, Board, Colour, Point, Size};
use crate::problem::Theme;

/// The column in which a shape on the side starts.
const SIDE: usize = 9;
/// In steps, from end to end of an eye space.
const LONGEST: usize = 5;
const MOST_LIBERTIES: usize = 3;
const STONES_OF_A_FRIEND: usize = 3;

/// The harder the rank, the more room it has.
pub fn first(aim: &Aim, rng: &mut StdRng) -> Draft {
    let (goal, level) = (*aim.goals.choose(rng).expect("there is one"), aim.level());
    let (board, none) = (Board::new(Size::FULL), Bitboard::EMPTY);
    let blank = Draft {
        board,
        goal,
        area: none,
        core: none,
    };
    let theme = aim.themes.first().copied();
    let draft = match goal.is_life_and_death() {
        true => group(blank, level, rng),
        false => string(blank, level, theme, rng),
    };
    match theme {
        Some(Theme::Squeeze) => with_sacrifice(draft, 1, rng),
        Some(Theme::UnderTheStones) => with_sacrifice(draft, rng.random_range(3..=4), rng),
        _ => draft,
    }
}

/// With so many black stones that White can take, beside a white string that is short of liberties.
/// One of them may be left for Black to play.
fn with_sacrifice(draft: Draft, count: usize, rng: &mut StdRng) -> Draft {
    let all = draft.board.points();
    let mut stones = any(draft.area & draft.core.ringed(), rng);
    (1..count).for_each(|_| stones |= any((stones.adjacent() & draft.area) - stones, rng));
    let sides = (stones.adjacent() & all) - stones;
    let (gap, key) = (
        any(sides, rng),
        any(stones, rng).filter(|_| count == 1 || rng.random()),
    );
    let mut draft = (draft.with(stones, Some(Colour::Black)))
        .with(sides, Some(Colour::White))
        .with(gap | key, None);
    let whites = draft.board.stones(Colour::White);
    let short = any(sides & whites & draft.area, rng).flood(whites);
    let liberties = draft.board.liberties(short) - stones - gap;
    draft = draft.with(liberties - any(liberties, rng), Some(Colour::Black));
    Draft {
        area: draft.area | stones | sides,
        ..draft
    }
}

/// So many points that hang together, drawn to each other and to the edge by the power `pull`.
fn grown(start: Point, count: usize, pull: i32, rng: &mut StdRng) -> Bitboard {
    let mut points = Bitboard::single(start);
    while points.len() < count {
        let is_near = |it: Point| points.iter().all(|own| own.distance(it) <= LONGEST);
        let next = (points.adjacent() & Bitboard::full(Size::FULL)) - points;
        let next = Vec::from_iter(next.filter(is_near));
        let weight = |&it: &Point| {
            let touches = (Bitboard::around(it) & points).len() as f32;
            let line = Size::FULL.line(it) as f32;
            (touches * touches / line).powi(pull)
        };
        match next.choose_weighted(rng, weight) {
            Ok(&point) => points.insert(point),
            Err(_) => break,
        }
    }
    points
}

/// An eye space, the defender's stones round it, and a wall round those. Play may have begun inside.
fn group(blank: Draft, level: f32, rng: &mut StdRng) -> Draft {
    let (all, edge, defender) = (
        blank.board.points(),
        blank.board.near_edge(1),
        blank.defender(),
    );
    let start = Point::new(
        *[0, 0, 0, SIDE, SIDE].choose(rng).expect("there are some"),
        0,
    );
    let room = level * (level / 21.0).min(1.0).sqrt();
    let count = 3.0 + room * rng.random_range(0.18..0.38) + rng.random::<f32>();
    let eye = grown(start, count as usize, 1, rng);
    let sides = (eye.adjacent() & all) - eye;
    let corners = (eye.diagonal() & all) - eye - sides;
    let border = sides | corners.filter(|_| rng.random_bool(0.6));
    let gaps = 0.004 * f64::from(level);
    let stones = border.filter(|it| {
        !rng.random_bool(if edge.contains(it) {
            0.4 + 2.0 * gaps
        } else {
            gaps
        })
    });
    // At its ends the wall may stand off.
    let beside = (border.adjacent() & blank.board.near_edge(2)) - eye - border - edge;
    let slack = beside.filter(|_| rng.random_bool(2.0 * gaps));
    let inside = eye | border | slack | (slack.adjacent() & edge);
    let mut draft = walled(blank.with(stones, Some(defender)), inside, rng);
    for count in 0..(room * rng.random_range(0.05..0.3)) as usize {
        let free = (eye | border) & draft.board.empty();
        draft = draft.with(
            any(free, rng),
            Some(defender.after(usize::from(count % 3 != 2))),
        );
    }
    draft
}

/// With a wall round these points, in the place of whatever stood outside them.
pub fn walled(draft: Draft, inside: Bitboard, rng: &mut StdRng) -> Draft {
    let (all, edge, attacker) = (
        draft.board.points(),
        draft.board.near_edge(1),
        Some(!draft.defender()),
    );
    let ring = (inside.ringed() & all) - inside;
    let mut draft = Draft {
        area: inside | (ring & edge),
        core: inside,
        ..draft
            .with(draft.board.occupied() - inside, None)
            .with(ring - edge, attacker)
    };
    for corner in ring - inside.adjacent() {
        let (around, open) = (
            Bitboard::around(corner),
            draft.with(Bitboard::single(corner), None),
        );
        let stones = open.board.occupied();
        let apart = (around & all) - edge - stones - stones.adjacent() - draft.area;
        if !draft.needs_for_wall(corner) {
            draft = open;
        } else if (around & stones).len() == 2 && !apart.is_empty() && rng.random() {
            // A hanging connection does as well as a solid one.
            draft = open.with(any(apart, rng), attacker);
        }
    }
    draft
}

/// A string that is short of liberties, and a friend that it could reach by one of them.
fn string(blank: Draft, level: f32, theme: Option<Theme>, rng: &mut StdRng) -> Draft {
    let (all, defender) = (blank.board.points(), blank.defender());
    let start = Point::new(
        *[1, 2, 3, SIDE, SIDE].choose(rng).expect("there are some"),
        if theme == Some(Theme::Net) {
            rng.random_range(2..5)
        } else {
            rng.random_range(0..4)
        },
    );
    let core = grown(start, rng.random_range(1..=4), 0, rng);
    let sides = (core.adjacent() & all) - core;
    let (gate, far) = (any(sides, rng), all - core - sides);
    let (mut liberties, mut guards, mut friend) = (gate, sides, gate);
    match theme {
        // A stone that is thrown in at the gate has one liberty, and so has the stone that takes it.
        Some(Theme::Snapback | Theme::Squeeze) => {
            liberties |= any(gate.adjacent() & sides, rng);
            friend = gate.adjacent() & far;
            guards |= (liberties - gate).adjacent() & far;
        }
        // The friend breaks the ladder.
        Some(Theme::Net) => {
            liberties |= any(gate.diagonal() & sides, rng);
            let near = liberties.spread(far, 2);
            friend = any(
                liberties.spread(far, 3) - near - (sides - liberties).ringed(),
                rng,
            );
        }
        _ => {
            let count = 1.0 + level * rng.random_range(0.1..0.35);
            (1..(count as usize).min(MOST_LIBERTIES)).for_each(|_| liberties |= any(sides, rng));
        }
    }
    let (guards, far) = (guards - liberties, far - guards);
    for _ in 0..STONES_OF_A_FRIEND {
        let next = (friend.adjacent() & far) - friend;
        let openness = |&it: &Point| {
            let is_apart = !Bitboard::around(it).intersects(guards);
            Size::FULL.line(it).min(3) + 3 * usize::from(is_apart) + rng.random_range(0..2)
        };
        friend = (friend & far) | Bitboard::from_iter(next.iter().max_by_key(openness));
    }
    let area = (core.ringed() & all).ringed() & all;
    let joints = (guards.adjacent() & far)
        .filter(|it| (Bitboard::around(it) & guards).has_several())
        - friend
        - friend.adjacent()
        - liberties.adjacent();
    let draft = Draft {
        area: area - friend,
        core,
        ..blank
    }
    .with(core | friend, Some(defender));
    draft.with(guards | joints, Some(!defender))
}
