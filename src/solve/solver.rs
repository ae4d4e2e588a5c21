//! The solver as its users see it.

use super::arbiter::Arbiter;
use super::certificate::certificate;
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
        self.tables.equipment.threads = threads.max(1);
    }

    /// Finds the fate of the problem's target, and the move that brings it about.
    pub fn solve(&mut self, problem: &Problem, options: &Options) -> Result<Solution, SolveError> {
        Arbiter::new(&mut self.tables, problem, options).solve()
    }

    /// Solves a problem, and then writes its proofs as a line of JSON for [`verify`](crate::verify()).
    /// That is paid for outside the budget. A guess, a capture or a very large proof has none.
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
        let mut arbiter = Arbiter::new(&mut self.tables, problem, options);
        let solution = arbiter.solve()?;
        let study = arbiter.study.filter(|_| solution.goal.is_life_and_death());
        let proofs =
            study.map(|mut study| certificate(&mut study.siege, &solution, &options.after));
        Ok((solution, proofs.unwrap_or(Err(Omission::Tactical))))
    }

    /// Solves a problem and, if life and death bears the answer out, keeps its proofs for more
    /// questions. All share one budget.
    pub(crate) fn study(
        &mut self,
        problem: &Problem,
        budget: Budget,
    ) -> Result<(Solution, Option<Study<'_>>), SolveError> {
        let options = Options::within(budget);
        let mut arbiter = Arbiter::new(&mut self.tables, problem, &options);
        let solution = arbiter.solve()?;
        let is_borne_out = arbiter.life_and_death_agrees(&solution);
        Ok((solution, arbiter.study.filter(|_| is_borne_out)))
    }
}
