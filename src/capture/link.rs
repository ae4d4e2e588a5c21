//! Connecting two strings: their owner proves, and the cutter resists.

use smallvec::SmallVec;

use super::policy::Policy;
use super::question::{MoveSet, Question, State};
use crate::board::{Bitboard, Board, Colour, Point, Strings};

/// Strings that are more moves apart than this are cut.
const FARTHEST: usize = 6;
/// A way may lead through an enemy string with this many liberties, by capturing it.
const WEAK: usize = 3;

/// Can the strings through `ends` become one?
pub struct Link {
    pub ends: [Point; 2],
    pub owner: Colour,
}

/// `self.0[n]` holds the points that `n` moves in a row could join to a string.
struct Reach([Bitboard; FARTHEST + 2]);

impl Reach {
    /// Spreads from `start` until one step after it touches `goal`. Also gives that distance.
    #[inline(always)]
    fn new(table: &Strings, owner: Colour, start: Bitboard, goal: Point) -> (Reach, usize) {
        let board = table.board();
        let mut layers = [start; FARTHEST + 2];
        let mut falling: SmallVec<[(usize, Bitboard); 8]> = SmallVec::new();
        let (mut met, mut distance) = (Bitboard::EMPTY, FARTHEST + 1);
        for step in 1..layers.len() {
            let mut reached = layers[step - 1];
            if step <= distance + 1 {
                let border = reached.adjacent() - reached;
                for enemy in table.within((border & board.stones(!owner)) - met) {
                    met |= enemy.stones;
                    if enemy.liberty_count <= WEAK {
                        falling.push((
                            step + enemy.liberty_count - 1,
                            enemy.stones | enemy.liberties,
                        ));
                    }
                }
                reached |= border & board.empty();
                for &(_, points) in falling.iter().filter(|fall| fall.0 == step) {
                    reached |= points;
                }
                for friend in table.within((reached.adjacent() - reached) & board.stones(owner)) {
                    reached |= friend.stones;
                }
                if reached.contains(goal) {
                    distance = distance.min(step);
                }
            }
            layers[step] = reached;
        }
        (Reach(layers), distance)
    }

    /// The points on a way of at most `length` moves from here to `other`.
    fn ways(&self, other: &Reach, length: usize) -> Bitboard {
        let meeting = |step: usize| self.0[step] & other.0[length + 1 - step];
        Bitboard::union((1..=length).map(meeting))
    }
}

impl Link {
    /// `None` unless both points hold stones of one colour.
    pub fn of(board: &Board, a: Point, b: Point) -> Option<Link> {
        let owner = board.at(a).filter(|&colour| board.at(b) == Some(colour))?;
        Some(Link {
            ends: [a, b],
            owner,
        })
    }
}

impl Question for Link {
    const EVERY_REPLY: bool = true;
    const POLICY: Policy = Policy::Connect;

    fn prover(&self) -> Colour {
        self.owner
    }

    fn state(&self, table: &Strings, _: Colour) -> State {
        match self.ends.map(|end| table.at(end)) {
            [Some(a), Some(b)] if a.anchor == b.anchor => State::Won(a.stones),
            [Some(_), Some(_)] => State::Open,
            _ => State::Lost,
        }
    }

    #[inline(always)]
    fn move_set(&self, table: &Strings, _: Colour) -> MoveSet {
        let [Some(a), Some(b)] = self.ends.map(|end| table.at(end)) else {
            return MoveSet::default();
        };
        let (board, owner) = (table.board(), self.owner);
        let (from_a, distance) = Reach::new(table, owner, a.stones, b.anchor);
        if distance > FARTHEST {
            return MoveSet::default();
        }
        let (from_b, _) = Reach::new(table, owner, b.stones, a.anchor);
        let [shortest, longer] =
            [distance, distance + 1].map(|length| from_a.ways(&from_b, length));
        let empty = board.empty();
        let (best, good) = (shortest & empty, longer & empty);
        let route = (best.adjacent() & board.stones(owner)) | a.stones | b.stones;

        let (mut rescue, mut counter) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for friend in table
            .within(route)
            .filter(|friend| friend.liberty_count <= WEAK)
        {
            rescue |= friend.liberties;
            for enemy in table
                .enemies(friend)
                .filter(|enemy| enemy.liberty_count <= friend.liberty_count)
            {
                counter |= enemy.liberties;
            }
        }
        let (mut attack, mut nets, mut weakest) = (Bitboard::EMPTY, Bitboard::EMPTY, 6);
        let mut blocking = Bitboard::EMPTY;
        let between = from_a.0[1].adjacent() & from_b.0[1].adjacent();
        let blockers =
            (shortest | best.adjacent() | between | (a.stones.adjacent() & b.stones.adjacent()))
                & board.stones(!owner);
        for enemy in table
            .within(blockers)
            .filter(|enemy| enemy.liberty_count <= WEAK + 1)
        {
            blocking |= enemy.stones;
            weakest = weakest.min(enemy.liberty_count);
            attack |= enemy.liberties;
            if enemy.liberty_count <= WEAK && enemy.stones.intersects(longer) {
                nets |= enemy.liberties.adjacent() & empty;
                for guard in table
                    .enemies(enemy)
                    .filter(|guard| guard.liberty_count <= 2)
                {
                    rescue |= guard.liberties;
                }
            }
        }
        let middle = from_a.0[distance.div_ceil(2)] & from_b.0[distance / 2 + 1];
        let middle =
            (middle | (from_b.0[distance.div_ceil(2)] & from_a.0[distance / 2 + 1])) & best;
        let marks = [
            best,
            good,
            attack,
            rescue,
            best.adjacent() & empty,
            nets,
            counter,
            middle,
        ];
        let layer_width = |step: usize| (best & (from_a.0[step] - from_a.0[step - 1])).len();
        MoveSet {
            moves: Bitboard::union(marks),
            party: blocking,
            focus: route,
            marks,
            traits: [
                distance,
                best.len(),
                (good - best).len(),
                (1..=distance).map(layer_width).min().unwrap_or(0),
                a.liberty_count.min(b.liberty_count).min(5),
                weakest,
                (best & board.stones(!owner).adjacent()).len(),
                (a.liberties & b.liberties).len(),
                a.liberty_count.max(b.liberty_count),
                (best & attack).len(),
                (best & rescue).len(),
                counter.len(),
            ],
        }
    }
}
