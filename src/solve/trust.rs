//! Widening the frame until a result can be trusted.

use super::Study;
use super::prover::Open;
use super::verdict::{Verdict, level_to_reach, preferences};
use crate::board::Move;
use crate::problem::Outcome;

/// How far the search got.
pub enum Finding {
    /// Proven in a trusted frame.
    Proven(Verdict),
    /// Proven in every frame, but no move matters. In a book, that means a misread problem.
    Pointless(Verdict),
    /// The verdict of a frame that is too tight to trust.
    Unconfirmed(Verdict),
    /// Not even that; with the most promising move so far.
    Nothing(Option<Move>),
}

impl Study<'_> {
    /// Solves in each frame in turn, so that a tighter one leaves a guess if a wider one is cut
    /// short. The first `trusted` frames are enough, unless the result is in doubt.
    pub(super) fn find(&mut self, line: &[Move], trusted: usize) -> Finding {
        let mut guess = None;
        for count in 1..=self.provers.len() {
            self.frames_in_use = count;
            let verdict = match (self.verdict(line), guess) {
                (Ok(verdict), _) => verdict,
                (Err(Open::LeavesFrame), _) => continue,
                (Err(Open::OutOfBudget(favourite)), None) => return Finding::Nothing(favourite),
                (Err(Open::OutOfBudget(favourite)), Some(Verdict { outcome, best })) => {
                    return Finding::Unconfirmed(Verdict {
                        outcome,
                        best: best.or(favourite),
                    });
                }
            };
            guess = Some(verdict);

            // Life, once proven, stands in every wider frame.
            let is_final = count == self.provers.len() || verdict.outcome == Outcome::Alive;
            if count < trusted && !is_final {
                continue;
            }
            self.frames_in_use = count.max(trusted);
            let matters = self.move_matters(line, verdict);
            if matters && (is_final || !self.next_frame_objects(line, verdict)) {
                return Finding::Proven(verdict);
            } else if is_final {
                return Finding::Pointless(verdict);
            }
        }
        guess.map_or(Finding::Nothing(None), Finding::Unconfirmed)
    }

    /// What `line` comes to in the frame that the problem took to reach `first`, or the next that
    /// holds the line. It is trusted as far as `first` is.
    pub(super) fn find_again(&mut self, line: &[Move], first: &Finding) -> Finding {
        let is_trusted = matches!(first, Finding::Proven(_))
            || (matches!(first, Finding::Pointless(_)) && self.target_is_sure);
        loop {
            match self.verdict(line) {
                Ok(verdict) if is_trusted => return Finding::Proven(verdict),
                Ok(verdict) => return Finding::Unconfirmed(verdict),
                Err(Open::LeavesFrame) if self.frames_in_use < self.provers.len() => {
                    self.frames_in_use += 1
                }
                Err(Open::LeavesFrame) => return Finding::Nothing(None),
                Err(Open::OutOfBudget(favourite)) => return Finding::Nothing(favourite),
            }
        }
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
            !self
                .ask(&passed, level, self.meter.nodes / 3 + 100)
                .is_ok_and(|answer| !answer.mover_wins)
        }
    }

    /// Whether a short search in the next frame shows the defender doing better than `verdict`.
    fn next_frame_objects(&mut self, line: &[Move], verdict: Verdict) -> bool {
        let order = preferences(true);
        let better = order
            .iter()
            .skip_while(|&&outcome| outcome != verdict.outcome)
            .nth(1);
        let Some(level) = better.and_then(|&outcome| level_to_reach(outcome, false)) else {
            return false;
        };
        let mut line = line.to_vec();
        line.extend(verdict.best.filter(|_| self.attacker_moves(&line)));
        let nodes = self.meter.nodes + 500;
        let answer = self.provers[self.frames_in_use].ask(
            &mut self.solver.engine,
            &mut self.meter,
            &line,
            level,
            nodes,
        );
        answer.is_ok_and(|answer| answer.mover_wins)
    }
}
