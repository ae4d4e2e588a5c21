//! Solution trees held against proofs, and new ones written from proofs.

mod book;
mod doubt;
mod faults;
mod judge;
mod lesson;
mod remarks;

pub use doubt::Doubt;
pub use lesson::{Lesson, Step};

use crate::board::{Colour, IllegalMove, Move};
use crate::problem::tree::Tree;
use crate::problem::{Outcome, Problem, Solution};
use crate::search::Budget;
use crate::solve::{SolveError, Solver};
use book::Branch;
use judge::Judge;

/// The moves with their colours.
pub fn alternating(first: Colour, moves: &[Move]) -> Vec<(Colour, Move)> {
    let colours = [first, !first].into_iter().cycle();
    colours.zip(moves.iter().copied()).collect()
}

/// What is amiss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A line marked right throws away the best outcome.
    WrongSolution,
    /// A move that the file treats as wrong reaches the best outcome.
    MissedSolution,
    IllegalMove(IllegalMove),
    /// A first move that is not in the file reaches the best outcome.
    UnlistedSolution,
    /// A wrong move has no reply, or none that refutes it.
    MissingRefutation,
    /// A right line lacks the opponent's most stubborn answer.
    WeakReply,
}

impl Kind {
    /// Whether the file is wrong, and not just incomplete.
    pub fn is_fault(self) -> bool {
        matches!(
            self,
            Kind::WrongSolution | Kind::MissedSolution | Kind::IllegalMove(_)
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    /// From the start to the move at issue.
    pub line: Vec<(Colour, Move)>,
    /// The moves after `line` that show why.
    pub evidence: Vec<(Colour, Move)>,
    /// The target's fate after `line`.
    pub outcome: Option<Outcome>,
}

impl Finding {
    fn new(kind: Kind, line: Vec<(Colour, Move)>) -> Finding {
        Finding {
            kind,
            line,
            evidence: Vec::new(),
            outcome: None,
        }
    }
}

impl Judge<'_> {
    fn finding(&mut self, kind: Kind, line: &[Move], evidence: &[Move]) -> Finding {
        Finding {
            evidence: alternating(self.colour_after(line), evidence),
            outcome: self.outcome(line),
            ..Finding::new(kind, alternating(self.solution.to_play, line))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Ok,
    Faults,
    Undecided,
}

/// What became of one problem's tree.
#[derive(Clone, Debug)]
pub struct Audit {
    /// `None` if there was nothing to hold it against.
    pub solution: Option<Solution>,
    /// The faults come first.
    pub findings: Vec<Finding>,
    /// Why some or all of the tree was not judged.
    pub doubt: Option<Doubt>,
    /// False if the budget ran out before every kind of finding had been looked for.
    pub complete: bool,
}

impl Audit {
    /// Holds a problem's variations against proofs, all from one table and within one budget.
    pub fn of(
        solver: &mut Solver,
        problem: &Problem,
        tree: &Tree,
        budget: Budget,
    ) -> Result<Audit, SolveError> {
        let (book, findings) = Branch::read(tree, problem.board, problem.to_play);
        let mut audit = Audit {
            solution: None,
            findings,
            doubt: Some(Doubt::NoSolution),
            complete: true,
        };
        if book.right_moves().next().is_none() {
            return Ok(audit);
        }
        let (solution, judge) = Judge::open(solver, problem, budget)?;
        let Some(mut judge) = judge else {
            audit.solution = Some(solution);
            audit.doubt = Some(Doubt::Tactical);
            return Ok(audit);
        };
        audit.solution = Some(judge.solution.clone());
        audit.doubt = doubt::about(&mut judge, problem, &book);
        if audit.doubt.is_none() {
            let walk = faults::find(&mut judge, &book);
            let mut remarks = remarks::find(&mut judge, &book, &walk);
            remarks.retain(|remark| {
                tree.disputed_first_moves()
                    .all(|first| remark.line != [first])
            });
            if doubt::is_loose(problem, &judge.solution, &remarks) {
                audit.doubt = Some(Doubt::Loose);
            } else {
                audit
                    .findings
                    .extend(walk.findings.into_iter().chain(remarks));
                audit.doubt = walk.doubt;
            }
        }
        audit.complete = !judge.study.is_spent();
        Ok(audit)
    }

    pub fn verdict(&self) -> Verdict {
        if self.findings.iter().any(|finding| finding.kind.is_fault()) {
            Verdict::Faults
        } else if self.doubt.is_some() {
            Verdict::Undecided
        } else {
            Verdict::Ok
        }
    }
}
