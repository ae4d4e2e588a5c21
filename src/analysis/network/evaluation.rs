//! What the fitted weights make of a position: who will own each point, and what looks good.

use std::cell::RefCell;

use super::features::{self, Facing};
use crate::analysis::Analysis;
use crate::board::{Bitboard, Board, Colour, Move, Point, Symmetry};
use crate::net::residual::{Activations, Weights};
use crate::net::{Grid, logistic};

/// A number for each point of a board.
#[derive(Clone, Debug)]
pub struct Map([f32; Point::COUNT]);

impl Map {
    const ZERO: Map = Map([0.0; Point::COUNT]);

    pub fn new(points: Bitboard, mut value: impl FnMut(Point) -> f32) -> Map {
        let mut map = Map::ZERO;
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

pub struct Evaluation {
    pub analysis: Analysis,
    pub to_play: Colour,
    /// Each point's expected worth when the game is counted: 1 if the side to play is sure of
    /// it, -1 if the opponent is.
    pub owner: Map,
    /// How good a move on each empty point looks, before the modules have their say.
    pub shape: Map,
    /// The same for a pass.
    pub pass: f32,
    /// What the sum of the owners misses of the lead.
    pub correction: f32,
}

/// A position, and which way round the network sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub board: &'a Board,
    pub to_play: Colour,
    pub symmetry: Symmetry,
}

impl View<'_> {
    pub fn facing(self) -> Facing {
        Facing {
            size: self.board.size(),
            symmetry: self.symmetry,
        }
    }

    /// How much one point's [`Head::Lead`](crate::net::residual::Head::Lead) counts.
    pub fn lead_share(self) -> f32 {
        1.0 / (3.0 * (self.board.points().len() as f32).sqrt())
    }
}

thread_local! {
    static SCRATCH: RefCell<Activations> = RefCell::default();
}

impl Evaluation {
    pub fn new(weights: &Weights, board: &Board, to_play: Colour) -> Evaluation {
        Evaluation::turned(weights, board, to_play, Symmetry::IDENTITY)
    }

    /// The network's errors differ with the way the board is turned, so a mean is more exact.
    pub fn turned(
        weights: &Weights,
        board: &Board,
        to_play: Colour,
        symmetry: Symmetry,
    ) -> Evaluation {
        let views = [View {
            board,
            to_play,
            symmetry,
        }];
        SCRATCH.with_borrow_mut(|pass| Evaluation::traced(weights, &views, pass).swap_remove(0))
    }

    /// The outlooks of `views` that show one size. Every layer's output is left in `pass`.
    pub fn traced(weights: &Weights, views: &[View], pass: &mut Activations) -> Vec<Evaluation> {
        let size = views[0].facing().shown();
        let grid = Grid {
            width: size.width(),
            height: size.height(),
            boards: views.len(),
        };
        let inputs = pass.input(grid).chunks_exact_mut(grid.area());
        let mut outlooks = Vec::from_iter(views.iter().zip(inputs).map(|(view, cells)| {
            let analysis = Analysis::new(view.board);
            features::fill(cells, &analysis, view.to_play, view.facing());
            let (owner, shape) = (Map::ZERO, Map::ZERO);
            Evaluation {
                analysis,
                to_play: view.to_play,
                owner,
                shape,
                pass: 0.0,
                correction: 0.0,
            }
        }));
        weights.forward(pass);
        let read = weights.read(pass);
        for (number, (view, evaluation)) in views.iter().zip(&mut outlooks).enumerate() {
            let (facing, lead_share) = (view.facing(), view.lead_share());
            for point in view.board.points() {
                let [owner, shape, pass, lead] = read(number * grid.area() + facing.cell(point));
                evaluation.owner.set_at(point, 2.0 * logistic(owner) - 1.0);
                if view.board.at(point).is_none() {
                    evaluation.shape.set_at(point, shape);
                }
                evaluation.pass += pass / grid.area() as f32;
                evaluation.correction += lead * lead_share;
            }
        }
        outlooks
    }

    pub fn board(&self) -> &Board {
        self.analysis.table.board()
    }

    /// How good a move looks, as the logarithm of its odds.
    pub fn policy_of(&self, played: Move) -> f32 {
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
        self.owner.sum(self.board().points()) + self.correction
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
