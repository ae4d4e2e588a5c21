//! Finding where a file's verdicts contradict the proofs.

use std::collections::VecDeque;

use super::book::Branch;
use super::doubt::{self, Doubt};
use super::judge::{Judge, Worth, then};
use super::{Finding, Kind};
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
    /// Those that end in one that needs more nodes.
    open: Vec<Vec<Move>>,
}

/// Judges each choice of the player's, the early and the easy ones first in case the budget runs out.
pub fn find<'a>(judge: &mut Judge, book: &'a Branch) -> Walk<'a> {
    judge.in_rounds(|judge| {
        let mut walk = Walk::default();
        let turns = walk.follow_right_lines(judge, book);
        let is_sound = walk.holds(&[], book);
        for (line, branch) in turns {
            let refuted = (walk.refuted.iter()).filter(|after| after[..after.len() - 1] == line);
            let mut faults = Vec::from_iter(refuted.map(|it| (Kind::WrongSolution, it.clone())));
            let missed = walk.missed_solutions(judge, &line, branch);
            faults.extend(missed.into_iter().map(|it| (Kind::MissedSolution, it)));
            for (kind, after) in faults {
                walk.report(judge, kind, &after, is_sound);
            }
        }
        walk
    })
}

/// Whether the move that ends `line` works, in a frame that holds the file's replies to it.
/// The outer `None` means that more nodes are needed.
fn works(judge: &mut Judge, (line, branch): (&[Move], &Branch)) -> Option<Option<bool>> {
    judge.keep_room_for(line, branch.next_moves().filter_map(Move::point).collect());
    judge.surely(|it| it.keeps(line, &[]))
}

impl<'a> Walk<'a> {
    fn doubt(&mut self, doubt: Doubt) {
        self.doubt.get_or_insert(doubt);
    }

    fn report(&mut self, judge: &mut Judge, kind: Kind, line: &[Move], is_sound: bool) {
        // A move outside the frame has been judged as a pass.
        let mut judged = line.to_vec();
        if let [.., last] = &mut judged[..]
            && judge.keeps(line, &[]).is_none()
        {
            *last = Move::Pass;
        }
        let mut evidence = match kind {
            Kind::WrongSolution => judge.refutation(&judged),
            _ => judge.best_play(&judged),
        };
        evidence.truncate(judge.legal_moves(line, &evidence));
        // An author whose solution works has read this fight, and may see more than the frame does.
        match is_sound.then(|| Doubt::about_fault(judge, &judged, &evidence)) {
            Some(Some(doubt)) => self.doubt(doubt),
            _ => self.findings.push(Finding {
                outcome: judge.outcome(&judged),
                ..judge.bare_finding(kind, line, &evidence)
            }),
        }
    }

    /// Sorts the moves that are called right, and returns the player's turns that were reached.
    fn follow_right_lines(&mut self, judge: &mut Judge, book: &'a Branch) -> Vec<Place<'a>> {
        let (mut turns, mut pending) = (Vec::new(), VecDeque::from([(Vec::new(), book)]));
        while let Some((line, branch)) = pending.pop_front() {
            for (played, next) in branch.right_moves() {
                let after = then(&line, &[played]);
                match works(judge, (&after, next)) {
                    Some(Some(true)) => {
                        self.doubt = self
                            .doubt
                            .take()
                            .or(doubt::denied_reply(judge, &after, next));
                        let replies = next.right_moves();
                        pending.extend(replies.map(|(reply, it)| (then(&after, &[reply]), it)));
                        self.right.push((after, next));
                    }
                    Some(Some(false)) => self.refuted.push(after),
                    Some(None) if line.is_empty() && is_beside_the_point(judge, played, book) => {
                        self.refuted.push(after);
                    }
                    Some(None) => self.doubt(Doubt::LeavesFrame(after)),
                    None => {
                        self.open.push(after);
                        self.doubt(Doubt::OutOfBudget);
                    }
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
        // What a move that works is worth depends on the file's own, so those get the nodes first.
        if solutions
            .iter()
            .any(|&it| self.open.contains(&then(line, &[it])))
        {
            return Vec::new();
        }
        let lacks_solution = !self.holds(line, branch);
        let mut missed = Vec::new();
        for (played, next) in branch.moves.iter().filter(|(_, next)| !next.right) {
            let after = then(line, &[*played]);
            if works(judge, (&after, next)) == Some(Some(true)) && !lacks_solution {
                // The author has a refutation, which may lead out of the frame some moves later.
                judge.keep_room_for(&after, next.points());
            }
            let worth = judge.surely(|it| it.worth(line, *played));
            match worth {
                Some(Some(Worth::Fails)) => self.wrong.push((after, next)),
                Some(Some(Worth::Lesser)) if !lacks_solution => {}
                Some(Some(Worth::Best | Worth::Lesser)) => {
                    let denied = doubt::denied_reply(judge, &after, next);
                    match (is_excused(judge, line, *played, &solutions), denied) {
                        (Some(true), _) => {}
                        (Some(false), Some(doubt)) if !lacks_solution => self.doubt(doubt),
                        (Some(false), _) => missed.push(after),
                        (None, _) => self.doubt(Doubt::OutOfBudget),
                    }
                }
                // A move outside the frame is as good as a pass.
                Some(None) if !judge.is_in_frame(&after) => {}
                // The target breaks out of every frame, which refutes an attack and no defence.
                Some(None)
                    if judge.study.solution.goal.attacks()
                        && judge.keeps(&after, &[]).is_none() => {}
                Some(None) => self.doubt(Doubt::WayOut(after)),
                None => self.doubt(Doubt::OutOfBudget),
            }
        }
        missed
    }
}

/// Whether a first move is a pass to the frame, where that fails and one of the file's wrong moves works.
fn is_beside_the_point(judge: &mut Judge, played: Move, book: &Branch) -> bool {
    let mut wrong = book.moves.iter().filter(|(_, next)| !next.right);
    !judge.is_in_frame(&[played])
        && wrong.any(|(other, next)| works(judge, (&[*other], next)) == Some(Some(true)))
        && judge.keeps(&[], &[Move::Pass]) == Some(false)
}

/// Whether a move that works may still be called wrong. `None` if more nodes are needed.
fn is_excused(judge: &mut Judge, line: &[Move], played: Move, solutions: &[Move]) -> Option<bool> {
    // The solver's own move has been through these tests.
    if line.is_empty() && solutions.is_empty() && judge.study.solution.best_move == Some(played) {
        return Some(false);
    }
    // Once the group's fate is settled, the file chooses between moves for their points.
    judge.surely(|it| it.is_settled(line) == Some(true) || it.postpones(line, played, solutions))
}
