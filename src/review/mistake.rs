//! One finding.

use crate::board::{Bitboard, Colour, Move};
use crate::format::Turn;
use crate::problem::{Outcome, Problem, Reason};
use crate::search::Budget;
use crate::solve::Neighbours;

/// A move that made a group's fate worse for its player, or was spent on a settled one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    pub(crate) turn: Turn,
    pub(crate) target: Bitboard,
    /// Whose the target is.
    pub owner: Colour,
    /// The target's fate with best play before the move.
    pub before: Outcome,
    /// Its fate after the move.
    pub after: Outcome,
    /// A move that keeps `before`, and the play that follows.
    pub line: Vec<Move>,
    /// The opponent's play after the move.
    pub refutation: Vec<Move>,
    /// Why the move fails, which is plain at the end of the refutation.
    pub why: Option<Reason>,
    /// Roughly what was at stake.
    pub points: usize,
    /// Whether the target's fate did turn out worse.
    pub punished: bool,
    /// Whether both fates are proven.
    pub proven: bool,
    /// The numbers of the first and the last move that missed the same chance.
    pub span: [usize; 2],
    /// The target and a group of the other colour each live by capturing the other.
    pub(crate) is_race: bool,
    /// For a loss: the sound and the weak stones of the position, and what a question was allowed.
    pub(crate) reading: Option<(Bitboard, Bitboard, Budget)>,
}

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// The player's group could live, or get a ko.
    GroupLost,
    /// The player could win a capturing race.
    RaceLost,
    /// The opponent's group could be killed.
    KillMissed,
    /// It could be held to a ko.
    KoMissed,
    /// It could be held to a seki.
    SekiMissed,
    /// A clean kill or clean life became a ko.
    NeedlessKo,
    /// Life with two eyes became a seki.
    OnlySeki,
    /// The group was settled already.
    WastedMove,
}

impl Mistake {
    /// The move's number in the game, from 1.
    pub fn number(&self) -> usize {
        self.turn.number
    }

    /// The move, and who played it.
    pub fn played(&self) -> (Colour, Move) {
        (self.turn.colour, self.turn.played)
    }

    /// The position before the move, with the target marked.
    pub fn problem(&self) -> Problem {
        Problem {
            name: Some(format!("Move {}", self.turn.number)),
            target: Some(self.target),
            ..Problem::new(self.turn.before, self.turn.colour)
        }
    }

    /// What went wrong.
    pub fn kind(&self) -> MistakeKind {
        match (self.attacks(), self.before, self.after) {
            _ if self.is_waste() => MistakeKind::WastedMove,
            (false, _, Outcome::Dead) | (true, Outcome::Dead, Outcome::Alive) if self.is_race => {
                MistakeKind::RaceLost
            }
            (false, _, Outcome::Dead) => MistakeKind::GroupLost,
            (false, _, Outcome::Ko) | (true, Outcome::Dead, Outcome::Ko) => MistakeKind::NeedlessKo,
            (false, ..) => MistakeKind::OnlySeki,
            (true, Outcome::Dead, _) => MistakeKind::KillMissed,
            (true, Outcome::Ko, _) => MistakeKind::KoMissed,
            (true, ..) => MistakeKind::SekiMissed,
        }
    }

    /// What a loss was proven with. `None` for a guess or a wasted move.
    pub(crate) fn basis(&self) -> Option<(Neighbours, Budget)> {
        let (sound, weak, budget) = self.reading.filter(|_| self.proven)?;
        Some((Neighbours { sound, weak }, budget))
    }

    pub(crate) fn is_waste(&self) -> bool {
        self.before == self.after
    }

    pub(crate) fn attacks(&self) -> bool {
        self.turn.colour != self.owner
    }

    pub(crate) fn better(&self) -> Move {
        self.line[0]
    }

    /// Whether the move was played far from the target.
    pub(super) fn is_elsewhere(&self) -> bool {
        let near = self.target.spread(self.turn.before.points(), 2);
        self.turn
            .played
            .point()
            .is_none_or(|point| !near.contains(point))
    }
}
