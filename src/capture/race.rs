//! A capturing race: the prover must take the prey before losing the hunter.

use super::policy::Policy;
use super::question::{MoveSet, Question, State};
use crate::board::{Bitboard, Board, Cell, Colour, GoString, Point, Strings};

/// A string this far ahead in liberties has won, whatever the eyes.
const DECISIVE_LEAD: usize = 14;

pub struct Race {
    pub hunter: Point,
    pub prey: Point,
    pub prover: Colour,
}

impl Race {
    /// `None` unless the points hold stones of opposite colours.
    pub fn of(board: &Board, hunter: Point, prey: Point) -> Option<Race> {
        let prover = board
            .at(hunter)
            .filter(|&colour| board.at(prey) == Some(!colour))?;
        Some(Race {
            hunter,
            prey,
            prover,
        })
    }
}

/// One side of a race: a string, with the friends that it shares a liberty with.
struct Runner {
    stones: Bitboard,
    liberties: Bitboard,
    /// Liberties that are all alike: the opponent can fill them at will, and the owner gains nothing.
    plain: Bitboard,
    /// Liberties that only these stones and dead ones border.
    inside: Bitboard,
    /// Where the owner might gain liberties or shape an eye.
    beyond: Bitboard,
    /// The liberties of the weak enemy strings that touch it, and what protects those.
    local_mcts: Bitboard,
    eyes: usize,
}

impl Runner {
    #[inline(always)]
    fn new(table: &Strings, string: &GoString, rival: &GoString) -> Runner {
        let (board, colour) = (table.board(), string.colour);
        let (mut stones, mut liberties) = (string.stones, string.liberties);
        for friend in table.within((string.liberties.adjacent() & board.stones(colour)) - stones) {
            if friend.liberty_count <= string.liberty_count + 3 {
                stones |= friend.stones;
                liberties |= friend.liberties;
            }
        }
        let (mut local_mcts, mut walls) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for enemy in
            table.within((stones | liberties).adjacent() & (board.stones(!colour) - rival.stones))
        {
            let enclosed = (enemy.liberties - liberties).is_empty();
            if enemy.liberty_count > 3 && !enclosed {
                walls |= enemy.stones;
                continue;
            }
            if enemy.liberty_count <= 2 || enemy.stones.adjacent().intersects(stones) {
                local_mcts |= enemy.liberties;
            }
            for guard in table
                .enemies(enemy)
                .filter(|guard| guard.liberty_count == 1)
            {
                local_mcts |= guard.liberties;
            }
        }
        let second = liberties.adjacent() & (board.empty() - liberties);
        let open = (walls | rival.stones).adjacent() & liberties;
        let others = (board.occupied() - walls - string.stones) | second;
        let plain = (walls.adjacent() & string.liberties) - others.adjacent();
        let is_eye = |point| {
            let own = |cell| {
                cell == Cell::EDGE
                    || table
                        .string(cell)
                        .is_some_and(|s| s.anchor == string.anchor)
            };
            table.sides(point).into_iter().all(own)
        };
        let inside = liberties - (open | second).flood(liberties);
        Runner {
            stones,
            liberties,
            plain,
            inside,
            beyond: second,
            local_mcts,
            eyes: inside.filter(is_eye).len(),
        }
    }
}

impl Question for Race {
    const EVERY_REPLY: bool = false;
    const POLICY: Policy = Policy::Race;

    fn prover(&self) -> Colour {
        self.prover
    }

    fn state(&self, table: &Strings, mover: Colour) -> State {
        let Some(prey) = table.at(self.prey) else {
            return State::Won(Bitboard::EMPTY);
        };
        let Some(hunter) = table.at(self.hunter) else {
            return State::Lost;
        };
        let other = if mover == self.prover { prey } else { hunter };
        if other.liberty_count == 1 && other.size > 1 {
            State::Forced {
                moves: other.liberties,
                zone: Bitboard::EMPTY,
            }
        } else if prey.liberty_count > hunter.liberty_count + DECISIVE_LEAD {
            State::Lost
        } else {
            State::Open
        }
    }

    #[inline(always)]
    fn move_set(&self, table: &Strings, mover: Colour) -> MoveSet {
        let (Some(hunter), Some(prey)) = (table.at(self.hunter), table.at(self.prey)) else {
            return MoveSet::default();
        };
        let (own, other) = if mover == self.prover {
            (hunter, prey)
        } else {
            (prey, hunter)
        };
        let (ours, theirs) = (
            Runner::new(table, own, other),
            Runner::new(table, other, own),
        );
        if mover == self.prover && theirs.eyes >= 2 {
            return MoveSet::default();
        }
        let one_plain: Bitboard = theirs.plain.first().into_iter().collect();
        let shared = own.liberties & other.liberties;
        let marks = [
            (other.liberties - theirs.plain) | one_plain,
            ours.liberties - ours.plain,
            one_plain,
            ours.inside | theirs.inside,
            theirs.local_mcts - theirs.plain,
            ours.local_mcts - ours.plain,
            (theirs.beyond | theirs.liberties) - theirs.plain - other.liberties,
            ours.beyond,
        ];
        let moves = Bitboard::union(marks);
        MoveSet {
            moves,
            focus: own.stones | other.stones,
            party: ours.stones | theirs.stones,
            marks,
            traits: [
                own.liberty_count,
                other.liberty_count,
                (8 + own.liberty_count).saturating_sub(other.liberty_count),
                shared.len(),
                ours.inside.len().min(3) * 4 + theirs.inside.len().min(3),
                (8 + ours.liberties.len()).saturating_sub(theirs.liberties.len()),
                ours.beyond.len(),
                theirs.beyond.len(),
                ours.eyes.min(3) * 4 + theirs.eyes.min(3),
                ours.plain.len().min(3) * 4 + theirs.plain.len().min(3),
                ours.local_mcts.len(),
                theirs.local_mcts.len(),
            ],
        }
    }
}
