//! What one side gets by moving first.

use crate::board::{Bitboard, Board, Colour, Move};
use crate::capture::{Effect, Reading};
use crate::life::invincible;
use crate::problem::{Assumptions, Doubt, Ko, Outcome};

/// The fate of a target with one side to play: proven, or a guess. Only the solver can make one
/// that is proven, and nothing can change it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    pub(super) outcome: Outcome,
    pub(super) best: Option<Move>,
    pub(super) ko: Option<Ko>,
    pub(super) basis: Result<Assumptions, Doubt>,
    /// It is proven with the wall taken on trust.
    pub(super) is_likely: bool,
}

impl Status {
    pub(crate) const UNKNOWN: Status = Status::guess(Outcome::Unknown, None, None);

    /// The target's fate under best play.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// A move that reaches the outcome; `None` if none is needed, or none helps.
    pub fn best_move(&self) -> Option<Move> {
        self.best.filter(|&it| it != Move::Pass)
    }

    /// The terms, if the outcome is a ko and they are settled.
    pub fn ko(&self) -> Option<Ko> {
        self.ko
    }

    /// Whether search proved the outcome, and the proof's assumptions passed their tests.
    pub fn is_proven(&self) -> bool {
        self.basis.is_ok()
    }

    /// Why it is a guess.
    pub fn doubt(&self) -> Option<Doubt> {
        self.basis.err()
    }

    /// The outcome, unless it is a guess.
    pub fn proven_outcome(&self) -> Option<Outcome> {
        self.is_proven().then_some(self.outcome)
    }

    /// Whether the proof has a living target escape, or join other stones.
    pub(crate) fn gets_out(&self) -> bool {
        self.outcome == Outcome::Alive && self.basis.is_ok_and(|it| it != Assumptions::default())
    }

    /// Whether more nodes could prove it.
    pub(crate) fn is_unfinished(&self) -> bool {
        self.doubt() == Some(Doubt::OutOfBudget)
    }

    pub(crate) const fn guess(outcome: Outcome, best: Option<Move>, ko: Option<Ko>) -> Status {
        let basis = Err(Doubt::Estimate);
        Status {
            outcome,
            best,
            ko,
            basis,
            is_likely: false,
        }
    }

    pub(super) fn proven(outcome: Outcome, best: Option<Move>) -> Status {
        Status {
            basis: Ok(Assumptions::default()),
            ..Status::guess(outcome, best, None)
        }
    }

    #[cfg(test)]
    pub(crate) fn assumed(outcome: Outcome, best: Option<Move>) -> Status {
        Status::proven(outcome, best)
    }

    /// The same outcome as a guess.
    pub(crate) fn doubted(self, doubt: Doubt) -> Status {
        let basis = Err(doubt);
        Status { basis, ..self }
    }

    /// An unfinished search that has no outcome yet keeps the guess of an `earlier` one.
    pub(super) fn or_earlier(mut self, earlier: Status) -> Status {
        if self.outcome == Outcome::Unknown {
            (self.outcome, self.best) = (earlier.outcome, self.best.or(earlier.best));
            self.is_likely = earlier.is_likely && self.best == earlier.best;
        }
        self
    }

    /// The stones of `colour` that live however often it passes, and their status.
    pub(crate) fn of_the_invincible(board: &Board, colour: Colour) -> (Bitboard, Status) {
        (
            invincible(board, colour),
            Status::proven(Outcome::Alive, None),
        )
    }

    /// What the capture search has proven of a string, with the opponent and with its owner to play.
    /// It allows the retakes that `dead` does, and its failure to capture proves nothing.
    pub(crate) fn of_a_capture(attack: Reading, defence: Reading) -> [Status; 2] {
        let dead = |best| Status::proven(Outcome::Dead, best);
        match (attack.effect, defence.effect) {
            (_, Effect::Failure) => [dead(None); 2],
            (Effect::Success, _) => [dead(attack.best_move), Status::UNKNOWN],
            _ => [Status::UNKNOWN; 2],
        }
    }

    /// Makes a group's two outcomes agree, since either side may pass. A proof outranks a guess.
    pub(crate) fn reconcile(attack: &mut Status, defence: &mut Status) {
        let is_reversed = attack.outcome.is_better(defence.outcome, false);
        match (attack.proven_outcome(), defence.proven_outcome()) {
            (Some(_), Some(_)) if is_reversed => {
                *attack = attack.doubted(Doubt::Contradicted);
                *defence = *attack;
            }
            (Some(Outcome::Alive), _) => *defence = *attack,
            (_, Some(Outcome::Dead)) => *attack = *defence,
            (None, Some(outcome)) if is_reversed => attack.outcome = outcome,
            _ if is_reversed => *defence = Status::guess(attack.outcome, None, None),
            _ => {}
        }
        if attack.outcome == defence.outcome
            && !matches!(attack.outcome, Outcome::Ko | Outcome::Unknown)
        {
            (attack.best, defence.best) = (None, None);
        }
    }
}
