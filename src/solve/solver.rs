//! The solver as its users see it.

use super::context::Tables;
use super::evidence::{self, Claim};
use super::selector::TargetSelector;
use super::{Judge, Options, Precedent, SolveError};
use crate::problem::certificate::{Certificate, Omission, Record};
use crate::problem::{Doubt, Problem, Solution};
use crate::search::Budget;

/// Solves problems one after another, reusing its tables.
pub struct Solver {
    pub(super) tables: Tables,
    pub(super) precedents: Vec<Precedent>,
}

impl Solver {
    /// A solver whose tables stay within `memory_bytes`.
    pub fn new(memory_bytes: usize) -> Solver {
        Solver {
            tables: Tables::new(memory_bytes),
            precedents: Vec::new(),
        }
    }

    /// Lets one hard problem use this many threads. With more than one, runs may differ in their
    /// node counts and in which of several solutions they give.
    pub fn set_threads(&mut self, threads: usize) {
        self.tables.config.threads = threads.max(1);
    }

    /// Finds the fate of the problem's target, and the move that brings it about.
    pub fn solve(&mut self, problem: &Problem, options: &Options) -> Result<Solution, SolveError> {
        problem.board.after(problem.to_play, &options.after)?;
        self.judge(problem, options.budget)?.solve(options)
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
        self.judge(problem, options.budget)?.certified(options)
    }

    /// Finds out what a problem asks, and makes a judge of its lines. All share one budget.
    pub fn judge(&mut self, problem: &Problem, budget: Budget) -> Result<Judge<'_>, SolveError> {
        self.judge_as_claimed(problem, &[], budget)
    }

    /// The same, where the file's own lines help to tell what it asks.
    pub(crate) fn judge_as_claimed(
        &mut self,
        problem: &Problem,
        claims: &[Claim],
        budget: Budget,
    ) -> Result<Judge<'_>, SolveError> {
        let mut cx = self.tables.context(budget);
        cx.hints = evidence::hints(problem, claims);
        let selection = TargetSelector::new(&mut cx, problem)?.select(claims)?;
        Ok(Judge::new(cx, problem, selection))
    }
}

impl Judge<'_> {
    pub(crate) fn certified(
        &mut self,
        options: &Options,
    ) -> Result<(Solution, Result<Certificate, Omission>), SolveError> {
        let mut solution = self.solve(options)?;
        let proofs = self.certificate(&options.after, &solution);
        if proofs == Err(Omission::Unconfirmed) {
            self.withdraw(&options.after, Doubt::Unconfirmed);
            solution = self.solve(options)?;
        }
        Ok((solution, proofs))
    }

    pub(crate) fn solve(&mut self, options: &Options) -> Result<Solution, SolveError> {
        match options.all_moves {
            true => self.solution_with_all_moves(&options.after),
            false => self.solution(&options.after),
        }
    }
}
