//! Who is expected to own each point, with each side to play.

use super::{Evaluation, Map, sign};
use crate::board::{Bitboard, Board, Colour, Point, Symmetry};
use crate::net::residual::Weights;

pub struct Ownership {
    /// Each point's worth to Black, with Black and with White to play.
    owners: [Map; 2],
}

impl Ownership {
    /// The mean of the built-in network's views of the board, turned in up to four `ways`.
    pub fn new(board: &Board, ways: usize) -> Ownership {
        // Half turns and reflections in the diagonals.
        let turns = [0, 3, 4, 7].map(|way| Symmetry::all().nth(way).expect("there are eight"));
        let (weights, turns) = (Weights::built_in(), &turns[..ways]);
        let owners = Colour::BOTH.map(|mover| {
            let view = |&way: &Symmetry| Evaluation::turned(&weights, board, mover, way).owner;
            let views = Vec::from_iter(turns.iter().map(view));
            let total = |point| views.iter().map(|view| view.at(point)).sum::<f32>();
            Map::new(board.points(), |point| {
                sign(mover) * total(point) / ways as f32
            })
        });
        Ownership { owners }
    }

    /// A point's worth to Black.
    pub fn at(&self, point: Point, mover: Colour) -> f32 {
        self.owners[mover as usize].at(point)
    }

    /// The mean worth of `points` to `owner`, from -1 to 1.
    pub fn worth(&self, points: Bitboard, owner: Colour, mover: Colour) -> f32 {
        sign(owner) * self.owners[mover as usize].sum(points) / points.len().max(1) as f32
    }

    /// The same, whoever plays.
    pub fn mean_worth(&self, points: Bitboard, owner: Colour) -> f32 {
        (self.worth(points, owner, owner) + self.worth(points, owner, !owner)) / 2.0
    }
}
