//! How many liberties a string needs to be safe, by the capture search on the real board.

use super::context::SearchContext;
use crate::board::{Bitboard, Board, Colour, Move};
use crate::capture::{Confines, Effect, Effort};

/// A string with more liberties than this is not captured by tactics alone.
pub const MOST_LIBERTIES: usize = 3;
const EFFORT: Effort = Effort {
    breadth: 8,
    nodes: 300,
    liberty_bound: MOST_LIBERTIES,
    ..Effort::GLANCE
};

/// Strings on trial beside a fight that their owner may be losing.
pub struct Trial<'a, 'b> {
    pub cx: &'a mut SearchContext<'b>,
    pub board: &'a Board,
    pub owner: Colour,
    /// The points that the fight may give to the opponent. The owner finds no counter-attack there.
    pub contested: Bitboard,
    /// The part of them that is the opponent's already.
    pub inside: Bitboard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strength {
    Sound,
    /// It can be captured once it has only so many liberties.
    Brittle(usize),
    /// It can be captured as it is, by way of these points.
    Weak(Bitboard),
}

impl Trial<'_, '_> {
    /// Fills the contested liberties, and gives them back one by one while the string is lost.
    pub fn strength(&mut self, string: Bitboard) -> Strength {
        let liberties = self.board.liberties(string);
        let (inner, outer) = (liberties & self.contested, liberties - self.contested);
        if outer.is_empty() {
            return Strength::Weak(Bitboard::EMPTY);
        }
        let (mut strength, mut choices) = (Strength::Sound, vec![outer]);
        for count in outer.len()..=MOST_LIBERTIES {
            let Some(used) = choices.iter().find_map(|&left| self.capture(string, left)) else {
                break;
            };
            if count == liberties.len() {
                return Strength::Weak(used);
            }
            strength = Strength::Brittle(count);
            // Points are given back in reading order, so that each set comes once.
            let with_one_more = |&left: &Bitboard| {
                let later = inner.iter().skip_while(move |&point| {
                    (left & inner)
                        .iter()
                        .any(|back| back.index() >= point.index())
                });
                later.map(move |point| left | Bitboard::single(point))
            };
            choices = choices.iter().flat_map(with_one_more).collect();
        }
        // One more liberty does not always save the most brittle.
        let is_frail =
            strength == Strength::Brittle(MOST_LIBERTIES) && liberties.len() == MOST_LIBERTIES + 1;
        let used = is_frail.then(|| self.capture(string, liberties)).flatten();
        used.map_or(strength, Strength::Weak)
    }

    /// The strings of `wall` that one stone outside the fight cuts apart and threatens together.
    pub fn forked(&mut self, wall: Bitboard) -> Bitboard {
        let board = *self.board;
        let is_short = |&string: &Bitboard| board.liberties(string).len() <= MOST_LIBERTIES;
        let short = Bitboard::union(wall.components().filter(is_short));
        let forks = (board.liberties(short) - self.contested)
            .iter()
            .filter_map(|point| {
                let strings = (Bitboard::around(point) & short).flood(short);
                strings.components().nth(1)?;
                let cut = board.after(!self.owner, &[Move::Play(point)]).ok()?;
                let mut falls = |stone| {
                    let reading = self.cx.reader.attack(&cut, stone, EFFORT);
                    self.cx.charge(reading.nodes);
                    reading.effect > Effect::Failure
                };
                let mut stones = strings.components().filter_map(Bitboard::first);
                (!falls(point) && stones.all(falls)).then_some(strings)
            });
        Bitboard::union(forks)
    }

    /// The points by which the opponent captures `string`, given the move and all of its liberties
    /// but those that are `left`. A search that does not finish counts as a capture.
    fn capture(&mut self, string: Bitboard, left: Bitboard) -> Option<Bitboard> {
        if left.len() == 1 {
            return Some(left);
        }
        let (mut worst, liberties) = (*self.board, self.board.liberties(string));
        let at_stake = (worst.stones(self.owner) - string) & self.contested;
        for stone in ((liberties & self.contested).adjacent() & at_stake).flood(at_stake) {
            worst.set(stone, None);
        }
        for liberty in liberties - left {
            // An eye of the string's own stays a liberty.
            let _ = worst.play(!self.owner, Move::Play(liberty));
        }
        // The fight may put the opponent's stones beside the liberties that are left, too.
        for point in (left.adjacent() & self.inside) - left {
            let _ = worst.play(!self.owner, Move::Play(point));
        }
        worst.play(self.owner, Move::Pass).ok()?;
        let confines = Confines {
            region: worst.points(),
            barred: self.contested - left,
        };
        let effort = Effort {
            liberty_bound: left.len().max(MOST_LIBERTIES),
            ..EFFORT
        };
        let (reading, way) =
            (self.cx.reader).way_of_capture(&worst, string.first()?, !self.owner, confines, effort);
        self.cx.charge(reading.nodes);
        (reading.effect != Effect::Failure)
            .then(|| way.into_iter().filter_map(Move::point).collect())
    }
}
