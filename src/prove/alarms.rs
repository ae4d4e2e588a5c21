//! The test of an attacker's proof, in each of its positions: the target must not be running, and
//! no string that is taken to be safe may be short of liberties.
//!
//! A move that raises one alarm and does nothing else is answered on the spot, so the defender
//! need only try the moves that the proof rests on anyhow, and those that raise two.

use super::{ATTACKER, Arena, DEFENDER, State};
use crate::board::Bits;

/// What the attacker must answer before a lack of eyes ends the game.
pub struct Alarms<const N: usize> {
    pub count: usize,
    /// Where they are answered.
    pub answers: Bits<N>,
    /// What the defender would break out by, given the move.
    pub break_out: Option<Bits<N>>,
    /// The attacker's loose stones that bar the way to an exit.
    pub blocks: Bits<N>,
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
    arena: &Arena<N>,
    state: &State<N>,
    near: Bits<N>,
) -> impl Iterator<Item = Watched<N>> {
    let (anchored, empty) = (state.stones[ATTACKER] & state.anchored, arena.empty(state));
    let (on_rim, wall) = (anchored & arena.rim, (anchored & arena.fixed) - arena.rim);
    let sound = (arena.grid).flood(
        (wall - arena.brittle[0]) | (on_rim & arena.mending),
        anchored,
    );
    arena
        .grid
        .pieces(near, anchored - sound)
        .filter_map(move |stones| {
            let brittleness = arena
                .brittle
                .iter()
                .filter(|it| it.intersects(stones))
                .count();
            let exposed = stones & arena.exposed;
            // A string that had to be put in play is not saved by two liberties.
            let was_weak = stones.intersects(arena.start[ATTACKER] - arena.fixed);
            let exposure = usize::from(was_weak || !exposed.is_empty())
                + usize::from(exposed.intersects(arena.helped));
            // What a stone on the rim breathes on is out of sight.
            (brittleness > 0 || exposure > 0 || !stones.intersects(on_rim)).then(|| Watched {
                stones,
                liberties: arena.grid.adjacent(stones) & empty,
                needed: 1 + brittleness.max(1 + exposure),
            })
        })
}

/// Whether the watched strings keep their liberties when the points of `pairs` are filled.
#[inline(always)]
pub fn wall_can_spare<const N: usize>(arena: &Arena<N>, state: &State<N>, pairs: Bits<N>) -> bool {
    !state.level.may_run
        || pairs.is_empty()
        || (watched(arena, state, arena.grid.adjacent(pairs)))
            .all(|string| (string.liberties - pairs).len() >= string.needed)
}

/// Whether three steps over empty points take the target into the centre. One move can then raise
/// two alarms, so a loose net must be played out.
#[inline(always)]
pub fn is_loosely_held<const N: usize>(arena: &Arena<N>, state: &State<N>) -> bool {
    let step = |points: Bits<N>| arena.grid.widened(points) & arena.empty(state);
    state.level.may_run
        && !arena.centre.is_empty()
        && step(step(step(state.target))).intersects(arena.centre)
}

/// What brings an alarm nearer: the brittle strings that are not yet mended, and the defender's
/// stones beside them or near an exit.
#[inline(always)]
pub fn trouble<const N: usize>(arena: &Arena<N>, state: &State<N>) -> Bits<N> {
    let grid = &arena.grid;
    if !state.level.may_run || (arena.exits | arena.brittle[0]).is_empty() {
        return Bits::EMPTY;
    }
    let reach = grid.flood(state.target, grid.points - arena.anchors(state, ATTACKER));
    let brittle = unmended(arena, state, grid.adjacent(reach));
    let sensitive =
        (grid.widened(grid.widened(arena.exits & reach)) & reach) | grid.adjacent(brittle);
    brittle | (sensitive & state.stones[DEFENDER])
}

/// The [`trouble`] that an attacker's proof with this `zone` has faced, or need not fear. A stone that
/// mends the wall from the rim is in no zone, so a proof that had one must not serve without it.
#[inline(always)]
pub fn tolerated<const N: usize>(arena: &Arena<N>, state: &State<N>, zone: Bits<N>) -> Bits<N> {
    let (grid, brittle) = (&arena.grid, arena.brittle[0]);
    let leaned_on = grid.flood(grid.widened(zone) & brittle, brittle);
    let grown = unmended(arena, state, leaned_on);
    let sensitive = grid.widened(grid.widened(arena.exits) | brittle | grown) - brittle;
    let mended = leaned_on - grown;
    Bits::ALL - (sensitive - state.stones[DEFENDER] - grown) - mended
}

/// The watched strings that hold brittle stones, with all that has joined them.
#[inline(always)]
fn unmended<const N: usize>(arena: &Arena<N>, state: &State<N>, near: Bits<N>) -> Bits<N> {
    let strings = watched(arena, state, near).map(|string| string.stones);
    Bits::union(strings.filter(|stones| stones.intersects(arena.brittle[0])))
}

/// The pushes that a defender who is to move must try, since they cannot simply be blocked.
#[inline(always)]
pub fn threats_to_run<const N: usize>(arena: &Arena<N>, state: &State<N>) -> Bits<N> {
    if !state.level.may_run || state.mover() == ATTACKER || arena.exits.is_empty() {
        return Bits::EMPTY;
    }
    let unwalled = arena.grid.points - arena.anchors(state, ATTACKER);
    pushes(arena, state, arena.grid.flood(state.target, unwalled)).0
}

/// `reach` is the points that the target can get to.
#[inline(always)]
pub fn alarms<const N: usize>(arena: &Arena<N>, state: &State<N>, reach: Bits<N>) -> Alarms<N> {
    let mut alarms = Alarms {
        count: 0,
        answers: Bits::EMPTY,
        break_out: None,
        blocks: Bits::EMPTY,
    };
    if !state.level.may_run {
        return alarms;
    }
    let (grid, empty) = (&arena.grid, arena.empty(state));
    for string in watched(arena, state, grid.adjacent(reach)) {
        if string.liberties.len() < string.needed {
            alarms.count += 1;
            alarms.answers |= string.liberties;
            alarms.break_out = Some(string.stones | string.liberties);
        }
    }
    let reached = arena.exits & ((grid.adjacent(state.target) & empty) | state.target);
    if !reached.is_empty() {
        alarms.count += reached.len() + usize::from(reached.intersects(state.target));
        alarms.answers |= reached;
        alarms.break_out = Some(reached | (grid.adjacent(reached) & arena.rim & empty));
    }
    let (pushes, blocks) = pushes(arena, state, reach);
    alarms.count += (pushes - reached).len();
    // A block that can be captured at once is no answer.
    let is_futile = |push: Bits<N>| {
        let around = grid.adjacent(push);
        !(around & empty).has_several() && !around.intersects(state.stones[ATTACKER])
    };
    let futile = (pushes & grid.adjacent(state.stones[DEFENDER] - state.target)).iter();
    alarms.count += futile.filter(|&it| is_futile(Bits::single(it))).count();
    alarms.answers |= pushes;
    alarms.blocks = blocks;
    alarms
}

/// The target's liberties from which it could go on towards the exits in two ways, or towards
/// stones that help it, and those of the loose blocks that are in atari; and all such blocks.
#[inline(always)]
fn pushes<const N: usize>(
    arena: &Arena<N>,
    state: &State<N>,
    reach: Bits<N>,
) -> (Bits<N>, Bits<N>) {
    let (grid, empty, exits) = (&arena.grid, arena.empty(state), arena.exits & reach);
    if exits.is_empty() {
        return (Bits::EMPTY, Bits::EMPTY);
    }
    // The first line does lead somewhere if it joins a stone above it.
    let above = state.stones[DEFENDER] - state.target - arena.blind_edge;
    let lanes = reach - state.target - (arena.blind_edge - grid.adjacent(above));
    let helpers = state.stones[DEFENDER] & lanes;
    let guarded = grid.adjacent(state.stones[ATTACKER] & state.anchored) - grid.widened(helpers);
    let near_exits = grid.widened(grid.flood(exits, lanes - guarded));
    let ways = lanes | (arena.rim & empty);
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
            true => onward.has_several() || onward.intersects(arena.helped),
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
    use crate::framing::{Roles, region};
    use crate::net::guide::Guide;
    use crate::prove::Level;
    use crate::prove::crop::Crop;
    use crate::search::proof::Step;
    use crate::testing::{at, corner};

    #[test]
    fn a_proof_does_not_serve_once_a_stone_has_joined_a_brittle_string() {
        let mut problem = corner("......\n....X.\nOOOOX.\nXXXX..", Black);
        problem.target = Some(problem.board.stones(!Black));
        let (board, point) = (&problem.board, |vertex| at(vertex).point().unwrap());
        let (mut setting, _) = region::first_setting(board, &Roles::of(&problem).unwrap(), None);
        setting.brittle[0] = board.string(point("E18"));
        setting.region -= setting.brittle[0];
        let crop = Crop::new(board, &setting, 0);
        let step = crop.index(point("D18")).unwrap() as Step;
        let arena = Arena::<2>::new(board, &setting, crop, 0, Guide::built_in());
        let before = State {
            level: Level::KILL.running(true),
            ..arena.start(false, None)
        };
        let faced = tolerated(&arena, &before, arena.brittle[0]);
        assert!((trouble(&arena, &before) - faced).is_empty());
        let joined = arena.after(&before, step);
        assert_eq!(trouble(&arena, &joined) - faced, Bits::single(step.into()));
    }

    #[test]
    fn a_weak_string_in_play_needs_three_liberties_even_on_the_rim() {
        let mut problem = corner("....X.\n....X.\nOOOOX.\nXXXX..", Black);
        problem.target = Some(problem.board.stones(!Black));
        let (board, point) = (&problem.board, |vertex| at(vertex).point().unwrap());
        let (mut setting, _) = region::first_setting(board, &Roles::of(&problem).unwrap(), None);
        setting.region |= board.string(point("E18"));
        setting.region -= crate::board::Bitboard::single(point("F19"));
        let crop = Crop::new(board, &setting, 0);
        let [stone, step] = ["E18", "F19"].map(|it| crop.index(point(it)).unwrap());
        let arena = Arena::<2>::new(board, &setting, crop, 0, Guide::built_in());
        let state = arena.after(&arena.start(false, None), step as Step);
        let string = watched(&arena, &state, Bits::single(stone)).next();
        assert_eq!(string.map(|it| it.needed), Some(3));
    }
}
