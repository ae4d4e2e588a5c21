//! Finding where a file's verdicts contradict the proofs.

use std::collections::VecDeque;

use super::{Branch, Finding, FindingKind, Undecided};
use crate::board::Move;
use crate::problem::Solution;
use crate::solve::{Judge, Worth, then};

/// A line, and what the file has after it.
type Place<'a> = (Vec<Move>, Branch<'a>);

/// What a walk through the right lines found.
#[derive(Default)]
pub struct Walk<'a> {
    pub findings: Vec<Finding>,
    pub undecided: Option<Undecided>,
    /// The lines that end in a move that is rightly called right.
    pub right: Vec<Place<'a>>,
    /// The lines that end in a move that is rightly called wrong.
    pub wrong: Vec<Place<'a>>,
    /// The lines that end in a move that is called right and fails.
    refuted: Vec<Vec<Move>>,
    /// Those that end in one that needs more nodes.
    open: Vec<Vec<Move>>,
}

/// Judges each choice of the player's, the early and the easy ones first in case the budget runs out.
pub fn find<'a>(judge: &mut Judge, solution: &Solution, book: Branch<'a>) -> Walk<'a> {
    judge.in_rounds(|judge| {
        let mut walk = Walk::default();
        let turns = walk.follow_right_lines(judge, book);
        let is_sound = walk.holds(&[], book);
        for (line, branch) in turns {
            let refuted = (walk.refuted.iter()).filter(|after| after[..after.len() - 1] == line);
            let mut faults =
                Vec::from_iter(refuted.map(|it| (FindingKind::WrongSolution, it.clone())));
            let missed = walk.missed_solutions(judge, &line, branch);
            faults.extend(
                missed
                    .into_iter()
                    .map(|it| (FindingKind::MissedSolution, it)),
            );
            for (kind, after) in faults {
                let evidence = match kind {
                    FindingKind::WrongSolution => judge.refuting_line(&after),
                    _ => super::remarks::best_play(judge, &after),
                };
                // An author whose solution works has read this fight, and may see more than the proof does.
                match is_sound.then(|| Undecided::about_a_fault(judge, solution, &after, &evidence))
                {
                    Some(Some(reason)) => walk.doubt(reason),
                    _ => walk
                        .findings
                        .push(Finding::new(judge, kind, &after, &evidence)),
                }
            }
        }
        walk
    })
}

impl<'a> Walk<'a> {
    fn doubt(&mut self, reason: Undecided) {
        self.undecided.get_or_insert(reason);
    }

    /// Sorts the moves that are called right, and returns the player's turns that were reached.
    fn follow_right_lines(&mut self, judge: &mut Judge, book: Branch<'a>) -> Vec<Place<'a>> {
        let (mut turns, mut pending) = (Vec::new(), VecDeque::from([(Vec::new(), book)]));
        while let Some((line, branch)) = pending.pop_front() {
            for (played, next) in branch.right_moves() {
                let after = then(&line, &[played]);
                match judge.surely(|it| it.keeps(&after)) {
                    Some(Some(true)) => {
                        let replies = next.right_moves();
                        pending.extend(replies.map(|(reply, it)| (then(&after, &[reply]), it)));
                        self.right.push((after, next));
                    }
                    Some(Some(false)) => self.refuted.push(after),
                    Some(None) => self.doubt(Undecided::TooOpen(after)),
                    None => {
                        self.open.push(after);
                        self.doubt(Undecided::OutOfBudget);
                    }
                }
            }
            turns.push((line, branch));
        }
        turns
    }

    /// Whether some right line through `line` is not refuted.
    fn holds(&self, line: &[Move], branch: Branch) -> bool {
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
        branch: Branch<'a>,
    ) -> Vec<Vec<Move>> {
        let solutions: Vec<Move> = (branch.right_moves())
            .filter(|&(played, next)| self.holds(&then(line, &[played]), next))
            .map(|(played, _)| played)
            .collect();
        // What a move that works is worth depends on the file's own, so those get the nodes first.
        if solutions
            .iter()
            .any(|&it| self.open.contains(&then(line, &[it])))
        {
            return Vec::new();
        }
        let lacks_solution = !self.holds(line, branch);
        let mut missed = Vec::new();
        for (played, next) in branch.moves().filter(|(_, next)| !next.right) {
            let after = then(line, &[played]);
            // Once the group's fate is settled, the file chooses between moves for their points.
            let is_missed = |judge: &mut Judge| {
                let is_own = line.is_empty() && solutions.is_empty();
                (lacks_solution || judge.worth(line, played) == Some(Worth::Best))
                    && (is_own || judge.is_settled(line) != Some(true))
                    && !judge.postpones(line, played, &solutions)
            };
            let mut keeps = judge.surely(|it| it.keeps(&after));
            // The file's own refutation may lie outside the region, and is one move less to prove.
            let mut replies = next.next_moves().map(|it| then(&after, &[it]));
            if keeps.flatten().is_none() && replies.any(|it| judge.keeps(&it) == Some(false)) {
                keeps = Some(Some(false));
            }
            match keeps {
                Some(Some(false)) => self.wrong.push((after, next)),
                Some(Some(true)) => match judge.surely(|it| {
                    is_missed(it).then(|| lacks_solution || withstands(it, &after, next))
                }) {
                    Some(Some(true)) => missed.push(after),
                    Some(Some(false)) => self.doubt(Undecided::TooOpen(after)),
                    Some(None) => {}
                    None => self.doubt(Undecided::OutOfBudget),
                },
                // The target breaks out of every region, which refutes an attack and no defence.
                Some(None) if judge.attacker_moves(line) => {}
                Some(None) => self.doubt(Undecided::WayOut(after)),
                None => self.doubt(Undecided::OutOfBudget),
            }
        }
        missed
    }
}

/// Whether the move that ends `line`, and works, is also proven to work against the file's refutations.
fn withstands(judge: &mut Judge, line: &[Move], branch: Branch) -> bool {
    branch.moves().all(|(played, next)| {
        let after = then(line, &[played]);
        match judge.keeps(&after) {
            Some(true) => withstands(judge, &after, next),
            _ => line.len().is_multiple_of(2),
        }
    })
}
