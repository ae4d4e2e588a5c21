//! What the fitted weights make of a position: who will own each point, and what looks good.

use std::cell::RefCell;

use super::features::{self, Facing};
use crate::analysis::Analysis;
use crate::board::{Bitboard, Board, Colour, Move, Point, Size, Symmetry};
use crate::net::convolution::Grid;
use crate::net::logistic;
use crate::net::residual::{Activations, Head, Weights};

/// A number for each point of a board.
#[derive(Clone, Debug)]
pub struct Map([f32; Point::COUNT]);

impl Map {
    pub fn new(points: Bitboard, mut value: impl FnMut(Point) -> f32) -> Map {
        let mut map = Map([0.0; Point::COUNT]);
        points
            .iter()
            .for_each(|point| map.0[point.index()] = value(point));
        map
    }

    pub fn at(&self, point: Point) -> f32 {
        self.0[point.index()]
    }

    pub fn set_at(&mut self, point: Point, value: f32) {
        self.0[point.index()] = value;
    }

    pub fn sum(&self, points: Bitboard) -> f32 {
        points.iter().map(|point| self.at(point)).sum()
    }
}

pub struct Outlook {
    pub analysis: Analysis,
    pub to_play: Colour,
    /// Each point's expected worth when the game is counted: 1 if the side to play is sure of
    /// it, -1 if the opponent is.
    pub owner: Map,
    /// How good a move on each empty point looks, before the modules have their say.
    pub shape: Map,
    /// The same for a pass.
    pub pass: f32,
}

thread_local! {
    static SCRATCH: RefCell<Activations> = RefCell::new(Activations::new(Grid(Size::FULL)));
}

impl Outlook {
    pub fn new(weights: &Weights, board: &Board, to_play: Colour) -> Outlook {
        Outlook::turned(weights, board, to_play, Symmetry::IDENTITY)
    }

    /// The network's errors differ with the way the board is turned, so a mean is more exact.
    pub fn turned(
        weights: &Weights,
        board: &Board,
        to_play: Colour,
        symmetry: Symmetry,
    ) -> Outlook {
        SCRATCH.with_borrow_mut(|pass| Outlook::traced(weights, board, to_play, symmetry, pass))
    }

    /// Leaves every layer's output in `pass`.
    pub fn traced(
        weights: &Weights,
        board: &Board,
        to_play: Colour,
        symmetry: Symmetry,
        pass: &mut Activations,
    ) -> Outlook {
        let (analysis, size, points) = (Analysis::new(board), board.size(), board.points());
        let facing = Facing { size, symmetry };
        features::fill(pass, &analysis, to_play, facing);
        weights.forward(pass);
        let read = |head, point| weights.read(pass, head, facing.cell(point));
        Outlook {
            analysis,
            to_play,
            owner: Map::new(points, |point| {
                2.0 * logistic(read(Head::Owner, point)) - 1.0
            }),
            shape: Map::new(board.empty(), |point| read(Head::Shape, point)),
            pass: points.iter().map(|p| read(Head::Pass, p)).sum::<f32>() / points.len() as f32,
        }
    }

    pub fn board(&self) -> &Board {
        self.analysis.table.board()
    }

    /// How good a move looks, as the logarithm of its odds.
    pub fn look_of(&self, played: Move) -> f32 {
        played
            .point()
            .map_or(self.pass, |point| self.shape.at(point))
    }

    /// The mean worth of `points` to `colour`.
    pub fn worth(&self, points: Bitboard, colour: Colour) -> f32 {
        sign(colour) * sign(self.to_play) * self.owner.sum(points) / points.len().max(1) as f32
    }

    /// The expected lead of the side to play, before komi.
    pub fn lead(&self) -> f32 {
        self.owner.sum(self.board().points())
    }

    /// How much of `points` is still undecided, in points.
    pub fn doubt(&self, points: Bitboard) -> f32 {
        points
            .iter()
            .map(|point| 1.0 - self.owner.at(point).abs())
            .sum()
    }
}

/// Turns a figure seen from Black's side to `colour`'s, and back.
pub fn sign(colour: Colour) -> f32 {
    match colour {
        Colour::Black => 1.0,
        Colour::White => -1.0,
    }
}
