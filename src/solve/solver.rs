//! The solver as its users see it.

use super::certificate::certificate;
use super::evidence::Claim;
use super::options::{Options, SolveError};
use super::study::Study;
use super::tools::Tables;
use crate::problem::certificate::{Certificate, Omission, Record};
use crate::problem::{Problem, Solution};
use crate::search::Budget;

/// Solves problems one after another, reusing its tables.
pub struct Solver {
    pub(super) tables: Tables,
}

impl Solver {
    /// A solver whose tables stay within `memory_bytes`.
    pub fn new(memory_bytes: usize) -> Solver {
        let tables = Tables::new(memory_bytes);
        Solver { tables }
    }

    /// Lets one hard problem use this many threads. With more than one, runs may differ in their
    /// node counts and in which of several solutions they give.
    pub fn set_threads(&mut self, threads: usize) {
        self.tables.config.threads = threads.max(1);
    }

    /// Finds the fate of the problem's target, and the move that brings it about.
    pub fn solve(&mut self, problem: &Problem, options: &Options) -> Result<Solution, SolveError> {
        Ok(Study::of(&mut self.tables, problem, options, &[])?.solution)
    }

    /// Solves a problem, and then writes its proofs as a line of JSON for [`verify`](crate::verify()).
    /// That is paid for outside the budget. A guess or a very large proof has none.
    pub fn certify(
        &mut self,
        problem: &Problem,
        options: &Options,
    ) -> Result<(Solution, Option<String>), SolveError> {
        let (solution, proof) = self.solve_with_certificate(problem, options)?;
        let record = proof.map(|proof| Record::new(problem.name().unwrap_or_default(), Ok(proof)));
        Ok((
            solution,
            record.ok().and_then(|it| serde_json::to_string(&it).ok()),
        ))
    }

    pub(crate) fn solve_with_certificate(
        &mut self,
        problem: &Problem,
        options: &Options,
    ) -> Result<(Solution, Result<Certificate, Omission>), SolveError> {
        let mut study = Study::of(&mut self.tables, problem, options, &[])?;
        let proofs = certificate(&mut study.siege, &study.solution, &options.after);
        Ok((study.solution, proofs))
    }

    /// Solves a problem and keeps its proofs for more questions. All share one budget.
    pub(crate) fn study(
        &mut self,
        problem: &Problem,
        budget: Budget,
    ) -> Result<Study<'_>, SolveError> {
        self.study_as_claimed(problem, &[], budget)
    }

    /// The same, where the file's own lines help to tell what it asks.
    pub(crate) fn study_as_claimed(
        &mut self,
        problem: &Problem,
        claims: &[Claim],
        budget: Budget,
    ) -> Result<Study<'_>, SolveError> {
        Study::of(&mut self.tables, problem, &Options::within(budget), claims)
    }
}
