//! What the tests of several modules set up. In a diagram `X` is Black and `O` is White.

use crate::board::{Board, Colour, Move, Size};
use crate::problem::{Problem, Solution};
use crate::search::Budget;
use crate::solve::{Options, Solver};

/// The rows in the top left corner of a 19×19 board.
pub fn corner(rows: &str, to_play: Colour) -> Problem {
    let (drawn, mut board) = (Board::from_rows(rows), Board::new(Size::FULL));
    for point in drawn.occupied() {
        board.set(point, drawn.at(point));
    }
    Problem::new(board, to_play)
}

pub fn at(vertex: &str) -> Move {
    Size::FULL.parse_move(vertex).unwrap()
}

pub fn solver() -> Solver {
    Solver::new(16 << 20)
}

pub fn nodes(most: u64) -> Options {
    Options::within(Budget::nodes(most))
}

pub fn solved(problem: &Problem, most_nodes: u64) -> Solution {
    solver().solve(problem, &nodes(most_nodes)).unwrap()
}
