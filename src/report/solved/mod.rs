//! What `solve` says about a problem.

mod exhibit;
pub mod json;
mod sgf;
mod text;

pub use text::Tally;

use super::Diagram;
use super::words::{GUESS, answer_sentence, capitalised, fate_of, question};
use crate::board::{Colour, Move, Size};
use crate::collection::{Answer, Entry, Place};
use crate::format::Record;
use crate::problem::tree::Tree;
use crate::problem::{Note, Problem, Solution};
use crate::teach::SolutionTree;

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
        self.problem
            .to_play
            .alternating(&[self.after, &self.solution.line].concat())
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

    /// What is asked of the problem's own position. It does not give the answer away.
    fn question(&self) -> String {
        let (player, asked) = (self.problem.to_play, self.tree.and_then(|it| it.goal));
        let goal = asked.map_or(self.solution.goal, |it| it.0);
        let asks_status = self.after.is_empty() && self.solution.is_settled();
        match self.tree.map_or(asks_status, |it| it.asks_status) {
            true => format!(
                "{player} to play. What is the status of {}'s group?",
                goal.defender(player)
            ),
            false => question(player, goal),
        }
    }

    /// What the file's own first comment says besides.
    fn authors_question(&self) -> String {
        let comment = without_earlier_guess(&self.record.variations.node(Tree::ROOT).comment);
        let (question, sentence) = (self.question(), self.sentence());
        let is_ours = |line: &str| {
            line == question || line == sentence || self.solution.notes.iter().any(|it| it == line)
        };
        Vec::from_iter(comment.lines().filter(|it| !is_ours(it))).join("\n")
    }

    /// What to say at a step that ends a line, such as "Correct. White is dead."
    fn verdict_in_words(&self, tree: &SolutionTree, step: usize) -> Option<String> {
        let is_aside = |id| id >= tree.main_steps().len();
        if (tree.children(Some(step))).any(|child| is_aside(child) == is_aside(step)) {
            return None;
        }
        let right = tree.steps()[step].right;
        let verdict = if right { "Correct." } else { "Wrong." };
        let since_the_choice = tree.ancestry(step).take_while(|it| it.right == right);
        let outcome = { since_the_choice }.find_map(|step| step.outcome);
        let (player, goal) = (
            self.problem.to_play,
            tree.goal.map_or(self.solution.goal, |it| it.0),
        );
        Some(
            match outcome.or(tree.goal.filter(|_| right).map(|it| it.1)) {
                Some(outcome) => format!(
                    "{verdict} {}.",
                    capitalised(&fate_of(goal.defender(player), goal, outcome))
                ),
                None => verdict.into(),
            },
        )
    }
}

/// A comment without what an earlier run said of its unfinished search.
pub fn without_earlier_guess(comment: &str) -> String {
    let is_stale = |line: &str| {
        line.starts_with(GUESS)
            || line == CUT_SHORT
            || Note::ABOUT_THE_SEARCH
                .iter()
                .any(|it| it.sentence() == line)
    };
    Vec::from_iter(comment.split('\n').filter(|it| !is_stale(it))).join("\n")
}
