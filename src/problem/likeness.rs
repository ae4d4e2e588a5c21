//! Telling that two problems are one: turned, mirrored, moved along an edge or recoloured.

use super::Problem;
use crate::board::{Bitboard, Point, Symmetry};

/// An edge with more lines than this between it and the stones is out of the problem.
const NEAR_EDGE: usize = 3;

/// The same for all the ways in which a problem may be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Likeness {
    /// To the left, top, right and bottom edges.
    gaps: [usize; 4],
    /// From the stones' own corner: those of the side to play, and the opponent's.
    stones: [Vec<(usize, usize)>; 2],
}

/// A problem's likeness, and its marked target in each of the ways that give it.
pub struct Portrait {
    pub likeness: Likeness,
    pub targets: Vec<Vec<(usize, usize)>>,
}

impl Portrait {
    pub fn of(problem: &Problem) -> Portrait {
        let ways = Vec::from_iter(Symmetry::all().map(|way| drawn(problem, way)));
        let likeness = ways
            .iter()
            .map(|it| &it.0)
            .min()
            .expect("there are eight ways")
            .clone();
        let alike = ways
            .into_iter()
            .filter(|it| it.0 == likeness && !it.1.is_empty());
        Portrait {
            targets: alike.map(|it| it.1).collect(),
            likeness,
        }
    }
}

fn drawn(problem: &Problem, way: Symmetry) -> (Likeness, Vec<(usize, usize)>) {
    let (board, size) = (&problem.board, way.size(problem.board.size()));
    let turned =
        |points: Bitboard| Bitboard::from_iter(points.iter().map(|it| way.point(board.size(), it)));
    let (first, last) =
        (turned(board.occupied()).bounds()).unwrap_or((Point::new(0, 0), Point::new(0, 0)));
    let places = |points| {
        Vec::from_iter(
            turned(points)
                .iter()
                .map(|it| (it.x() - first.x(), it.y() - first.y())),
        )
    };
    let gaps = [
        first.x(),
        first.y(),
        size.width() - 1 - last.x(),
        size.height() - 1 - last.y(),
    ];
    let likeness = Likeness {
        gaps: gaps.map(|it| it.min(NEAR_EDGE + 1)),
        stones: [problem.to_play, !problem.to_play].map(|it| places(board.stones(it))),
    };
    let target = problem.target.unwrap_or_default() & board.occupied();
    (
        likeness,
        places(
            target.flood(board.stones(problem.to_play))
                | target.flood(board.stones(!problem.to_play)),
        ),
    )
}
