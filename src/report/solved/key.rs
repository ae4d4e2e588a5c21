//! A problem's part of a sheet's key: its solution and its failures, each with its reason.

use std::iter::successors;

use super::Solved;
use crate::board::{Bitboard, Move};
use crate::problem::tree::Branch;
use crate::report::svg::Figure;
use crate::report::words::fate_of;
use crate::report::{Diagram, reason};

/// How many wrong first moves are refuted.
const FAILURES: usize = 2;

impl Solved<'_> {
    /// The solution, and then the most tempting wrong moves.
    pub(in crate::report) fn key_with_failures(&self) -> Vec<Figure> {
        let (board, player) = (self.problem.board, self.problem.to_play);
        let ((tree, _), mut solution) = (self.lines(false).playable(board, player), self.key());
        let main = successors(Some(tree.root()), |it| Some(it.right_moves().next()?.1));
        if let Some(end) = main.last() {
            reason::mark(&mut solution.diagram, &Solved::points_to_mark(end));
            let text = self.reason_at(end).filter(|it| !end.comment.contains(it));
            solution.caption.extend(text.map(|it| (None, it)));
        }
        let wrong = (tree.root().children()).filter(|it| it.is_proven && !it.right);
        let failures = wrong.filter_map(|it| self.failure(it)).take(FAILURES);
        [solution].into_iter().chain(failures).collect()
    }

    /// A wrong first move, played out to its reason.
    fn failure(&self, first: Branch) -> Option<Figure> {
        let mut proven = successors(Some(first), |it| it.children().find(|it| it.is_proven));
        let end = proven.find(|it| it.why.is_some())?;
        let (why, player) = (end.why.as_ref()?, self.problem.to_play);
        let mut line = Vec::from_iter(end.ancestry().filter_map(|it| Some(it.played?.1)));
        line.reverse();
        line.extend(&why.line);
        line.pop_if(|it| *it == Move::Pass);
        let (board, goal) = (&self.problem.board, self.proofs()?.goal.0);
        let mut diagram = Diagram::of_line(board, Bitboard::EMPTY, &player.alternating(&line));
        reason::mark(&mut diagram, &why.points);
        let fate = |outcome| {
            format!(
                "After 1, {}.",
                fate_of(
                    goal.defender(player),
                    goal,
                    self.solution.all_stones,
                    outcome
                )
            )
        };
        let title = format!("Failure: {}", self.size().move_name(line[0]));
        let words = first
            .outcome
            .map(fate)
            .into_iter()
            .chain([why.text.clone()]);
        Some(Figure::new(diagram, title, words))
    }
}
