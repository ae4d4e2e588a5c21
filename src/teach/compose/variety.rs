//! Keeping repeats out of a batch.

use crate::board::{Bitboard, Move};
use crate::hashing::FastSet;
use crate::problem::likeness::{Likeness, Portrait};
use crate::problem::{Problem, Solution};

/// The problems that have been seen, however they were turned or coloured.
#[derive(Default)]
pub struct Variety {
    problems: FastSet<Likeness>,
    shapes: FastSet<Likeness>,
}

impl Variety {
    /// Notes a problem, and says whether it is new.
    pub fn admit(&mut self, problem: &Problem) -> bool {
        self.problems.insert(Portrait::of(problem).likeness)
    }

    /// Notes a group with its answer, and says whether they are new whatever the wall.
    pub fn admit_shape(&mut self, problem: &Problem, solution: &Solution) -> bool {
        let (mut shape, attacker) = (problem.clone(), !solution.defender());
        let key = Bitboard::from_iter(solution.best_move.and_then(Move::point));
        (problem.board.stones(attacker)).for_each(|it| shape.board.set(it, None));
        key.for_each(|it| shape.board.set(it, Some(attacker)));
        !solution.goal.is_life_and_death() || self.shapes.insert(Portrait::of(&shape).likeness)
    }
}
