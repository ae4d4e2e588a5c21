//! Solution trees held against proofs.

mod book;
mod faults;
mod finding;
mod remarks;
mod undecided;

pub use finding::{Finding, FindingKind};
pub(crate) use remarks::{
    LATEST_REPLY, NODES_FOR_A_REMARK, WEAK_MARGIN, patience, stubborn_replies,
};
pub use undecided::Undecided;

use crate::board::Move;
use crate::format::Record;
use crate::problem::Solution;
use crate::problem::tree::Branch;
use crate::search::Budget;
use crate::solve::{SolveError, Solver};

/// No mark is about the pass, and its refutation is often the hardest, so it gets only so many nodes
/// and a share of the problem's.
const NODES_FOR_A_PASS: u64 = 15_000;

/// Whether a tree is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every mark is proven right.
    Ok,
    /// A proof contradicts it.
    Faults,
    /// Some or all of it was not judged.
    Undecided,
}

/// What became of one problem's tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// `None` if there was nothing to hold it against.
    pub solution: Option<Solution>,
    /// The faults come first.
    pub findings: Vec<Finding>,
    /// Why some or all of the tree was not judged.
    pub undecided: Option<Undecided>,
    /// False if the budget ran out before every kind of finding had been looked for.
    pub complete: bool,
}

impl Solver {
    /// Holds a problem's own variations against proofs, all from one table and within one budget.
    pub fn check(&mut self, record: &Record, budget: Budget) -> Result<Audit, SolveError> {
        let (problem, tree) = (&record.problem, &record.variations);
        let (playable, illegal) = tree.playable(problem.board, problem.to_play);
        let illegal = illegal.into_iter().map(|(id, cause)| Finding {
            kind: FindingKind::IllegalMove(cause),
            line: tree.line(id),
            evidence: Vec::new(),
            outcome: None,
        });
        let (book, findings) = (playable.root(), illegal.collect());
        let mut audit = Audit {
            solution: None,
            findings,
            undecided: Some(Undecided::NoSolution),
            complete: true,
        };
        if book.children.is_empty() {
            return Ok(audit);
        }
        let mut judge = self.judge_as_claimed(problem, &book::claims(book), budget)?;
        let solution = judge.solution(&[])?;
        let reason = judge.with_patience(NODES_FOR_A_PASS + solution.nodes / 16, |it| {
            Undecided::about_the_problem(it, &solution)
        });
        let right = Vec::from_iter(book.right_moves().map(|it| it.0));
        audit.undecided = match reason
            .or_else(|| Undecided::about_the_target(&mut judge, &solution, book))
        {
            Some(Undecided::Hopeless) if solution.proven && right.is_empty() => None,
            Some(Undecided::Settled) if solution.proven && right == [Move::Pass] => None,
            _ if right.is_empty() => Some(Undecided::NoSolution),
            Some(reason) => Some(reason),
            None => {
                let walk = faults::find(&mut judge, &solution, book);
                let nodes = patience(&solution, NODES_FOR_A_REMARK);
                let mut remarks = judge.with_patience(nodes, |it| remarks::find(it, book, &walk));
                remarks.retain(|it| tree.disputed_first_moves().all(|first| it.line != [first]));
                // A target in doubt may confirm a tree, by parting its moves as the file does, and faults none.
                let is_confirmed = walk.findings.is_empty() && !walk.wrong.is_empty();
                let unsure = (!solution.proven && !is_confirmed).then_some(Undecided::Unproven);
                let reason = unsure.or(Undecided::about_the_remarks(problem, &solution, &remarks));
                let findings = walk.findings.into_iter().chain(remarks);
                audit.findings.extend(findings.filter(|_| reason.is_none()));
                reason.or(walk.undecided)
            }
        };
        (audit.solution, audit.complete) = (Some(solution), !judge.is_spent());
        for finding in &mut audit.findings {
            judge.with_patience(NODES_FOR_A_REMARK, |it| {
                book::complete_evidence(it, book, finding)
            });
        }
        Ok(audit)
    }
}

impl Audit {
    /// All of it in a word.
    pub fn verdict(&self) -> Verdict {
        if self.findings.iter().any(|finding| finding.kind.is_fault()) {
            Verdict::Faults
        } else if self.undecided.is_some() {
            Verdict::Undecided
        } else {
            Verdict::Ok
        }
    }
}
