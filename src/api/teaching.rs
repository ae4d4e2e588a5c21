//! Solution trees, written from proofs.

use crate::board::Move;
use crate::collection::{Answer, Entry, Place};
use crate::format::Record;
use crate::problem::tree::Branch;
use crate::problem::{Outcome, Reason, Solution};
use crate::report::Exhibit;
use crate::report::solved::Solved;
use crate::search::Budget;
use crate::solve::{Options, SolveError, Solver};
use crate::teach::Breadth;

/// A solved problem, with the lines that a pupil would want to see.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// The answer, with its reason and its themes.
    pub solution: Solution,
    /// The right first moves and the tempting wrong ones. There is none without a proof.
    pub variations: Vec<Variation>,
    /// False if the budget cut the tree short.
    pub complete: bool,
    /// The problem as its file had it, with the tree merged in and the right lines marked.
    pub sgf: String,
}

/// A move of a solution tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variation {
    /// The move. The colours alternate.
    pub played: Move,
    /// Whether the side that began still gets the best outcome.
    pub right: bool,
    /// The target's fate, for the moves that a line is judged by.
    pub outcome: Option<Outcome>,
    /// At the end of a line, why it ends as it does.
    pub why: Option<Reason>,
    /// The moves that follow.
    pub next: Vec<Variation>,
}

fn variations(branch: Branch) -> Vec<Variation> {
    let variation = |(played, next): (Move, Branch)| Variation {
        played,
        right: next.right,
        outcome: next.outcome,
        why: next.why.clone(),
        next: variations(next),
    };
    branch.moves().map(variation).collect()
}

impl Solver {
    /// Solves a problem and writes its solution tree, as `tsumego solve --output` does.
    pub fn tree(&mut self, record: &Record, budget: Budget) -> Result<Lesson, SolveError> {
        let options = Options::within(budget);
        let answer = Answer::find(self, record, &options, None, Some(Breadth::ToRead))?;
        let entry = Entry {
            place: Place::default(),
            record: record.clone(),
        };
        let sgf = Solved::new(&entry, &answer).sgf().to_string();
        let tree = answer.tree.expect("a tree was asked for");
        Ok(Lesson {
            solution: answer.solution,
            variations: variations(tree.tree.root()),
            complete: tree.complete,
            sgf,
        })
    }
}
