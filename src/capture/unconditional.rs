//! What holds even if one side plays any number of moves in a row.

use super::{Effort, Reader, Verdict};
use crate::board::{Bitboard, Board, Colour, Point};
use crate::life::invincible;

/// Enough to try every move in a space of a few points.
const IN_A_SMALL_SPACE: Effort = Effort {
    breadth: 50,
    nodes: 3_000,
    liberty_bound: 8,
    ..Effort::NORMAL
};

/// The standing of a point, whatever the opponent of its owner does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unconditional {
    /// A stone that cannot be captured, or that stands in its own side's territory.
    Alive,
    /// A stone that can get neither two eyes nor a seki.
    Dead,
    Territory(Colour),
    Undecided,
}

impl Reader {
    pub fn unconditional(&mut self, board: &Board, point: Point) -> Unconditional {
        let owns = |&owner: &Colour| {
            let wall = invincible(board, owner);
            let region = Bitboard::single(point).flood(board.points() - wall);
            wall.contains(point)
                || !(wall.is_empty()
                    || has_room_for_eyes(board, owner, region)
                    || self.has_seki(board, owner, region))
        };
        match (Colour::BOTH.into_iter().find(owns), board.at(point)) {
            (None, _) => Unconditional::Undecided,
            (Some(owner), None) => Unconditional::Territory(owner),
            (owner, stone) if owner == stone => Unconditional::Alive,
            _ => Unconditional::Dead,
        }
    }

    /// Whether the invader can live by leaving two of the owner's stones uncaptured. Capturing
    /// them makes only one eye, while more stones would make two.
    fn has_seki(&mut self, board: &Board, owner: Colour, region: Bitboard) -> bool {
        let mut pairs = (region & board.stones(owner))
            .components()
            .filter(|string| string.len() == 2);
        pairs.any(|pair| {
            let liberties: Vec<Point> = board.liberties(pair).iter().collect();
            (1..1u32 << liberties.len()).any(|chosen| {
                let open = liberties
                    .iter()
                    .enumerate()
                    .filter(|(i, _)| chosen >> i & 1 == 1);
                let mut filled = *board;
                for point in region - pair - open.map(|(_, &point)| point).collect() {
                    filled.set(point, Some(!owner));
                }
                let invaders = filled.stones(!owner) & region;
                let breathes = invaders
                    .components()
                    .all(|string| !filled.liberties(string).is_empty());
                breathes
                    && invaders
                        .components()
                        .filter_map(Bitboard::first)
                        .any(|stone| {
                            self.attack(&filled, stone, IN_A_SMALL_SPACE).guess != Verdict::Success
                        })
            })
        })
    }
}

/// Whether the owner's opponent, playing alone, can make two eyes in a walled-in region.
fn has_room_for_eyes(board: &Board, owner: Colour, region: Bitboard) -> bool {
    let own = board.stones(owner);
    // To capture the stones inside, the invader must fill their liberties.
    let spots = (region & (board.empty() | own)) - (own.adjacent() - own);
    let apart = |eyes: Bitboard| spots - eyes - eyes.adjacent();
    spots.iter().any(|first| {
        let mut many = Bitboard::single(first);
        let mut with_second = apart(many)
            .iter()
            .map(|second| [first, second].into_iter().collect());
        while let Some(next) = apart(many).first() {
            many.insert(next);
        }
        lives(region, many) || with_second.any(|pair| lives(region, pair))
    })
}

/// Whether filling all of `region` but `eyes` lives, once the false eyes are filled too.
fn lives(region: Bitboard, mut eyes: Bitboard) -> bool {
    while eyes.len() >= 2 {
        let liberties = (region - eyes)
            .components()
            .map(|string| string.adjacent() & eyes);
        match liberties.into_iter().find(|liberties| liberties.len() == 1) {
            Some(false_eye) => eyes -= false_eye,
            None => return true,
        }
    }
    false
}
