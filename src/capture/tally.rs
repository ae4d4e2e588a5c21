//! Playing a capturing race out as people count it: of liberties that are alike only one is tried.
//! That reads far longer races than a proof can, and makes the result an estimate.

use std::cmp::Reverse;

use crate::board::{Bitboard, Board, Colour, GoString, Move, Point, Strings};
use crate::hashing::{FastMap, mix};

/// Each round tries the moves of shape for so many moves more of a line. The last that ends counts.
const WIDE_MOVES: [usize; 5] = [0, 1, 3, 6, LONGEST_LINE];
const LONGEST_LINE: usize = 90;
/// A larger space is no eye, but room to live in.
const LARGEST_EYE: usize = 7;
/// A string that has gained so many liberties has left the race.
const ESCAPE: usize = 6;

/// For the side to play: 1 if it takes the other string, -1 if it loses its own, and else 0.
type Value = i8;

/// The result with the owner of `own` to play, and its move: a pass if that does as well.
/// `None` if so many nodes are not enough.
pub fn tally(board: &Board, [own, other]: [Point; 2], nodes: u64) -> Option<(Value, Move)> {
    let mover = board.at(own)?;
    let stones = if mover == Colour::Black {
        [own, other]
    } else {
        [other, own]
    };
    let mut race = Tally {
        table: Strings::new(board),
        stones,
        escapes: stones.map(|it| board.liberties(board.string(it)).len() + ESCAPE),
        bounds: FastMap::default(),
        path: Vec::new(),
        wide_moves: 0,
        nodes_left: nodes,
    };
    let mut found = None;
    for wide_moves in WIDE_MOVES {
        (race.wide_moves, race.bounds) = (wide_moves, FastMap::default());
        match race.best(mover) {
            Some(best) => found = Some(best),
            None => break,
        }
    }
    found
}

struct Tally {
    table: Strings,
    /// A stone of Black's string and one of White's.
    stones: [Point; 2],
    escapes: [usize; 2],
    /// The least and the most that a position is worth.
    bounds: FastMap<u64, (Value, Value)>,
    path: Vec<u64>,
    wide_moves: usize,
    nodes_left: u64,
}

impl Tally {
    fn best(&mut self, mover: Colour) -> Option<(Value, Move)> {
        let mut moves = self.moves(mover);
        moves.rotate_right(1);
        for wanted in [1, 0] {
            for &played in &moves {
                if self.reaches_by(mover, played, wanted, false)? {
                    return Some((wanted, played));
                }
            }
        }
        Some((-1, Move::Pass))
    }

    fn reaches_by(
        &mut self,
        mover: Colour,
        played: Move,
        wanted: Value,
        was_passed: bool,
    ) -> Option<bool> {
        if played == Move::Pass && was_passed {
            return Some(wanted <= 0);
        }
        if self.table.play(mover, played).is_err() {
            return Some(false);
        }
        let reaches = match self.table.at(self.stones[!mover as usize]) {
            None => Some(true),
            Some(_) => self
                .reaches(!mover, 1 - wanted, played == Move::Pass)
                .map(|it| !it),
        };
        self.table.undo();
        reaches
    }

    fn reaches(&mut self, mover: Colour, wanted: Value, was_passed: bool) -> Option<bool> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let board = self.table.board();
        let ko = board.ko().map_or(0, |it| 1 + it.0.index() as u64);
        let key = board.hash() ^ mix(ko << 2 | u64::from(was_passed) << 1 | mover as u64);
        let (least, most) = self.bounds.get(&key).copied().unwrap_or((-1, 1));
        if least >= wanted || most < wanted {
            return Some(least >= wanted);
        }
        // The side that only has to survive has done so once its string is out.
        let holder = if wanted > 0 { !mover } else { mover } as usize;
        let is_out = self.table.at(self.stones[holder])?.liberties.len() >= self.escapes[holder];
        if is_out || self.path.len() == LONGEST_LINE || self.path.contains(&key) {
            return Some(wanted <= 0);
        }
        self.path.push(key);
        let mut reaches = false;
        for played in self.moves(mover) {
            reaches = self.reaches_by(mover, played, wanted, was_passed)?;
            if reaches {
                break;
            }
        }
        self.path.pop();
        self.bounds.insert(
            key,
            if reaches {
                (wanted, most)
            } else {
                (least, wanted - 1)
            },
        );
        Some(reaches)
    }

    /// The small spaces beside a string that only its colour borders, with the enemy stones in them.
    fn eyes(&self, colour: Colour, liberties: Bitboard) -> Bitboard {
        let board = self.table.board();
        let passable = board.points() - board.stones(colour);
        let rival = Bitboard::single(self.stones[!colour as usize]);
        let open =
            liberties.spread(passable, 1).spread(passable, 2) - liberties.spread(passable, 2);
        let spaces = (liberties - (open | rival).flood(passable))
            .flood(passable)
            .components();
        Bitboard::union(spaces.filter(|it| it.len() <= LARGEST_EYE))
    }

    /// So many of the points in `eyes` that best keep the stones of `killer` there in one lump.
    fn fillings(&self, eyes: Bitboard, killer: Colour, most: usize) -> Bitboard {
        let board = self.table.board();
        let touching = |point, among: Bitboard| (Bitboard::around(point) & among).len();
        let mut points = Vec::from_iter(eyes & board.empty());
        points.sort_by_key(|&it| Reverse((touching(it, eyes), touching(it, board.stones(killer)))));
        points.into_iter().take(most).collect()
    }

    /// The moves worth trying, the likeliest first and the pass last.
    fn moves(&self, mover: Colour) -> Vec<Move> {
        let (table, board) = (&self.table, self.table.board());
        let strings = [mover, !mover].map(|it| table.at(self.stones[it as usize]));
        let [Some(own), Some(other)] = strings else {
            return vec![Move::Pass];
        };
        let (own_eyes, their_eyes) = (
            self.eyes(mover, own.liberties),
            self.eyes(!mover, other.liberties),
        );
        let gains = |string: &GoString| {
            (string.liberties)
                .filter(|it| table.liberties_after(string.colour, it) > string.liberties.len())
        };
        let short = |string, most: usize| {
            let neighbours = table
                .enemies(string)
                .filter(|it| it.liberties.len() <= most);
            Bitboard::union(neighbours.map(|it| it.liberties))
        };
        let vital = |eyes: Bitboard| {
            (eyes & board.empty()).filter(|it| (Bitboard::around(it) & eyes).has_several())
        };
        let urgent = gains(own) | gains(other) | short(own, 1) | (short(other, 1) - their_eyes);
        let outer = other.liberties - own.liberties - their_eyes - urgent;
        let is_plain = |point| table.liberties_after(mover, point) > 2;
        let plain = |points: Bitboard| Bitboard::from_iter(points.iter().find(|&it| is_plain(it)));
        let shared = (other.liberties & own.liberties) - urgent;
        // A liberty with one empty neighbour, also a liberty, is where an eye is made or spoilt.
        let mouths = |liberties: Bitboard, colour: Colour| {
            let pockets = (liberties - board.stones(!colour).adjacent())
                .filter(|it| (Bitboard::around(it) & board.empty()).len() <= 2);
            pockets.adjacent() & board.empty()
        };
        let splits = |eyes: Bitboard| {
            let parts = eyes.components().count();
            vital(eyes).filter(|it| (eyes - Bitboard::single(it)).components().count() > parts)
        };
        let is_wide = self.path.len() < self.wide_moves;
        let shapes = match is_wide {
            true => {
                vital(own_eyes)
                    | vital(their_eyes)
                    | (short(own, 2) - own_eyes - own.liberties)
                    | mouths(own.liberties - own_eyes, mover)
                    | mouths(other.liberties - their_eyes, !mover)
            }
            false => splits(own_eyes) | splits(their_eyes),
        };
        let stages = match plain(outer) {
            first if !first.is_empty() => [urgent, first, shapes, Bitboard::EMPTY],
            _ => {
                let approaches =
                    Bitboard::union(outer.iter().map(|it| table.liberty_set_after(mover, it)));
                let inner = self.fillings(their_eyes, mover, if is_wide { LARGEST_EYE } else { 2 })
                    | plain(shared)
                    | shared.filter(|it| !is_plain(it));
                [
                    urgent,
                    outer | approaches,
                    inner,
                    shapes | (short(own, 2) - own_eyes),
                ]
            }
        };
        let (mut moves, mut seen) = (Vec::new(), Bitboard::EMPTY);
        for points in [other.liberties.filter(|_| other.liberty_count == 1)]
            .into_iter()
            .chain(stages)
        {
            let mut new = Vec::from_iter(points - seen);
            new.sort_by_key(|&it| Reverse((Bitboard::around(it) & board.empty()).len()));
            moves.extend(new.into_iter().map(Move::Play));
            seen |= points;
        }
        moves.push(Move::Pass);
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black's result and White's, each moving first.
    fn results(rows: &str, black: &str, white: &str) -> [Value; 2] {
        let board = Board::from_rows(rows);
        let [black, white] = [black, white].map(|it| board.size().parse_vertex(it).unwrap());
        [[black, white], [white, black]].map(|pair| tally(&board, pair, 100_000).unwrap().0)
    }

    #[test]
    fn with_equal_liberties_the_first_to_play_wins() {
        let rows = "..........
                    OOOOOXXXXX
                    OO.XXOO.XX
                    OO.XXOO.XX
                    OO.XXOO.XX
                    OO.XXOO.XX
                    OO.XXOO.XX";
        assert_eq!(results(rows, "D1", "F1"), [1, 1]);
    }

    #[test]
    fn shared_liberties_make_a_seki() {
        let rows = ".............
                    OOOOOOXXXXXXX
                    OOOXXXOOXXXXX
                    OOOXX.OOXXXXX
                    OOOXX.OOXXXXX";
        assert_eq!(results(rows, "D1", "G1"), [0, 0]);
    }

    #[test]
    fn an_eye_beats_no_eye() {
        let rows = ".............
                    OOOOOOXXXXXXX
                    OOXXXXOOOXXXX
                    OOX.X..OOXXXX";
        assert_eq!(results(rows, "C1", "J1"), [1, -1]);
    }
}
