//! What `solve` says about a problem.

mod exhibit;
mod json;
mod sgf;
mod text;

pub use text::Tally;

use super::Diagram;
use super::words::answer_sentence;
use crate::audit::{Lesson, alternating};
use crate::board::{Colour, Move, Size};
use crate::collection::{Answer, Entry, Place};
use crate::format::Record;
use crate::problem::{Problem, Solution};

/// A problem with its answer. It displays as a diagram with words.
pub struct Solved<'a> {
    place: &'a Place,
    record: &'a Record,
    problem: &'a Problem,
    after: &'a [Move],
    solution: &'a Solution,
    lesson: Option<&'a Lesson>,
}

impl<'a> Solved<'a> {
    pub fn new(entry: &'a Entry, answer: &'a Answer) -> Solved<'a> {
        Solved {
            place: &entry.place,
            problem: &entry.record.problem,
            record: &entry.record,
            lesson: answer.lesson.as_ref(),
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
