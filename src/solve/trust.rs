//! Telling a proof from a guess, and from the answer to a question that nobody asked.

use super::Study;
use super::prover::{Answer, Open};
use super::verdict::{KoTerms, Verdict, level_to_reach, preferences};
use crate::board::{Bitboard, Move};
use crate::problem::Outcome;

/// What the test of a pass may cost beyond a third of the nodes so far.
const NODES_FOR_A_PASS: u64 = 1500;
/// The same for a marked target, which is as likely to be settled as not.
const NODES_FOR_A_MARKED_PASS: u64 = 200_000;
const NODES_FOR_THE_FAVOURITE: u64 = 40_000;

/// How far the search got.
#[derive(Clone, Copy)]
pub enum Finding {
    /// Proven, with its assumptions tested.
    Proven(Verdict),
    /// Proven, but no move matters. In a book, that means a misread problem.
    Pointless(Verdict),
    /// Proven, but so many moves work that the problem may be about other stones.
    Loose(Verdict),
    /// Not proven, for this reason; with the best guess.
    Open(Open, Verdict),
}

impl Finding {
    pub fn verdict(self) -> Verdict {
        let (Finding::Proven(verdict)
        | Finding::Pointless(verdict)
        | Finding::Loose(verdict)
        | Finding::Open(_, verdict)) = self;
        verdict
    }

    /// A second finding, made in a wider setting. Where two proofs differ neither counts, so that
    /// no budget proves another outcome than a smaller one.
    fn revised(self, again: Finding) -> Finding {
        match again {
            Finding::Proven(other) if other.outcome != self.verdict().outcome => {
                Finding::Open(Open::Contradicted, other)
            }
            _ => again,
        }
    }
}

impl Study<'_> {
    pub(super) fn find(&mut self, line: &[Move]) -> Finding {
        self.try_favourite(line);
        match self.prove(line) {
            Finding::Proven(verdict) if !self.move_matters(line, verdict) => {
                Finding::Pointless(verdict)
            }
            finding => finding,
        }
    }

    pub(super) fn prove(&mut self, line: &[Move]) -> Finding {
        let mut guess = None;
        let reason = match self.verdict(line, &mut guess) {
            Ok(verdict) => return Finding::Proven(verdict),
            Err(reason) => reason,
        };
        let mut guess = guess.unwrap_or(Verdict::guess(Outcome::Unknown, None));
        match reason {
            Open::OutOfBudget(favourite) => guess.best = guess.best.or(favourite),
            Open::Escapes => guess.outcome = Outcome::Alive,
            _ => {}
        }
        Finding::Open(reason, guess)
    }

    /// Settling the terms of a ko can widen the setting, and then the ko must hold in that too.
    pub(super) fn with_ko_terms(
        &mut self,
        line: &[Move],
        mut finding: Finding,
    ) -> (Finding, Option<KoTerms>) {
        while finding.verdict().outcome == Outcome::Ko {
            let region = self.siege.setting().region;
            let terms = self.ko_terms(line);
            if region == self.siege.setting().region || !matches!(finding, Finding::Proven(_)) {
                return (finding, Some(terms));
            }
            finding = match self.prove(line) {
                Finding::Open(Open::OutOfBudget(_), _) => return (finding, Some(terms)),
                again => finding.revised(again),
            };
        }
        (finding, None)
    }

    /// Gives the favourite a head start: the search takes the first move that it knows to win.
    fn try_favourite(&mut self, line: &[Move]) {
        let is_attacker = self.attacker_moves(line);
        let level = level_to_reach(preferences(is_attacker)[0], is_attacker);
        if let (Some(favourite), Some(level), []) = (self.favourite, level, line) {
            let _ = self.glance(
                &[favourite],
                level.running(is_attacker),
                NODES_FOR_THE_FAVOURITE,
            );
        }
    }

    /// What `line` comes to. The target is as sure as it was for `first`.
    pub(super) fn find_again(&mut self, line: &[Move], first: &Finding) -> Finding {
        self.make_room_for(line.iter().filter_map(|played| played.point()).collect());
        match (self.prove(line), first) {
            (Finding::Proven(verdict), Finding::Loose(_)) => Finding::Loose(verdict),
            (Finding::Proven(verdict), Finding::Pointless(_)) if !self.target_is_sure => {
                Finding::Pointless(verdict)
            }
            (finding, _) => finding,
        }
    }

    /// Takes those of `points` that lie near the region into it.
    pub fn make_room_for(&mut self, points: Bitboard) {
        let (board, setting) = (self.tools.task.board, *self.siege.setting());
        let beyond = (points & setting.region.spread(board.empty(), 2)) - setting.region;
        if !beyond.is_empty() && !self.siege.is_given {
            let (points, none) = (beyond.spread(board.empty(), 1), Bitboard::EMPTY);
            // A line that cannot be given room gets no answer.
            let _ = self.siege.take_in(&mut self.tools, points, none, none);
        }
        self.solution.frame = self.frame(self.solution.frame.assumes);
    }

    /// False if the mover achieves nothing, or a short search shows that a pass does as well.
    fn move_matters(&mut self, line: &[Move], verdict: Verdict) -> bool {
        let level = level_to_reach(verdict.outcome, self.attacker_moves(line));
        let Some(level) = level.filter(|_| verdict.best.is_some()) else {
            return false;
        };
        // In a ko, moving first may only improve the terms.
        verdict.outcome == Outcome::Ko || {
            let passed = [line, &[Move::Pass]].concat();
            let nodes = match self.is_unmarked {
                true => self.tools.meter.nodes / 3 + NODES_FOR_A_PASS,
                false => self.tools.meter.nodes + NODES_FOR_A_MARKED_PASS,
            };
            let is_attacker = self.attacker_moves(line);
            let holds = |answer: Result<Answer, Open>| answer.is_ok_and(|it| !it.mover_wins);
            !(holds(self.glance(&passed, level.running(is_attacker), nodes))
                && holds(self.ask(&passed, level, nodes)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_that_a_wider_setting_contradicts_leaves_a_guess() {
        let proven = |outcome| Finding::Proven(Verdict::guess(outcome, None));
        let revised = |outcome| proven(Outcome::Ko).revised(proven(outcome));
        assert!(matches!(revised(Outcome::Ko), Finding::Proven(_)));
        assert!(
            matches!(revised(Outcome::Alive), Finding::Open(_, it) if it.outcome == Outcome::Alive)
        );
    }
}
