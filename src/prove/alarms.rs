//! The test of an attacker's proof, in each of its positions: the target must not be running, and
//! no string that is taken to be safe may be short of liberties.
//!
//! A move that raises one alarm and does nothing else is answered on the spot, so the defender
//! need only try the moves that the proof rests on anyhow, and those that raise two.

use super::{ATTACKER, DEFENDER, Rules, State};
use crate::board::Bits;

/// What the attacker must answer before a lack of eyes ends the game.
pub struct Alarms<const N: usize> {
    pub count: usize,
    /// Where they are answered.
    pub answers: Bits<N>,
    /// What the defender would break out by, given the move.
    pub break_out: Option<Bits<N>>,
    /// What keeps other alarms silent: the attacker's loose stones that bar the way to an exit, and
    /// the liberties that a watched string has gained by growing.
    pub zone: Bits<N>,
}

/// A string that is safe only while it has liberties enough.
pub struct Watched<const N: usize> {
    pub stones: Bits<N>,
    pub liberties: Bits<N>,
    pub needed: usize,
}

/// The anchored strings with a stone on `near` that are not joined to a sound wall.
#[inline(always)]
pub fn watched<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    near: Bits<N>,
) -> impl Iterator<Item = Watched<N>> {
    let (anchored, empty) = (state.stones[ATTACKER] & state.anchored, rules.empty(state));
    let (on_rim, wall) = (anchored & rules.rim, (anchored & rules.fixed) - rules.rim);
    let sound = (rules.grid).flood(
        (wall - rules.brittle[0]) | (on_rim & rules.mending),
        anchored,
    );
    rules
        .grid
        .pieces(near, anchored - sound)
        .filter_map(move |stones| {
            let brittleness = rules
                .brittle
                .iter()
                .filter(|it| it.intersects(stones))
                .count();
            let exposed = stones & rules.exposed;
            // A string that had to be put in play is not saved by two liberties.
            let was_weak = stones.intersects(rules.start[ATTACKER] - rules.fixed);
            let is_pressed = lids(rules, stones, empty).intersects(state.stones[DEFENDER]);
            let exposure = usize::from(was_weak || is_pressed || !exposed.is_empty())
                + usize::from(exposed.intersects(rules.helped));
            // What a stone on the rim breathes on is out of sight.
            (brittleness > 0 || exposure > 0 || !stones.intersects(on_rim)).then(|| Watched {
                stones,
                liberties: rules.grid.adjacent(stones) & empty,
                needed: 1 + brittleness.max(1 + exposure),
            })
        })
}

/// The points above a string on the first line from which the defender could run it down over the rim.
#[inline(always)]
fn lids<const N: usize>(rules: &Rules<N>, string: Bits<N>, empty: Bits<N>) -> Bits<N> {
    match (string - rules.first_line).is_empty() {
        true => {
            rules.grid.adjacent(string)
                & (rules.grid.adjacent(rules.crawling & empty) - rules.first_line)
        }
        false => Bits::EMPTY,
    }
}

/// Whether the watched strings keep their liberties when the points of `pairs` are filled.
#[inline(always)]
pub fn wall_can_spare<const N: usize>(rules: &Rules<N>, state: &State<N>, pairs: Bits<N>) -> bool {
    !state.condition.may_run
        || pairs.is_empty()
        || (watched(rules, state, rules.grid.adjacent(pairs)))
            .all(|string| (string.liberties - pairs).len() >= string.needed)
}

/// Whether three steps over empty points take the target into the centre. One move can then raise
/// two alarms, so a loose net must be played out.
#[inline(always)]
pub fn is_loosely_held<const N: usize>(rules: &Rules<N>, state: &State<N>) -> bool {
    let step = |points: Bits<N>| rules.grid.widened(points) & rules.empty(state);
    state.condition.may_run
        && !rules.centre.is_empty()
        && step(step(step(state.target))).intersects(rules.centre)
}

/// What brings an alarm nearer: the brittle strings that are not yet mended, and the defender's
/// stones beside them or near an exit.
#[inline(always)]
pub fn trouble<const N: usize>(rules: &Rules<N>, state: &State<N>) -> Bits<N> {
    let grid = &rules.grid;
    if !state.condition.may_run || (rules.exits | rules.brittle[0]).is_empty() {
        return Bits::EMPTY;
    }
    let reach = grid.flood(state.target, grid.points - rules.anchors(state, ATTACKER));
    let brittle = unmended(rules, state, grid.adjacent(reach));
    let sensitive =
        (grid.widened(grid.widened(rules.exits & reach)) & reach) | grid.adjacent(brittle);
    brittle | (sensitive & state.stones[DEFENDER])
}

/// The [`trouble`] that an attacker's proof with this `zone` has faced, or need not fear. A stone that
/// mends the wall from the rim is in no zone, so a proof that had one must not serve without it.
#[inline(always)]
pub fn tolerated<const N: usize>(rules: &Rules<N>, state: &State<N>, zone: Bits<N>) -> Bits<N> {
    let (grid, brittle) = (&rules.grid, rules.brittle[0]);
    let leaned_on = grid.flood(grid.widened(zone) & brittle, brittle);
    let grown = unmended(rules, state, leaned_on);
    let sensitive = grid.widened(grid.widened(rules.exits) | brittle | grown) - brittle;
    let mended = leaned_on - grown;
    Bits::ALL - (sensitive - state.stones[DEFENDER] - grown) - mended
}

/// The watched strings that hold brittle stones, with all that has joined them.
#[inline(always)]
fn unmended<const N: usize>(rules: &Rules<N>, state: &State<N>, near: Bits<N>) -> Bits<N> {
    let strings = watched(rules, state, near).map(|string| string.stones);
    Bits::union(strings.filter(|stones| stones.intersects(rules.brittle[0])))
}

/// The pushes that a defender who is to move must try, since they cannot simply be blocked.
#[inline(always)]
pub fn threats_to_run<const N: usize>(rules: &Rules<N>, state: &State<N>) -> Bits<N> {
    if !state.condition.may_run || state.mover() == ATTACKER || rules.exits.is_empty() {
        return Bits::EMPTY;
    }
    let unwalled = rules.grid.points - rules.anchors(state, ATTACKER);
    let (grid, others) = (&rules.grid, state.stones[DEFENDER] - state.target);
    let pushes = pushes(rules, state, grid.flood(state.target, unwalled)).0;
    // To extend from the stones that a push would join can make it unstoppable.
    let joined = grid.flood(
        grid.adjacent(pushes) & others & rules.start[DEFENDER],
        others,
    );
    pushes | (grid.adjacent(joined) & rules.empty(state))
}

/// `reach` is the points that the target can get to.
#[inline(always)]
pub fn alarms<const N: usize>(rules: &Rules<N>, state: &State<N>, reach: Bits<N>) -> Alarms<N> {
    let mut alarms = Alarms {
        count: 0,
        answers: Bits::EMPTY,
        break_out: None,
        zone: Bits::EMPTY,
    };
    if !state.condition.may_run {
        return alarms;
    }
    let (grid, empty) = (&rules.grid, rules.empty(state));
    // In a ladder the defender has no time for anything but a capture.
    let is_chased = state.mover() == DEFENDER
        && !(grid.adjacent(state.target) & empty).has_several()
        && grid.flood(state.target.lowest(), state.target) == state.target;
    for mut string in watched(rules, state, grid.adjacent(reach)) {
        if is_chased {
            string.needed = 2;
        }
        if string.liberties.len() < string.needed {
            alarms.count += 1;
            alarms.answers |= string.liberties;
            alarms.break_out = Some(string.stones | string.liberties);
        }
        let guarded = grid.adjacent(string.stones & rules.brittle[0]) | rules.fixed;
        let lacking = string
            .needed
            .saturating_sub((string.liberties & guarded).len());
        let gained = (string.liberties - guarded).iter().take(lacking);
        alarms.zone |= Bits::union(gained.map(Bits::single));
        alarms.zone |= lids(rules, string.stones, empty) & empty;
    }
    if state.mover() == DEFENDER
        && let Some(stones) = cutting_stones(rules, state, reach)
    {
        alarms.count += 1;
        alarms.break_out = Some(stones);
    }
    let reached = rules.exits & ((grid.adjacent(state.target) & empty) | state.target);
    if !reached.is_empty() {
        alarms.count += reached.len() + usize::from(reached.intersects(state.target));
        alarms.answers |= reached;
        alarms.break_out = Some(reached | (grid.adjacent(reached) & rules.rim & empty));
    }
    let (pushes, blocks) = pushes(rules, state, reach);
    alarms.count += (pushes - reached).len();
    // A block that can be captured at once is no answer.
    let is_futile = |push: Bits<N>| {
        let around = grid.adjacent(push);
        !(around & empty).has_several() && !around.intersects(state.stones[ATTACKER])
    };
    let futile = (pushes & grid.adjacent(state.stones[DEFENDER] - state.target)).iter();
    alarms.count += futile.filter(|&it| is_futile(Bits::single(it))).count();
    alarms.answers |= pushes;
    alarms.zone |= blocks;
    alarms
}

/// A string of the defender's in atari that could crawl over the rim, and its liberty, if it cuts off
/// stones beside the target that are short of liberties. A chase along the first line may well fail.
#[inline(always)]
fn cutting_stones<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    reach: Bits<N>,
) -> Option<Bits<N>> {
    let (grid, empty) = (&rules.grid, rules.empty(state));
    let [loose, stones] = state.stones.map(|it| (it & reach) - state.anchored);
    let mut strings = grid.pieces(grid.adjacent(rules.crawling & empty), stones);
    strings.find_map(|string| {
        let around = grid.adjacent(string);
        let is_short = |it: Bits<N>| {
            grid.adjacent(it).intersects(state.target) && (grid.adjacent(it) & empty).len() <= 2
        };
        (!(around & empty).has_several() && grid.pieces(around, loose).any(is_short))
            .then_some(string | (around & empty))
    })
}

/// The target's liberties from which it could go on towards the exits in two ways, or towards
/// stones that help it, and those of the loose blocks that are in atari; and all such blocks.
#[inline(always)]
fn pushes<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    reach: Bits<N>,
) -> (Bits<N>, Bits<N>) {
    let (grid, empty, exits) = (&rules.grid, rules.empty(state), rules.exits & reach);
    if exits.is_empty() {
        return (Bits::EMPTY, Bits::EMPTY);
    }
    // The first line does lead somewhere if it joins a stone above it, or one of the problem's own.
    let others = state.stones[DEFENDER] - state.target;
    let above = grid.flood(others - (rules.blind_edge - rules.start[DEFENDER]), others);
    let lanes = reach - state.target - (rules.blind_edge - grid.widened(above));
    let helpers = state.stones[DEFENDER] & lanes;
    let guarded = grid.adjacent(state.stones[ATTACKER] & state.anchored) - grid.widened(helpers);
    let near_exits = grid.widened(grid.flood(exits, lanes - guarded));
    let ways = lanes | (rules.rim & empty);
    let mut pushes = Bits::EMPTY;
    let mouths = grid.adjacent(state.target) & lanes & grid.widened(near_exits);
    let blocks = mouths & near_exits & state.stones[ATTACKER];
    for block in grid.pieces(blocks, state.stones[ATTACKER]) {
        let liberties = grid.adjacent(block) & empty;
        if !liberties.has_several() {
            pushes |= liberties;
        }
    }
    (mouths & empty).for_each(|index| {
        let push = Bits::single(index);
        let pushed = grid.flood(push, helpers);
        let onward = (grid.adjacent(pushed) & ways) - pushed;
        let runs = match push.intersects(near_exits) {
            true => onward.has_several() || onward.intersects(rules.helped),
            false => (onward & near_exits).has_several(),
        };
        if runs {
            pushes |= push;
        }
    });
    (pushes, mouths & state.stones[ATTACKER])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour::Black;
    use crate::framing::{Roles, drawing};
    use crate::net::policy_value::PolicyValueNet;
    use crate::prove::KoCondition;
    use crate::prove::crop::Crop;
    use crate::search::proof::Step;
    use crate::testing::{at, corner};

    #[test]
    fn a_proof_does_not_serve_once_a_stone_has_joined_a_brittle_string() {
        let mut problem = corner("......\n....X.\nOOOOX.\nXXXX..", Black);
        problem.target = Some(problem.board.stones(!Black));
        let (board, point) = (&problem.board, |vertex| at(vertex).point().unwrap());
        let (mut region, _) = drawing::first_region(board, &Roles::of(&problem).unwrap(), None);
        region.brittle[0] = board.string(point("E18"));
        region.points -= region.brittle[0];
        let crop = Crop::new(board, &region, 0);
        let step = crop.index(point("D18")).unwrap() as Step;
        let rules = Rules::<2>::new(board, &region, crop, PolicyValueNet::built_in());
        let before = State {
            condition: KoCondition::KILL.running(true),
            ..rules.start(false, None)
        };
        let faced = tolerated(&rules, &before, rules.brittle[0]);
        assert!((trouble(&rules, &before) - faced).is_empty());
        let joined = rules.after(&before, step);
        assert_eq!(trouble(&rules, &joined) - faced, Bits::single(step.into()));
    }

    #[test]
    fn a_string_on_the_first_line_needs_three_liberties_under_a_stone_that_can_crawl() {
        let needed = |rows: &str| {
            let mut problem = corner(rows, Black);
            let point = |vertex| at(vertex).point().unwrap();
            problem.target = Some(problem.board.string(point("A18")));
            let board = &problem.board;
            let (mut region, _) = drawing::first_region(board, &Roles::of(&problem).unwrap(), None);
            let area = crate::board::Bitboard::rectangle(point("A19"), point("F18"));
            region.points = area - board.string(point("E18"));
            let crop = Crop::new(board, &region, 0);
            let stone = crop.index(point("F19")).unwrap();
            let rules = Rules::<2>::new(board, &region, crop, PolicyValueNet::built_in());
            let state = rules.after(&rules.start(false, None), stone as Step);
            let string = watched(&rules, &state, Bits::single(stone)).next();
            string.map(|it| it.needed)
        };
        assert_eq!(
            needed(
                ".......
OOOOX..
XXXXX.."
            ),
            Some(2)
        );
        assert_eq!(
            needed(
                ".......
OOOOXO.
XXXXX.."
            ),
            Some(3)
        );
    }

    #[test]
    fn a_weak_string_in_play_needs_three_liberties_even_on_the_rim() {
        let mut problem = corner("....X.\n....X.\nOOOOX.\nXXXX..", Black);
        problem.target = Some(problem.board.stones(!Black));
        let (board, point) = (&problem.board, |vertex| at(vertex).point().unwrap());
        let (mut region, _) = drawing::first_region(board, &Roles::of(&problem).unwrap(), None);
        region.points |= board.string(point("E18"));
        region.points -= crate::board::Bitboard::single(point("F19"));
        let crop = Crop::new(board, &region, 0);
        let [stone, step] = ["E18", "F19"].map(|it| crop.index(point(it)).unwrap());
        let rules = Rules::<2>::new(board, &region, crop, PolicyValueNet::built_in());
        let state = rules.after(&rules.start(false, None), step as Step);
        let string = watched(&rules, &state, Bits::single(stone)).next();
        assert_eq!(string.map(|it| it.needed), Some(3));
    }
}
