//! Life and death as a proof search.

mod answer;
pub mod bench;
mod certificate;
mod game;
mod level;
mod lines;
mod prover;
mod readings;
#[cfg(test)]
pub(crate) mod shapes;
mod siege;
mod study;
#[cfg(test)]
pub(crate) mod tests;
mod tools;
pub mod training;
mod trial;
mod trust;
mod verdict;
mod wall;

pub use study::Study;

use crate::board::Move;
use crate::capture::{Reader, tactics};
use crate::problem::{Problem, Solution};
use crate::search::Budget;
use crate::search::proof::Engine;

/// What to ask of a problem.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What the problem may cost. The default has no limit.
    pub budget: Budget,
    /// Find the outcome of every first move.
    pub all_moves: bool,
    /// Play these moves first, against the problem's own target.
    pub after: Vec<Move>,
}

/// Why a problem cannot be solved as it was put.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SolveError(String);

impl From<String> for SolveError {
    fn from(cause: String) -> SolveError {
        SolveError(cause)
    }
}

/// Solves problems one after another, reusing its tables.
pub struct Solver {
    engine: Engine,
    reader: Reader,
    pattern_bytes: usize,
    threads: usize,
}

impl Solver {
    /// A solver whose tables stay within `memory_bytes`.
    pub fn new(memory_bytes: usize) -> Solver {
        Solver {
            engine: Engine::new(memory_bytes / 8 * 5),
            reader: Reader::new(),
            pattern_bytes: memory_bytes / 6,
            threads: 1,
        }
    }

    /// Lets one hard problem use this many threads. With more than one, runs may differ in their
    /// node counts and in which of several solutions they give.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    /// Finds the fate of the problem's target, and the move that brings it about.
    pub fn solve(&mut self, problem: &Problem, options: &Options) -> Result<Solution, SolveError> {
        self.solve_then(problem, options, |_| {})
    }

    /// Hands the finished study to `afterwards`, if the problem is one of life and death.
    fn solve_then(
        &mut self,
        problem: &Problem,
        options: &Options,
        mut afterwards: impl FnMut(&mut Study),
    ) -> Result<Solution, SolveError> {
        tactics::solve(
            problem,
            options.budget,
            options.all_moves,
            &options.after,
            |budget, favourite| {
                let mut study = Study::open(self, problem, budget, Default::default())?;
                study.favourite = favourite;
                study.settle(&options.after)?;
                if options.all_moves {
                    study.weigh_all_moves();
                }
                afterwards(&mut study);
                Ok(study.solution)
            },
        )
    }

    /// Solves a problem and keeps its proofs for more questions, all within one budget.
    pub(crate) fn study(
        &mut self,
        problem: &Problem,
        budget: Budget,
        favourite: Option<Move>,
    ) -> Result<Study<'_>, SolveError> {
        let mut study = Study::open(self, problem, budget, Default::default())?;
        study.favourite = favourite;
        study.settle(&[])?;
        Ok(study)
    }
}
