//! All that `solve` works out about one problem.

use crate::board::Move;
use crate::format::Record;
use crate::problem::{Note, Outcome, Solution};
use crate::solve::{Options, SolveError, Solver};
use crate::teach::{Breadth, ProvenLines, write_tree};

pub struct Answer {
    /// The moves that were played before the question was put.
    pub after: Vec<Move>,
    pub solution: Solution,
    /// On request, the tree of the problem itself, with `after` as one of its lines.
    pub tree: Option<ProvenLines>,
}

impl Answer {
    /// Solves a problem, unless its solution is `known`. The solution and the tree share one budget.
    pub fn find(
        solver: &mut Solver,
        record: &Record,
        options: &Options,
        known: Option<Solution>,
        breadth: Option<Breadth>,
    ) -> Result<Answer, SolveError> {
        let after = options.after.clone();
        let (solution, tree) = match breadth {
            Some(breadth) if known.is_none() && after.is_empty() && !options.all_moves => {
                let (solution, tree) = write_tree(solver, record, &[], breadth, options.budget)?;
                (solution, Some(tree))
            }
            _ => {
                let solution =
                    known.map_or_else(|| solver.explain(&record.problem, options), Ok)?;
                let rest = options.budget.less(solution.nodes, solution.seconds);
                let asked = [&after[..], &solution.line].concat();
                let tree = breadth.map(|it| write_tree(solver, record, &asked, it, rest));
                (solution, tree.transpose()?.map(|(_, tree)| tree))
            }
        };
        Ok(Answer {
            after,
            solution,
            tree,
        })
    }

    /// Whether a larger budget would add nothing.
    pub fn is_final(&self) -> bool {
        let mut outcomes = self.solution.moves.iter().flatten();
        self.solution.proven
            && !self.solution.note_codes.contains(&Note::KoTermsOpen)
            && outcomes.all(|&(_, outcome)| outcome != Outcome::Unknown)
            && self.tree.as_ref().is_none_or(|tree| tree.complete)
    }
}
