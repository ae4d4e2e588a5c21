//! A solution with its reason and its themes.

use crate::board::Move;
use crate::problem::{Problem, Solution};
use crate::solve::{Judge, Options, SolveError, Solver};

impl Solver {
    /// Solves a problem as [`solve`](Solver::solve) does, and then adds the reason and the themes with
    /// what is left of the budget. The line stops where the reason is plain.
    pub fn explain(
        &mut self,
        problem: &Problem,
        options: &Options,
    ) -> Result<Solution, SolveError> {
        problem.board.after(problem.to_play, &options.after)?;
        self.judge(problem, options.budget)?.explained(options)
    }
}

impl Judge<'_> {
    /// [`Judge::solve`], with the reason and the themes.
    pub(crate) fn explained(&mut self, options: &Options) -> Result<Solution, SolveError> {
        let solution = self.solve(options)?;
        Ok(self.explain(&options.after, solution))
    }

    /// Adds the reason and the themes to the `solution` after `line`, and their cost.
    pub(crate) fn explain(&mut self, line: &[Move], mut solution: Solution) -> Solution {
        if !solution.proven {
            return solution;
        }
        let (nodes, seconds) = (self.meter().nodes, self.meter().seconds());
        // With no patience the status stays the one that the solution has.
        self.with_patience(0, |judge| {
            solution.why = judge.why(line);
            solution.themes = judge.themes_after(line, solution.why.as_ref());
        });
        let first = solution.best_move;
        if let Some(why) =
            (solution.why.as_ref()).filter(|it| first.is_none() || !it.line.is_empty())
        {
            solution.line.clone_from(&why.line);
        }
        solution.nodes += self.meter().nodes - nodes;
        solution.seconds += self.meter().seconds() - seconds;
        solution
    }
}
