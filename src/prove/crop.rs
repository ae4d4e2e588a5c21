//! The part of the board that a region needs, turned so that its nearest edge is on top.

use crate::board::{Bitboard, Bits, Board, Move, Point, Size, Symmetry};
use crate::framing::Region;
use crate::search::proof::{PASS, Step};

#[derive(Clone, Debug)]
pub struct Crop {
    pub width: usize,
    pub height: usize,
    size: Size,
    symmetry: Symmetry,
    /// The top left corner on the turned board.
    corner: Point,
    /// The points of the board that are kept.
    kept: Bitboard,
}

impl Crop {
    /// A position gets the same crop however it is turned, and so the same search. Training asks
    /// for the runner-up orientation too, by `rank`.
    pub fn new(board: &Board, region: &Region, rank: usize) -> Crop {
        let size = board.size();
        let mut symmetries: Vec<Symmetry> = Symmetry::all().collect();
        symmetries.sort_by_cached_key(|symmetry| {
            let sum = |set: Bitboard, part: fn(Point) -> usize| -> usize {
                set.iter()
                    .map(|point| part(symmetry.point(size, point)))
                    .sum()
            };
            let scatter = |point: Point| crate::hashing::mix(point.index() as u64) as u16 as usize;
            let stones = [region.attacker, !region.attacker]
                .map(|colour| sum(board.stones(colour), scatter));
            (
                sum(region.target, Point::y),
                sum(region.target, Point::x),
                stones,
            )
        });
        let symmetry = symmetries[rank];
        let needed = region.points | region.brittle[0];
        let needed = needed.ringed() & board.points();
        let origin = Point::new(0, 0);
        let (low, high) = needed.bounds().unwrap_or((origin, origin));
        let (a, b) = (symmetry.point(size, low), symmetry.point(size, high));
        Crop {
            width: a.x().abs_diff(b.x()) + 1,
            height: a.y().abs_diff(b.y()) + 1,
            size,
            symmetry,
            corner: Point::new(a.x().min(b.x()), a.y().min(b.y())),
            kept: Bitboard::rectangle(low, high),
        }
    }

    pub fn index(&self, point: Point) -> Option<usize> {
        self.kept.contains(point).then(|| {
            let turned = self.symmetry.point(self.size, point);
            (turned.y() - self.corner.y()) * (self.width + 1) + turned.x() - self.corner.x()
        })
    }

    pub fn point(&self, index: usize) -> Point {
        let (x, y) = (index % (self.width + 1), index / (self.width + 1));
        let turned = Point::new(x + self.corner.x(), y + self.corner.y());
        self.symmetry
            .inverse()
            .point(self.symmetry.size(self.size), turned)
    }

    pub fn bits<const N: usize>(&self, points: Bitboard) -> Bits<N> {
        (points & self.kept)
            .iter()
            .filter_map(|point| self.index(point))
            .collect()
    }

    pub fn played(&self, step: Step) -> Move {
        match step {
            PASS => Move::Pass,
            _ => Move::Play(self.point(step.into())),
        }
    }
}
