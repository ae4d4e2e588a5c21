//! A solution with its reason and its themes.

use crate::board::Move;
use crate::problem::{Problem, Reason, Solution};
use crate::review::Mistake;
use crate::search::Budget;
use crate::solve::{Group, Judge, Options, SolveError, Solver};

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

    /// Why the move of a mistake fails, with its refutation. `None` for a guess or a wasted move, or
    /// unless the position after the move is proven again within the budget.
    pub fn explain_mistake(&mut self, mistake: &Mistake, budget: Budget) -> Option<Reason> {
        let (turn, (neighbours, _)) = (&mistake.turn, mistake.basis()?);
        let group = Group {
            board: &turn.after,
            stones: mistake.target.flood(turn.after.stones(mistake.owner)),
            neighbours,
        };
        let (mut judge, openings) = self.judge_group(group, budget)?;
        let opening = &openings[!turn.colour as usize];
        judge.outcome(opening).filter(|&it| it == mistake.after)?;
        judge.why(opening)
    }

    /// Gives each mistake its reason, and ends its refutation there.
    pub(crate) fn explain_mistakes(&mut self, mistakes: &mut [Mistake], budget: Budget) {
        for mistake in mistakes {
            mistake.why = self.explain_mistake(mistake, budget);
            if let Some(why) = &mistake.why {
                mistake.refutation.clone_from(&why.line);
            }
        }
    }
}

impl Judge<'_> {
    /// How the opponent answers the move that ends `line`, if that was not the best: its reply, and
    /// best play until the reason is plain. The reply is a pass if none is needed.
    pub fn refutation(&mut self, line: &[Move]) -> Vec<Move> {
        let proof = self.refuting_line(line);
        match (!proof.is_empty()).then(|| self.why(line)).flatten() {
            Some(why) if why.line.is_empty() => vec![Move::Pass],
            Some(why) => why.line,
            None => proof,
        }
    }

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
