//! From yes-or-no answers to an outcome.

use super::Study;
use super::level::{Level, MOST_THREATS};
use super::prover::{Answer, Open};
use crate::board::Move;
use crate::problem::certificate::LIBERTIES_IN_THE_OPEN;
use crate::problem::{Assumptions, Ko, Outcome};

/// An outcome, and the mover's way to it unless it is the mover's worst.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub outcome: Outcome,
    pub best: Option<Move>,
    /// What its proofs assume; nothing if it has none.
    pub assumes: Assumptions,
}

impl Verdict {
    pub fn guess(outcome: Outcome, best: Option<Move>) -> Verdict {
        Verdict {
            outcome,
            best,
            assumes: Assumptions::default(),
        }
    }
}

/// The terms of a ko, and the move that makes it on the best terms if that has been found.
#[derive(Clone, Copy)]
pub struct KoTerms {
    pub ko: Ko,
    pub best: Option<Move>,
    /// Whether the budget allowed them to be settled.
    pub is_settled: bool,
}

/// The hardest level at which a side gets `outcome` or better; `None` for its worst outcome.
pub fn level_to_reach(outcome: Outcome, is_attacker: bool) -> Option<Level> {
    match (outcome, is_attacker) {
        (Outcome::Dead, true) | (Outcome::Ko, false) => Some(Level::KILL),
        (Outcome::Ko, true) | (Outcome::Seki, false) => Some(Level::SURVIVE),
        (Outcome::Seki, true) | (Outcome::Alive, false) => Some(Level::LIVE),
        _ => None,
    }
}

/// The level at which a side has `spare` more ko threats than the other.
pub fn ko_level(spare: i8, is_attacker: bool) -> Level {
    Level::ko(if is_attacker { -spare } else { spare })
}

/// The outcomes from best to worst for one side.
pub fn preferences(is_attacker: bool) -> [Outcome; 4] {
    let mut outcomes = [Outcome::Dead, Outcome::Ko, Outcome::Seki, Outcome::Alive];
    if !is_attacker {
        outcomes.reverse();
    }
    outcomes
}

impl Study<'_> {
    /// The answer by a proof whose assumptions have passed their tests.
    pub(super) fn ask(
        &mut self,
        line: &[Move],
        level: Level,
        most_nodes: u64,
    ) -> Result<Answer, Open> {
        (self.tools).within(most_nodes, |tools| self.siege.ask(tools, line, level))
    }

    /// The answer in the setting as it is, for questions on which no verdict rests.
    pub(super) fn glance(
        &mut self,
        line: &[Move],
        level: Level,
        most_nodes: u64,
    ) -> Result<Answer, Open> {
        (self.tools).within(most_nodes, |tools| self.siege.search(tools, line, level))
    }

    /// The tested outcome after `line`. If there is none, `guess` is the last untested one.
    pub(super) fn verdict(
        &mut self,
        line: &[Move],
        guess: &mut Option<Verdict>,
    ) -> Result<Verdict, Open> {
        let is_attacker = self.attacker_moves(line);
        loop {
            let mut verdict = self.sketch(line)?;
            *guess = Some(verdict);
            let (mut holds, setting) = (true, *self.siege.setting());
            for attacks in [true, false] {
                if let Some(level) = level_to_reach(verdict.outcome, attacks).filter(|_| holds) {
                    let answer = self.ask(line, level, u64::MAX)?;
                    holds = answer.attacker_wins == attacks;
                    self.note_assumptions(&answer, &mut verdict.assumes);
                    if attacks == is_attacker {
                        verdict.best = answer.best;
                    }
                }
            }
            if holds {
                return Ok(verdict);
            }
            if setting == *self.siege.setting() {
                // Only a way into the open board makes two proofs of one setting differ.
                return Err(Open::Escapes);
            }
        }
    }

    fn note_assumptions(&self, answer: &Answer, assumes: &mut Assumptions) {
        let (board, setting) = (&self.tools.task.board, self.siege.setting());
        if answer.attacker_wins {
            let (near, wall) = (answer.zone | answer.zone.adjacent(), setting.wall(board));
            assumes.region |= near.intersects(setting.rim(board));
            assumes.safe |= (near & wall).flood(wall) - setting.invincible;
        } else {
            assumes.safe |= setting.friends_in(answer.zone) - setting.invincible;
            assumes.escape |= (answer.zone & setting.open_board).len() >= LIBERTIES_IN_THE_OPEN;
        }
    }

    /// The mover's best outcome. Only the two answers that bound it will need their tests.
    fn sketch(&mut self, line: &[Move]) -> Result<Verdict, Open> {
        let is_attacker = self.attacker_moves(line);
        let outcomes = preferences(is_attacker);
        for outcome in outcomes {
            if let Some(level) = level_to_reach(outcome, is_attacker) {
                let answer = if is_attacker {
                    self.ask(line, level, u64::MAX)?
                } else {
                    self.glance(line, level, u64::MAX)?
                };
                if answer.mover_wins {
                    return Ok(Verdict::guess(outcome, answer.best));
                }
            }
        }
        Ok(Verdict::guess(outcomes[3], None))
    }

    pub(super) fn ko_terms(&mut self, line: &[Move]) -> KoTerms {
        let (mover, is_attacker) = (self.mover(line), self.attacker_moves(line));
        let level = |spare: i8| ko_level(spare, is_attacker);
        let (mut needed, mut best, mut settled) = (MOST_THREATS, None, true);
        for spare in 0..MOST_THREATS {
            match self.ask(line, level(spare), u64::MAX) {
                Ok(answer) if answer.mover_wins => (needed, best) = (spare, answer.best),
                Ok(_) => continue,
                Err(_) => settled = false,
            }
            break;
        }
        if needed == 0 {
            // A ko that the opponent must win twice is better still, but is not worth a long search.
            let answer = self
                .ask(line, level(-1), self.tools.meter.nodes / 2 + 1000)
                .ok();
            best = answer.and_then(|answer| answer.best).or(best);
        }
        let takes_first = if needed == 0 { mover } else { !mover };
        KoTerms {
            ko: Ko {
                takes_first,
                threats_needed: needed as u8,
            },
            best,
            is_settled: settled,
        }
    }
}
