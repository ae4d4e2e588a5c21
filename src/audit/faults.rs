//! Finding where a file's verdicts contradict the proofs.

use std::collections::VecDeque;

use super::book::Branch;
use super::judge::{Judge, Worth, then};
use super::{Doubt, Finding, Kind};
use crate::board::Move;

/// A line, and what the file has after it.
type Place<'a> = (Vec<Move>, &'a Branch);

/// What a walk through the right lines found.
#[derive(Default)]
pub struct Walk<'a> {
    pub findings: Vec<Finding>,
    pub doubt: Option<Doubt>,
    /// The lines that end in a move that is rightly called right.
    pub right: Vec<Place<'a>>,
    /// The lines that end in a move that is rightly called wrong.
    pub wrong: Vec<Place<'a>>,
    /// The lines that end in a move that is called right and fails.
    refuted: Vec<Vec<Move>>,
}

/// Judges each choice of the player's, the early ones first in case the budget runs out.
pub fn find<'a>(judge: &mut Judge, book: &'a Branch) -> Walk<'a> {
    let mut walk = Walk::default();
    let turns = walk.follow_right_lines(judge, book);
    let is_sound = walk.holds(&[], book);
    for (line, branch) in turns {
        let refuted = (walk.refuted.iter()).filter(|after| after[..after.len() - 1] == line);
        let mut faults = Vec::from_iter(refuted.map(|after| (Kind::WrongSolution, after.clone())));
        let missed = walk.missed_solutions(judge, &line, branch);
        faults.extend(missed.into_iter().map(|it| (Kind::MissedSolution, it)));
        for (kind, after) in faults {
            let evidence = match kind {
                Kind::WrongSolution => judge.refutation(&after),
                _ => judge.best_play(&after),
            };
            // An author whose solution works has read this fight, and may see more than the frame does.
            match is_sound.then(|| Doubt::about_fault(judge, &after, &evidence)) {
                Some(Some(doubt)) => _ = walk.doubt.get_or_insert(doubt),
                _ => walk.findings.push(judge.finding(kind, &after, &evidence)),
            }
        }
    }
    walk
}

impl<'a> Walk<'a> {
    /// Sorts the moves that are called right, and returns the player's turns that were reached.
    fn follow_right_lines(&mut self, judge: &mut Judge, book: &'a Branch) -> Vec<Place<'a>> {
        let (mut turns, mut pending) = (Vec::new(), VecDeque::from([(Vec::new(), book)]));
        while let Some((line, branch)) = pending.pop_front() {
            for (played, next) in branch.right_moves() {
                let after = then(&line, &[played]);
                match judge.keeps(&after, &[]) {
                    Some(true) => {
                        let replies = next.right_moves();
                        pending.extend(replies.map(|(reply, it)| (then(&after, &[reply]), it)));
                        self.right.push((after, next));
                    }
                    Some(false) => self.refuted.push(after),
                    None => _ = self.doubt.get_or_insert(Doubt::unanswered(judge, &after)),
                }
            }
            turns.push((line, branch));
        }
        turns
    }

    /// Whether some right line through `line` is not refuted.
    fn holds(&self, line: &[Move], branch: &Branch) -> bool {
        let mut moves = branch.right_moves().peekable();
        !self.refuted.iter().any(|refuted| refuted == line)
            && (moves.peek().is_none()
                || moves.any(|(played, next)| self.holds(&then(line, &[played]), next)))
    }

    /// The lines that end in a move that works, although the file calls it wrong.
    fn missed_solutions(
        &mut self,
        judge: &mut Judge,
        line: &[Move],
        branch: &'a Branch,
    ) -> Vec<Vec<Move>> {
        let solutions: Vec<Move> = (branch.right_moves())
            .filter(|&(played, next)| self.holds(&then(line, &[played]), next))
            .map(|(played, _)| played)
            .collect();
        let lacks_solution = !self.holds(line, branch);
        let mut missed = Vec::new();
        for (played, next) in branch.moves.iter().filter(|(_, next)| !next.right) {
            let after = then(line, &[*played]);
            match judge.worth(line, *played) {
                Some(Worth::Fails) => self.wrong.push((after, next)),
                Some(Worth::Lesser) if !lacks_solution => {}
                Some(Worth::Best | Worth::Lesser) => {
                    match is_excused(judge, line, *played, &solutions) {
                        Some(true) => {}
                        Some(false) => missed.push(after),
                        None => self.doubt = Some(Doubt::OutOfBudget),
                    }
                }
                // A move that leaves the frame is as good as a pass, and rightly called wrong.
                None if !judge.study.is_spent() => {}
                None => self.doubt = Some(Doubt::OutOfBudget),
            }
        }
        missed
    }
}

/// Whether a move that works may still be called wrong. `None` if the budget runs out.
fn is_excused(judge: &mut Judge, line: &[Move], played: Move, solutions: &[Move]) -> Option<bool> {
    // The solver's own move has been through these tests.
    if line.is_empty() && solutions.is_empty() && judge.study.solution.best_move == Some(played) {
        return Some(false);
    }
    // Once the group's fate is settled, the file chooses between moves for their points.
    let is_excused =
        judge.is_settled(line) == Some(true) || judge.postpones(line, played, solutions);
    (!judge.study.is_spent()).then_some(is_excused)
}
