//! What `solve` says about a problem.

mod json;
mod text;

pub use text::Tally;

use super::Diagram;
use super::words::{alternating, answer_sentence};
use crate::board::{Colour, Move, Size};
use crate::collection::{Entry, Place};
use crate::problem::{Problem, Solution};

/// A solution, and the moves that were played before the question was put.
pub struct Answer {
    pub after: Vec<Move>,
    pub solution: Solution,
}

/// A problem with its answer. It displays as a diagram with words.
pub struct Solved<'a> {
    place: &'a Place,
    problem: &'a Problem,
    after: &'a [Move],
    solution: &'a Solution,
}

impl<'a> Solved<'a> {
    pub fn new(entry: &'a Entry, answer: &'a Answer) -> Solved<'a> {
        Solved {
            place: &entry.place,
            problem: &entry.record.problem,
            after: &answer.after,
            solution: &answer.solution,
        }
    }

    fn size(&self) -> Size {
        self.problem.board.size()
    }

    /// From the problem's own position to the end of the main line.
    fn whole_line(&self) -> Vec<(Colour, Move)> {
        alternating(
            self.problem.to_play,
            &[self.after, &self.solution.line].concat(),
        )
    }

    fn diagram(&self) -> Diagram {
        Diagram::of_line(
            &self.problem.board,
            self.solution.target,
            &self.whole_line(),
        )
    }

    fn sentence(&self) -> String {
        answer_sentence(self.size(), self.after, self.solution)
    }
}
