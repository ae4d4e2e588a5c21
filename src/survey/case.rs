//! One group under search: what is proven of it so far, and what more search is worth.

use super::{Fight, Verdict};
use crate::analysis::network::Ownership;
use crate::board::{Bitboard, Board, Colour, Move};
use crate::capture::{Effect, Reading};
use crate::framing::nearest_to;
use crate::problem::{Ko, Outcome};
use crate::search::Budget;
use crate::solve::{Attempt, Neighbours, Solver};

/// The nodes of a group's first turn, for each side. Each later one is several times the last.
const FIRST_TURN: u64 = 500;
const GROWTH: u64 = 6;
/// The network is never trusted more than this.
const LEAST_DOUBT: f32 = 0.1;
/// The chance of a proof halves with every so many points of room beyond a small eye space.
const EYE_SPACE: usize = 10;
const ROOM_TO_A_HALVING: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Case {
    pub verdict: Verdict,
    /// The nodes of its next turn; `None` if no more would help.
    pub turn: Option<u64>,
    /// The points on which the search so far depends.
    pub footprint: Bitboard,
    /// The network's first look at its worth, with the opponent and with the owner to play.
    pub worths: [f32; 2],
    /// The capture search's results, if it is one string and can be captured.
    pub fight: Option<Fight>,
    /// Whether a race has given the guess, with Black and with White to play.
    pub is_counted: [bool; 2],
    /// The empty points that are nearest to it.
    pub room: usize,
    /// Those of its last examination.
    pub promise: f32,
    pub slowness: f64,
}

impl Case {
    pub fn new(board: &Board, ownership: &Ownership, colour: Colour, stones: Bitboard) -> Case {
        Case {
            verdict: Verdict::unknown(board, colour, stones),
            turn: Some(FIRST_TURN),
            footprint: stones,
            worths: [!colour, colour].map(|mover| ownership.worth(stones, colour, mover)),
            fight: None,
            is_counted: [false; 2],
            room: nearest_to(board, stones).len(),
            promise: 1.0,
            slowness: 1.0,
        }
    }

    /// Takes in the proofs of a capture.
    pub fn with_fight(mut self, fight: Fight) -> Case {
        if fight.defence.effect == Effect::Failure {
            self.settle(Outcome::Dead);
        } else if fight.attack.effect == Effect::Success {
            let best = fight.attack.best_move.filter(|&it| it != Move::Pass);
            self.verdict.attack = Attempt {
                best,
                ..Attempt::idle(Outcome::Dead, true)
            };
        }
        Case {
            fight: Some(fight),
            ..self
        }
    }

    /// Takes in a proof that no move matters.
    pub fn settle(&mut self, outcome: Outcome) {
        let proven = Attempt::idle(outcome, true);
        (self.verdict.attack, self.verdict.defence, self.turn) = (proven, proven, None);
    }

    /// Takes in the count of a race, where there is no proof and no earlier count.
    pub fn guess(&mut self, mover: Colour, outcome: Outcome, best: Option<Move>) {
        let attempt = self.verdict.attempt_mut(mover);
        if !attempt.proven && !std::mem::replace(&mut self.is_counted[mover as usize], true) {
            *attempt = Attempt {
                best,
                ..Attempt::idle(outcome, false)
            };
        }
    }

    pub fn is_untried(&self) -> bool {
        self.turn == Some(FIRST_TURN)
    }

    /// The points that a node of its next turn may be expected to decide.
    pub fn merit(&self) -> Option<f32> {
        let sureness = self.worths[0].max(-self.worths[1]).max(0.0);
        let halvings = self.room.saturating_sub(EYE_SPACE) as f32 / ROOM_TO_A_HALVING;
        let chance = self.promise * (-halvings).exp2();
        let interest = (1.0 - sureness).max(LEAST_DOUBT) * chance;
        Some(interest * self.verdict.points() as f32 / self.turn? as f32)
    }

    /// Gives it a turn within a budget, and says how many nodes that counts as.
    pub fn advance(
        &mut self,
        solver: &mut Solver,
        board: &Board,
        around: Neighbours,
        budget: Budget,
    ) -> u64 {
        let (verdict, turn) = (&mut self.verdict, self.turn.take().unwrap_or(0));
        let budget = Budget {
            time: budget.time,
            ..budget.scaled(1.0 / self.slowness)
        };
        let Ok(mut examination) = solver.examine(board, verdict.stones, around, budget) else {
            return 0;
        };
        // One proof settles a group, if it is the side that is likely to fail that moves.
        let is_likely_alive = self.worths[0] + self.worths[1] > 0.0;
        let first = if is_likely_alive {
            !verdict.colour
        } else {
            verdict.colour
        };
        for mover in [first, !first] {
            if !verdict.attempt(mover).proven {
                let attempt = examination.attempt(mover, turn);
                if !attempt.proven && !examination.is_hopeless {
                    self.turn = Some(turn.saturating_mul(GROWTH));
                }
                *verdict.attempt_mut(mover) = attempt;
                if attempt.proven {
                    verdict.tidy();
                }
            }
        }
        self.turn = self.turn.filter(|_| !verdict.is_proven());
        (self.footprint, self.promise, self.slowness) = (
            examination.footprint(),
            examination.promise(),
            examination.slowness(),
        );
        (examination.nodes().max(1) as f64 * self.slowness).ceil() as u64
    }

    /// No group is better off than the capture search has shown its one string to be.
    pub fn heed_kos(&mut self) {
        let (Some(fight), owner) = (self.fight, self.verdict.colour) else {
            return;
        };
        for (
            mover,
            Reading {
                effect, best_move, ..
            },
        ) in [(!owner, fight.attack), (owner, fight.defence)]
        {
            let attempt = self.verdict.attempt_mut(mover);
            let is_ko = matches!(effect, Effect::GoodKo | Effect::BadKo);
            if is_ko && attempt.outcome.is_better(Outcome::Ko, false) {
                *attempt = Attempt {
                    outcome: Outcome::Ko,
                    best: best_move.filter(|&it| it != Move::Pass),
                    ko: Some(Ko::needing(u8::from(effect == Effect::BadKo), mover)),
                    proven: false,
                };
            }
        }
    }
}
