//! The fate of each group in a whole position, with each side to play: proven where the budget
//! allows, and else guessed. Whatever reports on a group, or counts it, asks here.

mod case;
mod clusters;
mod guess;
mod local_mcts;
mod memory;
mod natural;
mod race;
mod removal;
mod surveyor;
#[cfg(test)]
pub(crate) mod tests;
mod ties;
mod verdict;

pub use local_mcts::LocalMcts;
pub use surveyor::{Scope, Surveyor};
pub use verdict::Verdict;

use crate::analysis::network::Ownership;
use crate::analysis::{Analysis, GradedString, Group, Safety};
use crate::board::{Bitboard, Board, Colour, Point};
use crate::capture::Reading;
use crate::solve::{self, Neighbours};

/// An unsettled group that is worth less than this to its owner is counted as dead.
const GIVEN_UP: f32 = -0.3;

/// The capture search on one string, with each side to move.
#[derive(Clone, Copy, Debug)]
pub struct Fight {
    pub attack: Reading,
    pub defence: Reading,
}

/// A position, read.
pub struct Survey {
    /// Of all the stones, dead or alive.
    pub analysis: Analysis,
    /// One for each of `analysis.strings`.
    pub fights: Vec<Fight>,
    /// Every stone is in one. Those with the most at stake come first.
    pub verdicts: Vec<Verdict>,
    pub ownership: Ownership,
    /// What the proofs took the groups' neighbours to be.
    pub neighbours: Neighbours,
}

impl Survey {
    pub fn board(&self) -> &Board {
        self.analysis.table.board()
    }

    /// Some of its stones, to be put to the solver.
    pub fn group(&self, stones: Bitboard) -> solve::Group<'_> {
        solve::Group {
            board: self.board(),
            stones,
            neighbours: self.neighbours,
        }
    }

    pub fn verdict_at(&self, stone: Point) -> Option<&Verdict> {
        self.verdicts.iter().find(|it| it.stones.contains(stone))
    }

    pub fn unsettled(&self) -> impl Iterator<Item = &Verdict> {
        (self.verdicts.iter()).filter(|it| it.safety() == Safety::Unsettled)
    }

    pub fn stones_that(&self, test: impl Fn(&Verdict) -> bool) -> Bitboard {
        Bitboard::union(
            self.verdicts
                .iter()
                .filter(|it| test(it))
                .map(|it| it.stones),
        )
    }

    /// The stones to take off before a count: the dead, and the unsettled that look given up.
    pub fn prisoners(&self) -> Bitboard {
        self.stones_that(|it| match it.safety() {
            Safety::Unsettled => self.ownership.mean_worth(it.stones, it.colour) < GIVEN_UP,
            safety => safety == Safety::Dead,
        })
    }
}

/// What is said of a position: static analysis, and the survey if one was made.
pub struct Grades<'a> {
    pub analysis: &'a Analysis,
    pub strings: Vec<(&'a GradedString, Option<&'a Fight>)>,
    pub groups: Vec<(Group, Option<&'a Verdict>)>,
}

impl<'a> Grades<'a> {
    pub fn at_a_glance(analysis: &'a Analysis) -> Grades<'a> {
        Grades {
            analysis,
            strings: analysis.strings.iter().map(|it| (it, None)).collect(),
            groups: analysis
                .groups
                .iter()
                .map(|it| (it.clone(), None))
                .collect(),
        }
    }

    /// Each group has the eyes that it would have once the opponent's dead stones were taken off.
    pub fn of(survey: &'a Survey) -> Grades<'a> {
        let (analysis, board) = (&survey.analysis, survey.board());
        let dead = survey.stones_that(|it| it.safety() == Safety::Dead);
        let views = Colour::BOTH.map(|it| Analysis::with_dead(board, dead & board.stones(!it)));
        let group = |verdict: &'a Verdict| {
            let group = views[verdict.colour as usize].part(verdict.colour, verdict.stones);
            (verdict.overrule(group), Some(verdict))
        };
        Grades {
            analysis,
            strings: (analysis.strings.iter().zip(survey.fights.iter().map(Some))).collect(),
            groups: survey.verdicts.iter().map(group).collect(),
        }
    }

    pub fn verdict_at(&self, stone: Point) -> Option<&'a Verdict> {
        self.groups.iter().find(|it| it.0.stones.contains(stone))?.1
    }

    pub fn board(&self) -> &'a Board {
        self.analysis.table.board()
    }
}
