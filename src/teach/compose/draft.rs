//! A problem in the making, and the changes that can be made to it.

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use super::any;
use crate::board::{Bitboard, Board, Colour, Point, Size, Symmetry};
use crate::problem::{Goal, Problem};

/// A string of the wall needs so many liberties outside.
const LIBERTIES_OF_A_WALL: usize = 3;
/// From end to end of a group in a book.
const USUAL_LENGTH: usize = 6;
/// Of so many changes, the one that looks best is made.
const CHANGES_WEIGHED: usize = 3;

/// Black is to play.
#[derive(Clone, Copy)]
pub struct Draft {
    pub board: Board,
    pub goal: Goal,
    /// Where stones are added and taken away. The wall stands round it.
    pub area: Bitboard,
    /// The defender's strings on these points are the target.
    pub core: Bitboard,
}

impl Draft {
    pub fn problem(&self) -> Problem {
        Problem::new(self.board, Colour::Black)
    }

    pub fn defender(&self) -> Colour {
        self.goal.defender(Colour::Black)
    }

    pub fn target(&self) -> Bitboard {
        let defenders = self.board.stones(self.defender());
        (self.core & defenders).flood(defenders)
    }

    /// Each point takes what stood on its `source`.
    fn redrawn(&self, source: impl Fn(Point) -> Option<Point>) -> Draft {
        let mut board = Board::new(Size::FULL);
        for point in board.points() {
            board.set(point, source(point).and_then(|it| self.board.at(it)));
        }
        let [area, core] = [self.area, self.core]
            .map(|old| (board.points()).filter(|it| source(it).is_some_and(|it| old.contains(it))));
        Draft {
            board,
            area,
            core,
            ..*self
        }
    }

    pub fn turned(&self, way: Symmetry) -> Draft {
        self.redrawn(|it| Some(way.inverse().point(Size::FULL, it)))
    }

    /// With one line of the fight doubled or left out, so that what lies beyond it moves.
    pub fn reshaped(&self, rng: &mut StdRng) -> Draft {
        let (Some(at), Some(way)) = (self.area.iter().choose(rng), Symmetry::all().choose(rng))
        else {
            return *self;
        };
        let (column, grows) = (way.point(Size::FULL, at).x(), rng.random());
        if column > Size::FULL.width() / 2 {
            return *self;
        }
        let source = |it: Point| match it.x() {
            x if grows && x > column => Size::FULL.point(x - 1, it.y()),
            x if !grows && x >= column => Size::FULL.point(x + 1, it.y()),
            _ => Some(it),
        };
        self.turned(way).redrawn(source).turned(way.inverse())
    }

    pub fn with(mut self, points: Bitboard, stone: Option<Colour>) -> Draft {
        points.for_each(|it| self.board.set(it, stone));
        self
    }

    /// With a change that tends to help `side`: a stone more, one of the opponent's less, or one moved.
    pub fn changed(&self, side: Colour, rng: &mut StdRng) -> Draft {
        let (board, free) = (&self.board, self.area & self.board.empty());
        let mut change = || {
            let (own, enemy) = (
                any(self.area & board.stones(side), rng),
                any(self.area & board.stones(!side), rng),
            );
            match rng.random_range(0..8) {
                0..3 => self.with(any(free & board.occupied().ringed(), rng), Some(side)),
                3..6 => self.with(enemy, None),
                6 => self
                    .with(own, None)
                    .with(any(free & own.ringed(), rng), Some(side)),
                _ => self.with(enemy, Some(side)),
            }
        };
        let changes = (0..CHANGES_WEIGHED)
            .map(|_| change())
            .filter(|it| it.board != *board);
        let odd = Vec::from_iter(changes.map(|it| (it.oddness(), it)));
        let noisy = odd
            .into_iter()
            .map(|it| (it.0 + 2.0 * rng.random::<f32>(), it.1));
        noisy
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(*self, |it| it.1)
    }

    /// In ranks: what its shapes count against it, since players would not leave them.
    pub fn oddness(&self) -> f32 {
        let (board, edge) = (&self.board, self.board.near_edge(1));
        if board.breathless_stone().is_some() || self.target().is_empty() {
            return f32::INFINITY;
        }
        let stones = board.occupied();
        // The 2×2 squares, each by its top left point.
        let squares = |[a, b, c, d]: [Bitboard; 4]| (a & b.left() & c.up() & d.left().up()).len();
        let faults = |colour: Colour| {
            let (own, enemy, empty) = (board.stones(colour), board.stones(!colour), board.empty());
            let strings = Vec::from_iter(board.strings_through(own & self.area));
            let triangles = (0..4).map(|gap| {
                squares(std::array::from_fn(|it| {
                    if it == gap { empty & self.area } else { own }
                }))
            });
            // Where there is no wall, weak stones would make another problem of it.
            let few = 1 + usize::from(!self.goal.is_life_and_death() && colour != self.defender());
            let short = (strings.iter()).filter(|&&it| board.liberties(it).len() <= few);
            let (usual, a_string) = if colour == self.defender() {
                (3, 0.5)
            } else {
                (2, 0.2)
            };
            let an_atari = if self.goal.is_life_and_death() {
                0.3
            } else {
                0.8
            };
            let low = own & edge & self.area;
            let is_cornered = |it| (Bitboard::around(it) & board.points()).len() == 2;
            1.2 * squares([own; 4]) as f32
                + 0.15 * triangles.sum::<usize>() as f32
                + 0.3 * squares([own, enemy, enemy, own]) as f32
                + an_atari * short.count() as f32
                + a_string * strings.len().saturating_sub(usual) as f32
                + 0.4 * (own & edge).len().saturating_sub(usual - 1) as f32
                + 0.8 * (low - stones.adjacent()).len() as f32
                + 1.0 * (low - own.adjacent()).filter(is_cornered).len() as f32
        };
        let length =
            (self.target().bounds()).map_or(0, |(a, b)| (b.x() - a.x()).max(b.y() - a.y()));
        let strays = (stones & self.area) - stones.adjacent() - stones.diagonal();
        Colour::BOTH.map(faults).iter().sum::<f32>()
            + 0.8 * strays.len() as f32
            + 1.2 * length.saturating_sub(USUAL_LENGTH) as f32
    }

    /// Whether the wall would have a gap without this stone, or a stone that is cut off and weak, or
    /// a cutting point without its tiger's mouth.
    /// The wall of a single string is the stones that touch it, and its friend.
    pub fn needs_for_wall(&self, stone: Point) -> bool {
        let (attackers, around) = (self.board.stones(!self.defender()), Bitboard::around(stone));
        if !self.goal.is_life_and_death() || !attackers.contains(stone) {
            let is_friend = !self.goal.is_life_and_death() && !self.area.contains(stone);
            return is_friend || attackers.contains(stone) && around.intersects(self.target());
        }
        let open = (around & self.board.points()) - attackers;
        let rest = self.with(Bitboard::single(stone), None).board;
        let parts = Vec::from_iter(rest.strings_through(around & attackers));
        let is_weak = |&it: &Bitboard| {
            !it.has_several() || (rest.liberties(it) - self.area).len() < LIBERTIES_OF_A_WALL
        };
        let bars =
            open.intersects(self.area) && !(open - self.area - self.board.near_edge(1)).is_empty();
        let is_mouth = |it: Point| (Bitboard::around(it) & attackers).len() == 3;
        let hangs = parts.is_empty()
            && !self.board.near_edge(1).contains(stone)
            && (open - self.area).iter().any(is_mouth);
        bars || !self.area.contains(stone)
            && (hangs || parts.len() > 1 && parts.iter().any(is_weak))
    }
}
