//! What holds even if one side plays any number of moves in a row.

use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::hashing::FastMap;
use crate::life::invincible;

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

impl Unconditional {
    pub fn of(board: &Board, point: Point) -> Unconditional {
        let owns = |&owner: &Colour| {
            let wall = invincible(board, owner);
            let region = Bitboard::single(point).flood(board.points() - wall);
            wall.contains(point)
                || !(wall.is_empty()
                    || has_room_for_eyes(board, owner, region)
                    || has_seki(board, owner, region))
        };
        match (Colour::BOTH.into_iter().find(owns), board.at(point)) {
            (None, _) => Unconditional::Undecided,
            (Some(owner), None) => Unconditional::Territory(owner),
            (owner, stone) if owner == stone => Unconditional::Alive,
            _ => Unconditional::Dead,
        }
    }
}

/// Whether the invader can live by leaving two of the owner's stones uncaptured. Capturing them
/// makes only one eye, while more stones would make two.
fn has_seki(board: &Board, owner: Colour, region: Bitboard) -> bool {
    let strings = (region & board.stones(owner)).components();
    strings.filter(|string| string.len() == 2).any(|pair| {
        let liberties = board.liberties(pair);
        let mut choices =
            (0..1u32 << liberties.len()).filter(|chosen| (2..=4).contains(&chosen.count_ones()));
        choices.any(|chosen| {
            let open = liberties
                .iter()
                .enumerate()
                .filter(|(i, _)| chosen >> i & 1 == 1);
            let space = pair | open.map(|(_, point)| point).collect();
            let mut filled = *board;
            for point in region - space {
                filled.set(point, Some(!owner));
            }
            let invaders = || (region - space).components();
            invaders().all(|string| !filled.liberties(string).is_empty())
                && invaders().any(|string| Nakade::survives(&filled, owner, space, string))
        })
    })
}

/// A full search of play inside a few points.
struct Nakade {
    killer: Colour,
    space: Bitboard,
    target: Bitboard,
    /// Whether the killer, to move, is known to win each position met in this pass.
    wins: FastMap<(u64, Option<(Point, Colour)>), bool>,
}

impl Nakade {
    fn survives(board: &Board, killer: Colour, space: Bitboard, target: Bitboard) -> bool {
        let wins = FastMap::default();
        let mut search = Nakade {
            killer,
            space,
            target,
            wins,
        };
        // A repetition counts as a failure, so go over the failures until no more become wins.
        loop {
            let known = search.wins.len();
            if search.kills(board) {
                return false;
            }
            search.wins.retain(|_, &mut wins| wins);
            if search.wins.len() == known {
                return true;
            }
        }
    }

    fn options(&self, board: Board, colour: Colour) -> impl Iterator<Item = Board> + use<> {
        let moves = self.space.iter().map(Move::Play).chain([Move::Pass]);
        moves.filter_map(move |played| {
            let mut next = board;
            next.play(colour, played).ok().map(|_| next)
        })
    }

    fn kills(&mut self, board: &Board) -> bool {
        let key = (board.hash(), board.ko());
        if let Some(&wins) = self.wins.get(&key) {
            return wins;
        }
        self.wins.insert(key, false);
        let wins = self.options(*board, self.killer).any(|next| {
            next.empty().intersects(self.target)
                || self
                    .options(next, !self.killer)
                    .all(|reply| self.kills(&reply))
        });
        self.wins.insert(key, wins);
        wins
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
