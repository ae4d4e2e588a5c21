//! A problem from a game, whose surroundings have been surveyed.

use super::selector::Selection;
use super::{Group, Judge, Neighbours, Solver};
use crate::problem::{Goal, Problem};
use crate::search::Budget;

impl Solver {
    /// The judge of a marked target among its `neighbours`, whose lines the problem's own player begins.
    pub(crate) fn judge_among(
        &mut self,
        problem: &Problem,
        neighbours: Neighbours,
        budget: Budget,
    ) -> Option<Judge<'_>> {
        let (board, stones) = (&problem.board, problem.target?);
        let group = Group {
            board,
            stones,
            neighbours,
        };
        let Judge {
            mut cx, selection, ..
        } = self.judge_group(group, budget)?.0;
        let attacks = !board.stones(problem.to_play).intersects(stones);
        let problem = problem.clone().with_goal(Goal::of_fight(attacks));
        let mut selection = Selection::of(&mut cx, &problem, selection.candidate);
        selection.proof.neighbours = neighbours;
        Some(Judge::new(cx, &problem, selection))
    }
}
