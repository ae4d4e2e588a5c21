//! Solution trees held against proofs, and new ones written from proofs.

mod asides;
mod book;
mod doubt;
mod faults;
mod finding;
mod frames;
mod judge;
mod remarks;
mod tree;
mod writer;

pub use doubt::Doubt;
pub use finding::{Finding, Kind, alternating};
pub use tree::{Breadth, SolutionTree, Step};
pub use writer::write_tree;

use crate::board::Move;
use crate::problem::tree::Tree;
use crate::problem::{Problem, Solution};
use crate::search::Budget;
use crate::solve::{SolveError, Solver};
use book::Branch;
use judge::Judge;

/// No mark is about the pass, and its refutation is often the hardest, so it gets only so many nodes
/// and a share of the problem's.
const NODES_FOR_A_PASS: u64 = 15_000;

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
    nodes: u64,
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
            nodes: 0,
        };
        if book.moves.is_empty() {
            return Ok(audit);
        }
        let mut judge = Judge::new(solver.study_as_claimed(problem, &book.claims(), budget)?);
        audit.solution = Some(judge.study.solution.clone());
        let nodes = NODES_FOR_A_PASS + judge.study.solution.nodes / 16;
        judge.part_frames();
        audit.doubt =
            doubt::about(&mut judge, nodes).or_else(|| doubt::about_the_target(&mut judge, &book));
        let right = Vec::from_iter(book.right_moves().map(|it| it.0));
        let agrees_on_status = match audit.doubt {
            Some(Doubt::Hopeless) => right.is_empty(),
            Some(Doubt::Settled) => right == [Move::Pass],
            _ => false,
        };
        if agrees_on_status && judge.study.solution.proven {
            audit.doubt = None;
        } else if right.is_empty() {
            audit.doubt = Some(Doubt::NoSolution);
        } else if audit.doubt.is_none() {
            let walk = faults::find(&mut judge, &book);
            let mut remarks = remarks::find(&mut judge, &book, &walk);
            remarks.retain(|remark| {
                tree.disputed_first_moves()
                    .all(|first| remark.line != [first])
            });
            if doubt::is_loose(problem, &judge.study.solution, &remarks) {
                audit.doubt = Some(Doubt::Loose);
            } else {
                audit
                    .findings
                    .extend(walk.findings.into_iter().chain(remarks));
                audit.doubt = walk.doubt;
            }
        }
        audit.complete = !judge.study.is_spent();
        audit.nodes = judge.study.siege.tools.meter.nodes;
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
