//! What `solve` says about a problem.

mod exhibit;
pub mod json;
mod key;
mod lines;
mod position;
mod sgf;
mod text;

pub use lines::without_earlier_guess;
pub use text::Tally;

use super::words::{answer_sentence, question, question_of_status};
use super::{Diagram, reason};
use crate::board::{Colour, Move, Size};
use crate::collection::{Answer, Entry, Place};
use crate::format::Record;
use crate::problem::{Problem, Solution};
use crate::teach::ProvenLines;

const CUT_SHORT: &str = "The budget ran out before the tree was complete.";

/// A problem with its answer. It displays as a diagram with words.
pub struct Solved<'a> {
    pub(super) place: &'a Place,
    pub(super) record: &'a Record,
    pub(super) problem: &'a Problem,
    pub(super) solution: &'a Solution,
    after: &'a [Move],
    proven: Option<&'a ProvenLines>,
}

impl<'a> Solved<'a> {
    pub fn new(entry: &'a Entry, answer: &'a Answer) -> Solved<'a> {
        Solved {
            place: &entry.place,
            record: &entry.record,
            problem: &entry.record.problem,
            solution: &answer.solution,
            after: &answer.after,
            proven: answer.tree.as_ref(),
        }
    }

    pub(super) fn size(&self) -> Size {
        self.problem.board.size()
    }

    /// From the problem's own position to the end of the main line.
    fn whole_line(&self) -> Vec<(Colour, Move)> {
        (self.problem.to_play).alternating(&[self.after, &self.solution.line].concat())
    }

    fn diagram(&self) -> Diagram {
        let (board, solution) = (&self.problem.board, self.solution);
        let mut diagram = Diagram::of_line(board, solution.target, &self.whole_line());
        (solution.why.iter()).for_each(|it| reason::mark(&mut diagram, &it.points));
        diagram
    }

    fn sentence(&self) -> String {
        answer_sentence(self.size(), self.after, self.solution)
    }

    /// The proven lines, if there are any.
    fn proofs(&self) -> Option<&ProvenLines> {
        self.proven.filter(|it| it.tree.len() > 1)
    }

    /// Whether the file has an answer, and no proof takes its place.
    fn is_authors(&self) -> bool {
        let mut right = self.record.variations.root().right_moves();
        let has_answer = right.any(|(played, it)| {
            !it.is_disputed && it.played == Some((self.problem.to_play, played))
        });
        has_answer && self.proofs().is_none()
    }

    /// What is asked of the problem's own position. It gives away neither the answer nor a guess.
    fn question(&self) -> String {
        let player = self.problem.to_play;
        match (
            self.proofs().map(|it| (it.goal.0, it.asks_status)),
            self.problem.goal,
        ) {
            (Some((goal, true)), _) => question_of_status(player, goal),
            (Some((goal, _)), _) => question(player, goal, self.solution.all_stones),
            (_, Some(goal)) => question(player, goal, self.problem.all_stones),
            _ => format!("{player} to play."),
        }
    }

    /// What to warn of if a proof is at odds with the file's own answer.
    pub fn difference(&self) -> Option<String> {
        let verb = if self.is_authors() {
            "differs from the file's answer, which stands"
        } else {
            "overrules marks of the file"
        };
        (self.proven?.differs).then(|| format!("the proof {verb}. {}", self.sentence()))
    }
}
