//! What a position is worth, in points.

use std::fmt;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::count;
use crate::analysis::Grade;
use crate::analysis::network::{Evaluation, sign};
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::net::logistic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Evaluator {
    /// Territory, potential, group safety, endangered strings and shape
    Fitted,
    /// Stones on the board: a baseline
    Stones,
    /// The count after a random game
    Playout,
}

impl Evaluator {
    /// The lead of `colour`, which is to play, before komi. The network makes it `fitted`.
    pub fn lead(self, board: &Board, colour: Colour, fitted: f32) -> f32 {
        match self {
            Evaluator::Fitted => fitted,
            Evaluator::Stones => {
                board.stones(colour).len() as f32 - board.stones(!colour).len() as f32
            }
            Evaluator::Playout => sign(colour) * playout(*board, colour),
        }
    }
}

/// Black's lead at the end of a random game in which nobody fills an eye.
fn playout(mut board: Board, mut colour: Colour) -> f32 {
    let mut random = SmallRng::seed_from_u64(board.hash());
    let mut passes = 0;
    for _ in 0..3 * board.points().len() {
        let others = board.points() - board.stones(colour);
        let short = |point: &Point| {
            let strings = board
                .size()
                .neighbours(*point)
                .map(|stone| board.string(stone));
            strings.map(|string| board.liberties(string).len()).min() == Some(1)
        };
        let eyes = board.empty() - others.adjacent();
        let mut open: Vec<Point> = (board.empty() - eyes)
            .iter()
            .chain(eyes.iter().filter(short))
            .collect();
        passes += 1;
        while let Some(&point) = open.choose(&mut random) {
            if board.play(colour, Move::Play(point)).is_ok() {
                passes = 0;
                break;
            }
            open.retain(|&other| other != point);
        }
        if passes == 2 {
            break;
        }
        colour = !colour;
    }
    count::Count::played_out(&board).lead()
}

/// The fitted evaluation, by the kind of point that the static analysis sees. Each point counts
/// once, at its expected worth to the side to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    endangered_strings: f32,
    /// The other stones, each at the safety of its group.
    groups: f32,
    territory: f32,
    potential: f32,
    /// The boundaries and the open board, where cuts and other defects tell.
    shape: f32,
}

impl Terms {
    pub fn of(evaluation: &Evaluation) -> Terms {
        let analysis = &evaluation.analysis;
        let mut rest = evaluation.board().points();
        let mut take = |sets: &mut dyn Iterator<Item = Bitboard>| {
            let points = Bitboard::union(sets) & rest;
            rest -= points;
            evaluation.owner.sum(points)
        };
        let endangered = analysis
            .strings
            .iter()
            .filter(|s| s.grade >= Grade::Dangerous);
        Terms {
            endangered_strings: take(&mut endangered.map(|graded| graded.string.stones)),
            groups: take(&mut analysis.groups.iter().map(|group| group.stones)),
            territory: take(&mut analysis.groups.iter().map(|group| group.territory)),
            potential: take(&mut analysis.groups.iter().map(|group| group.potential)),
            shape: evaluation.owner.sum(rest) + evaluation.correction,
        }
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "territory {:+.1}, potential {:+.1}, groups {:+.1}, endangered strings {:+.1}, shape {:+.1}",
            self.territory, self.potential, self.groups, self.endangered_strings, self.shape
        )
    }
}

/// A rough chance of winning with a `margin` after komi, while `doubt` points are undecided.
pub fn chance(margin: f32, doubt: f32) -> f32 {
    logistic(margin / (0.3 + doubt.sqrt()))
}
