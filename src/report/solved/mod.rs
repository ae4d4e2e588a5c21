//! What `solve` says about a problem.

mod exhibit;
pub mod json;
mod sgf;
mod text;

pub use text::Tally;

use super::Diagram;
use super::words::{answer_sentence, capitalised, fate};
use crate::audit::{SolutionTree, alternating};
use crate::board::{Colour, Move, Size};
use crate::collection::{Answer, Entry, Place};
use crate::format::Record;
use crate::problem::{Problem, Solution};

const CUT_SHORT: &str = "The budget ran out before the tree was complete.";

/// A problem with its answer. It displays as a diagram with words.
pub struct Solved<'a> {
    place: &'a Place,
    record: &'a Record,
    problem: &'a Problem,
    after: &'a [Move],
    solution: &'a Solution,
    tree: Option<&'a SolutionTree>,
}

impl<'a> Solved<'a> {
    pub fn new(entry: &'a Entry, answer: &'a Answer) -> Solved<'a> {
        Solved {
            place: &entry.place,
            problem: &entry.record.problem,
            record: &entry.record,
            tree: answer.tree.as_ref(),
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

    fn colour_of(&self, tree: &SolutionTree, step: usize) -> Colour {
        let player = self.problem.to_play;
        player.after(tree.ancestry(step).count() - 1)
    }

    /// What to say at a step that ends a line, such as "Correct. White is dead."
    fn verdict_in_words(&self, tree: &SolutionTree, step: usize) -> Option<String> {
        if tree.children(Some(step)).next().is_some() {
            return None;
        }
        let verdict = if tree.steps[step].right {
            "Correct."
        } else {
            "Wrong."
        };
        Some(match tree.ancestry(step).find_map(|step| step.outcome) {
            Some(outcome) => format!("{verdict} {}.", capitalised(&fate(self.solution, outcome))),
            None => verdict.into(),
        })
    }
}
