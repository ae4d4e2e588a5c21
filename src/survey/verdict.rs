//! What becomes of a group.

use crate::analysis::{Group, Safety};
use crate::board::{Bitboard, Board, Colour};
use crate::capture::{Effect, Reading};
use crate::framing::nearest_to;
use crate::problem::Outcome;
use crate::solve::Status;

/// How far from its stones a group's points are at stake with it.
const REACH: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub colour: Colour,
    pub stones: Bitboard,
    /// The stones, and the points that change hands with them.
    pub area: Bitboard,
    /// With the opponent to play.
    pub attack: Status,
    /// With the owner to play.
    pub defence: Status,
    /// It lies inside an enemy group, and lives or dies as that one dies or lives.
    pub is_inner: bool,
}

impl Verdict {
    pub(super) fn unknown(board: &Board, colour: Colour, stones: Bitboard) -> Verdict {
        let near = stones.spread(board.empty(), REACH);
        let eye_space = board.with_nooks(stones, stones.len()) & board.empty();
        Verdict {
            colour,
            stones,
            area: stones | eye_space | (near & nearest_to(board, stones)),
            attack: Status::UNKNOWN,
            defence: Status::UNKNOWN,
            is_inner: false,
        }
    }

    /// A finished seki is alive.
    pub fn safety(&self) -> Safety {
        match (self.attack.outcome(), self.defence.outcome()) {
            (Outcome::Alive | Outcome::Seki, _) => Safety::Alive,
            (_, Outcome::Dead) => Safety::Dead,
            _ => Safety::Unsettled,
        }
    }

    pub fn is_proven(&self) -> bool {
        self.attack.is_proven() && self.defence.is_proven()
    }

    /// Whether it is proven that no move matters.
    pub fn is_settled(&self) -> bool {
        self.is_proven() && self.safety() != Safety::Unsettled
    }

    /// The static view of it, with the eyes and the way out that its proofs allow.
    pub fn overrule(&self, mut group: Group) -> Group {
        match self.attack.proven_outcome() {
            Some(Outcome::Alive) if self.attack.gets_out() => group.enclosed = false,
            Some(Outcome::Alive) => group.eyes = group.eyes.max(2.0),
            Some(_) => (group.eyes, group.enclosed) = (group.eyes.min(1.5), true),
            None => {}
        }
        if matches!(
            self.defence.proven_outcome(),
            Some(Outcome::Dead | Outcome::Seki)
        ) {
            group.eyes = group.eyes.min(1.0);
        }
        Group {
            safety: self.safety(),
            ..group
        }
    }

    pub fn is_seki(&self) -> bool {
        self.attack.outcome() == Outcome::Seki
    }

    /// Roughly the difference between its life and its death, by area.
    pub fn points(&self) -> usize {
        2 * self.area.len()
    }

    pub fn status(&self, mover: Colour) -> Status {
        if mover == self.colour {
            self.defence
        } else {
            self.attack
        }
    }

    pub(super) fn status_mut(&mut self, mover: Colour) -> &mut Status {
        if mover == self.colour {
            &mut self.defence
        } else {
            &mut self.attack
        }
    }

    /// What `mover` achieves, in the terms of the capture search. Seki counts as life.
    pub fn reading(&self, mover: Colour) -> Reading {
        let status = self.status(mover);
        let guess = match status.outcome() {
            Outcome::Ko if status.ko().is_none_or(|it| it.takes_first == mover) => Effect::GoodKo,
            Outcome::Ko => Effect::BadKo,
            outcome if (outcome == Outcome::Dead) == (mover == self.colour) => Effect::Failure,
            _ => Effect::Success,
        };
        Reading {
            effect: if status.is_proven() {
                guess
            } else {
                Effect::Unknown
            },
            guess,
            best_move: status.best_move(),
            nodes: 0,
        }
    }

    pub(super) fn reconcile(&mut self) {
        Status::reconcile(&mut self.attack, &mut self.defence);
    }
}
