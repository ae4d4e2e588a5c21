//! Choosing what an unmarked diagram is about.
//!
//! In a book a move matters, and few moves work. A reading that fails this test gives way to a
//! rival that passes it.

use super::Study;
use super::siege::Siege;
use super::trust::Finding;
use super::verdict::{Verdict, level_to_reach};
use crate::board::{Bitboard, Move};
use crate::problem::Outcome;

/// What each rival reading may cost.
const NODES_A_TRY: u64 = 25_000;
/// What the test of one more solution may cost beyond an eighth of the nodes so far.
const NODES_A_SOLUTION: u64 = 1500;
const MOST_SOLUTIONS: usize = 4;
/// The count of solutions ends when so many moves have failed.
const MOST_FAILURES: usize = 3;

const OTHER_STONES: &str = "The likeliest reading of the diagram makes no problem, so another was taken. Mark the target to be sure.";

impl Study<'_> {
    pub(super) fn read_diagram(&mut self) -> Finding {
        let finding = self.find(&[]);
        let verdict = match finding {
            _ if !self.is_unmarked => return finding,
            Finding::Proven(verdict) if self.is_loose(verdict) => verdict,
            Finding::Proven(_) => return finding,
            Finding::Open(_, guess) if guess.outcome == Outcome::Unknown => return finding,
            Finding::Pointless(verdict) | Finding::Loose(verdict) | Finding::Open(_, verdict) => {
                verdict
            }
        };
        let succeeds = level_to_reach(verdict.outcome, self.attacker_moves(&[])).is_some();
        if let Some(found) = self.try_rivals(succeeds) {
            self.target_is_sure = false;
            self.solution.notes.push(OTHER_STONES.into());
            return found;
        }
        match finding {
            Finding::Proven(verdict) => Finding::Loose(verdict),
            Finding::Pointless(verdict) if verdict.outcome == Outcome::Dead && !succeeds => {
                self.second_look(verdict)
            }
            _ => finding,
        }
    }

    /// A book that says "to live" has seen a way, so the whole wall is doubted before it is denied.
    fn second_look(&mut self, dead: Verdict) -> Finding {
        let (board, setting) = (self.tools.task.board, *self.siege.setting());
        if self.siege.is_given || (setting.exits | setting.brittle[0]).is_empty() {
            return Finding::Pointless(dead);
        }
        let points = setting.exits.spread(board.empty(), 1);
        let widened =
            (self.siege).take_in(&mut self.tools, points, setting.brittle[0], Bitboard::EMPTY);
        match widened.map(|()| self.find(&[])) {
            Ok(Finding::Proven(verdict)) if self.is_loose(verdict) => Finding::Loose(verdict),
            Ok(Finding::Open(reason, guess)) if guess.outcome == Outcome::Unknown => {
                Finding::Open(reason, Verdict::guess(dead.outcome, guess.best))
            }
            Ok(finding) => finding,
            Err(reason) => Finding::Open(reason, dead),
        }
    }

    fn try_rivals(&mut self, is_too_easy: bool) -> Option<Finding> {
        let (board, mover) = (self.tools.task.board, self.tools.task.to_play);
        for roles in self.siege.roles.rivals(&board, mover, is_too_easy) {
            let rival = Siege::new(&mut self.tools, roles, None);
            let first = std::mem::replace(&mut self.siege, rival);
            self.tools.ceiling = self.tools.meter.nodes + NODES_A_TRY;
            let finding = self.find(&[]);
            self.tools.ceiling = u64::MAX;
            if matches!(finding, Finding::Proven(verdict) if !self.is_loose(verdict)) {
                return Some(finding);
            }
            self.siege = first;
        }
        None
    }

    /// Whether other stones could be the subject, and a short search finds too many solutions.
    fn is_loose(&mut self, verdict: Verdict) -> bool {
        let roles = &self.siege.roles;
        let has_others = self.tools.task.board.stones(!roles.attacker) != roles.target;
        let level = level_to_reach(verdict.outcome, self.attacker_moves(&[]));
        let Some(level) = level.filter(|_| has_others && verdict.outcome != Outcome::Ko) else {
            return false;
        };
        let nodes = self.tools.meter.nodes / 8 + NODES_A_SOLUTION;
        let (mut solutions, mut failures) = (1, 0);
        for (played, _) in self.natural_moves(&[]) {
            if solutions > MOST_SOLUTIONS || failures == MOST_FAILURES {
                break;
            }
            if Some(played) != verdict.best && played != Move::Pass {
                match self.glance(&[played], level.running(self.attacker_moves(&[])), nodes) {
                    Ok(answer) if !answer.mover_wins => solutions += 1,
                    _ => failures += 1,
                }
            }
        }
        solutions > MOST_SOLUTIONS
    }
}
