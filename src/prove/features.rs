//! Describing a position to the network.

use smallvec::SmallVec;

use super::cells::PLANES;
use super::{ATTACKER, DEFENDER, Rules, State, alarms, link};
use crate::board::Bits;
use crate::net::policy_value::{
    CELL_STRIDE, CELLS, Candidate, Input, MOST_CANDIDATES, NO_CANDIDATE,
};
use crate::problem::Objective;
use crate::search::proof::PASS;

/// What a cell holds. Zero is off the board.
mod cell {
    pub const SAFE: u8 = 1;
    pub const FRIEND: u8 = 2;
    pub const POSSIBLE_EYE: u8 = 3;
    pub const FALSE_EYE: u8 = 4;
    pub const BESIDE_SAFE: u8 = 5;
    pub const MARGIN: u8 = 6;
    pub const OPEN_GROUND: u8 = 7;
    /// Twelve kinds: by liberties, by whether it stands alone, and by whether it is on a possible eye.
    pub const ATTACKER: u8 = 8;
    /// Twelve kinds: by liberties, for the target, for other strings and for other lone stones.
    pub const DEFENDER: u8 = 20;
}

/// Where each group of a candidate's traits starts.
mod trait_at {
    pub const OWN_MOVE: u8 = 0;
    pub const ENEMY_MOVE: u8 = 32;
    pub const LAST_MOVE: u8 = 64;
    pub const FAR_FROM_LAST: u8 = 113;
    pub const RETAKE: u8 = 114;
}

const CORNER_TO_CENTRE: usize = 2 * CELL_STRIDE + 2;

#[derive(Clone, Copy)]
struct Chain<const N: usize> {
    stones: Bits<N>,
    liberties: Bits<N>,
}

type Chains<const N: usize> = SmallVec<[Chain<N>; 16]>;

/// Each holds one bit of every cell.
struct Planes<const N: usize>([Bits<N>; PLANES]);

impl<const N: usize> Planes<N> {
    #[inline(always)]
    fn paint(&mut self, points: Bits<N>, kind: u8) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane |= points & Bits::of([u64::from(kind >> bit & 1).wrapping_neg(); N]);
        }
    }
}

/// Fills `input`, and returns the moves that are its candidates.
#[inline(always)]
pub fn describe<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    moves: Bits<N>,
    input: &mut Input,
) -> Bits<N> {
    let (grid, empty) = (&rules.grid, rules.empty(state));
    let besieged = rules.besieged(state);
    let (safe, (reach, mut room)) = (besieged.safe, besieged.room(besieged.safe));
    let mut amount = (room.sound - state.stones[DEFENDER] - rules.open_board).len();
    let is_link = rules.objective == Objective::Connection;
    if is_link {
        // The ways to the friend take the place of the room for eyes.
        let ways = link::ways(rules, state);
        (room.sound, room.inner, amount) = (ways.shortest, ways.longer, ways.length);
    }
    // Only the part of the rim that the defender's stones breathe on is told from the wall.
    let outside_liberties =
        empty & rules.rim & grid.adjacent(state.stones[DEFENDER] - state.anchored);
    let alarms = alarms::alarms(rules, state, reach);
    let open_ground = if state.condition.may_run {
        rules.exits | alarms.answers
    } else {
        Bits::EMPTY
    };

    input.side = state.mover() + 2 * usize::from(is_link);
    let mut planes = Planes([Bits::EMPTY; PLANES]);
    let (mut short_of_breath, mut in_danger) = (Bits::EMPTY, Bits::EMPTY);
    if state.condition.may_run {
        for string in alarms::watched(rules, state, grid.adjacent(reach)) {
            let count = string.liberties.len();
            if count <= string.needed {
                // It is shown as a string in atari, or one move from it.
                planes.paint(
                    string.stones,
                    cell::ATTACKER + u8::from(count == string.needed),
                );
                in_danger |= string.stones;
                short_of_breath |= string.liberties;
            }
        }
    }
    let outside_liberties = outside_liberties | (short_of_breath & rules.fixed);
    planes.paint(safe - outside_liberties - in_danger, cell::SAFE);
    planes.paint(outside_liberties, cell::BESIDE_SAFE);
    // Out in the open the target needs no eyes.
    let (indoors, beside_safe) = (empty - rules.open_board, grid.adjacent(safe));
    let plain = indoors - rules.fixed - room.inner;
    planes.paint(empty - indoors - rules.fixed, cell::OPEN_GROUND);
    planes.paint(rules.anchors(state, DEFENDER), cell::FRIEND);
    planes.paint(indoors & room.sound, cell::POSSIBLE_EYE);
    planes.paint((indoors & room.inner) - room.sound, cell::FALSE_EYE);
    planes.paint((plain - open_ground) & beside_safe, cell::BESIDE_SAFE);
    planes.paint(plain - open_ground - beside_safe, cell::MARGIN);
    planes.paint(plain & open_ground, cell::OPEN_GROUND);

    let mut chains: [Chains<N>; 2] = Default::default();
    let mut target_liberties = 0;
    for side in [ATTACKER, DEFENDER] {
        for stones in grid.pieces(Bits::ALL, state.stones[side] - state.anchored) {
            let liberties = grid.adjacent(stones) & empty;
            let (count, alone) = (
                liberties.len().max(1) as u8,
                u8::from(!stones.has_several()),
            );
            if side == ATTACKER {
                let kind = cell::ATTACKER + count.min(3) - 1 + 3 * alone;
                planes.paint(stones - room.sound, kind);
                planes.paint(stones & room.sound, kind + 6);
            } else if stones.intersects(state.target) {
                target_liberties = target_liberties.max(count);
                planes.paint(stones, cell::DEFENDER + count.min(4) - 1);
            } else {
                planes.paint(stones, cell::DEFENDER + count.min(4) - 1 + 4 + 4 * alone);
            }
            if count <= 3 {
                short_of_breath |= liberties;
            }
            chains[side].push(Chain { stones, liberties });
        }
    }

    rules.layout.write_cells(planes.0, &mut input.cells);

    let contact = grid.widened(state.stones[DEFENDER] & reach);
    let near = contact | (room.inner - rules.open_board);
    let mut candidates =
        moves & (reach | outside_liberties) & (grid.widened(near) | short_of_breath);
    if candidates.len() > MOST_CANDIDATES {
        let breath = grid.adjacent(state.target);
        let narrower = [
            near | short_of_breath,
            grid.widened(contact) | short_of_breath,
            grid.widened(breath) | short_of_breath,
            breath,
        ];
        let mut narrowed = narrower.into_iter().map(|points| candidates & points);
        candidates = (narrowed.find(|it| it.len() <= MOST_CANDIDATES)).unwrap_or(Bits::EMPTY);
    }
    let mut places = [NO_CANDIDATE; CELLS];
    input.candidates.clear();
    let last = rules.layout.corner(state.last.into());
    candidates.for_each(
        #[inline(always)]
        |index| {
            let corner = rules.layout.corner(index);
            places[corner + CORNER_TO_CENTRE] = input.candidates.len() as u8;
            let mut traits = [
                trait_at::OWN_MOVE,
                trait_at::ENEMY_MOVE,
                trait_at::FAR_FROM_LAST,
            ];
            if short_of_breath.contains(index) {
                let point = Bits::single(index);
                traits[0] += tactics(rules, state, &chains, state.mover(), point);
                traits[1] += tactics(rules, state, &chains, 1 - state.mover(), point);
            }
            let dx = (corner % CELL_STRIDE + 3).wrapping_sub(last % CELL_STRIDE);
            let dy = (corner / CELL_STRIDE + 3).wrapping_sub(last / CELL_STRIDE);
            if index == usize::from(state.ko) {
                traits[2] = trait_at::RETAKE;
            } else if state.last != PASS && dx < 7 && dy < 7 {
                traits[2] = trait_at::LAST_MOVE + (7 * dy + dx) as u8;
            }
            input.candidates.push(Candidate {
                corner: corner as u16,
                traits,
                beside: [0; 4],
            });
        },
    );
    for candidate in &mut input.candidates {
        let centre = usize::from(candidate.corner) + CORNER_TO_CENTRE;
        candidate.beside = [
            centre - 1,
            centre + 1,
            centre - CELL_STRIDE,
            centre + CELL_STRIDE,
        ]
        .map(|cell| places[cell]);
    }

    let question =
        (state.condition.threats.signum() + 1) as u8 + 3 * u8::from(state.condition.needs_eyes);
    let turn = if state.ko != PASS {
        2 + u8::from(state.mover_has_threat())
    } else {
        state.passes
    };
    let has_friend = u8::from(reach.intersects(rules.fixed));
    input.context = [
        question,
        6 + turn + 4 * has_friend,
        14 + amount.min(19) as u8,
        match alarms.count {
            0 => 34 + target_liberties.min(12),
            count => 46 + count.min(3) as u8 + 3 * u8::from(alarms.break_out.is_some()),
        },
    ];
    candidates
}

/// What a stone of `side` on `point` would do, below 32: its liberties, and what it captures or
/// how large a string it leaves.
#[inline(always)]
fn tactics<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    chains: &[Chains<N>; 2],
    side: usize,
    point: Bits<N>,
) -> u8 {
    let around = rules.grid.adjacent(point);
    let (mut stones, mut liberties) = (point, around & rules.empty(state));
    for chain in chains[side]
        .iter()
        .filter(|chain| chain.liberties.intersects(point))
    {
        stones |= chain.stones;
        liberties |= chain.liberties;
    }
    let mut captured = Bits::EMPTY;
    for chain in chains[1 - side]
        .iter()
        .filter(|chain| chain.liberties == point)
    {
        captured |= chain.stones;
    }
    let count = ((liberties - point) | (captured & rules.grid.adjacent(stones)))
        .len()
        .min(4);
    let count = if around.intersects(rules.anchors(state, side)) {
        5
    } else {
        count
    };
    let effect = match captured.len() {
        0 => {
            usize::from(stones.has_several())
                + usize::from(
                    stones.intersects(state.target) || (side == ATTACKER && stones.len() > 2),
                )
        }
        1 => 3,
        _ => 4,
    };
    (1 + count + 6 * effect) as u8
}
