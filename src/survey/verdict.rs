//! What becomes of a group.

use crate::analysis::Safety;
use crate::board::{Bitboard, Board, Colour};
use crate::capture::{Effect, Reading};
use crate::framing::nearest_to;
use crate::problem::Outcome;
use crate::solve::Attempt;

/// How far from its stones a group's points are at stake with it.
const REACH: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub colour: Colour,
    pub stones: Bitboard,
    /// The stones, and the points that change hands with them.
    pub area: Bitboard,
    /// With the opponent to play.
    pub attack: Attempt,
    /// With the owner to play.
    pub defence: Attempt,
    /// It lies inside an enemy group, and lives or dies as that one dies or lives.
    pub is_inmate: bool,
}

impl Verdict {
    pub(super) fn unknown(board: &Board, colour: Colour, stones: Bitboard) -> Verdict {
        let near = stones.spread(board.empty(), REACH);
        let eye_space = board.with_nooks(stones, stones.len()) & board.empty();
        Verdict {
            colour,
            stones,
            area: stones | eye_space | (near & nearest_to(board, stones)),
            attack: Attempt::UNKNOWN,
            defence: Attempt::UNKNOWN,
            is_inmate: false,
        }
    }

    /// A finished seki is alive.
    pub fn safety(&self) -> Safety {
        match (self.attack.outcome, self.defence.outcome) {
            (Outcome::Alive | Outcome::Seki, _) => Safety::Alive,
            (_, Outcome::Dead) => Safety::Dead,
            _ => Safety::Unsettled,
        }
    }

    pub fn is_proven(&self) -> bool {
        self.attack.proven && self.defence.proven
    }

    /// Whether it is proven that no move matters.
    pub fn is_settled(&self) -> bool {
        self.is_proven() && self.safety() != Safety::Unsettled
    }

    pub fn is_seki(&self) -> bool {
        self.attack.outcome == Outcome::Seki
    }

    /// Roughly the difference between its life and its death, by area.
    pub fn points(&self) -> usize {
        2 * self.area.len()
    }

    pub fn attempt(&self, mover: Colour) -> Attempt {
        if mover == self.colour {
            self.defence
        } else {
            self.attack
        }
    }

    pub(super) fn attempt_mut(&mut self, mover: Colour) -> &mut Attempt {
        if mover == self.colour {
            &mut self.defence
        } else {
            &mut self.attack
        }
    }

    /// What `mover` achieves, in the terms of the capture search. Seki counts as life.
    pub fn reading(&self, mover: Colour) -> Reading {
        let attempt = self.attempt(mover);
        let guess = match attempt.outcome {
            Outcome::Ko if attempt.ko.is_none_or(|it| it.takes_first == mover) => Effect::GoodKo,
            Outcome::Ko => Effect::BadKo,
            outcome if (outcome == Outcome::Dead) == (mover == self.colour) => Effect::Failure,
            _ => Effect::Success,
        };
        Reading {
            effect: if attempt.proven {
                guess
            } else {
                Effect::Unknown
            },
            guess,
            best_move: attempt.best,
            nodes: 0,
        }
    }

    /// Makes the two outcomes agree, since either side may pass. A proof outranks a guess.
    pub(super) fn tidy(&mut self) {
        let Verdict {
            attack, defence, ..
        } = self;
        if attack.proven && attack.outcome == Outcome::Alive {
            *defence = Attempt::idle(Outcome::Alive, true);
        } else if defence.proven && defence.outcome == Outcome::Dead {
            *attack = Attempt::idle(Outcome::Dead, true);
        } else if attack.outcome.is_better(defence.outcome, false) {
            match (attack.proven, defence.proven) {
                (false, true) => attack.outcome = defence.outcome,
                (true, true) => {
                    // The two were tested against different threats, so neither is trusted.
                    (attack.proven, *defence) = (false, Attempt::idle(attack.outcome, false));
                }
                _ => *defence = Attempt::idle(attack.outcome, false),
            }
        }
        if attack.outcome == defence.outcome
            && !matches!(attack.outcome, Outcome::Ko | Outcome::Unknown)
        {
            (attack.best, defence.best) = (None, None);
        }
    }
}
