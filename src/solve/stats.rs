//! How far the search of one question has got.

use super::turn_after;
use crate::board::{Bitboard, Point};
use crate::net::facts::{Facts, Stated};
use crate::problem::Outcome;

/// The nodes of a question's first turn.
const FIRST_TURN: u64 = 400;
/// The net knows nothing of longer searches.
pub const LONGEST_KNOWN_SEARCH: u64 = 64 * FIRST_TURN;
/// The count of solutions ends here.
pub const MOST_SOLUTIONS: usize = 5;
const STANDINGS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Untried,
    Open,
    /// No more search would prove it.
    Abandoned,
    /// No move achieves anything, or none is needed.
    Pointless,
    Proven,
    /// Proven, and other solutions have been looked for.
    Counted,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CandidateStats {
    pub stage: Stage,
    pub nodes: u64,
    /// Proven or guessed, as its place in [`Outcome::ranked`] for the side to play.
    pub rank: Option<usize>,
    pub best: Option<Point>,
    /// The chance that the network gives the best move at first sight.
    pub obviousness: f32,
    pub solutions: Bitboard,
    /// How many natural moves are shown to fail, and whether a pass is.
    pub failures: usize,
    pub pass_fails: Option<bool>,
    /// The positions in the proof.
    pub size: f32,
    pub target: Bitboard,
    /// It is about life and death, and not about one string.
    pub is_group: bool,
    /// The empty points of the region.
    pub room: usize,
    pub break_outs: usize,
    /// The proof has the target get out, or join a friend.
    pub gets_out: bool,
}

impl CandidateStats {
    pub fn is_proven(&self) -> bool {
        matches!(self.stage, Stage::Proven | Stage::Counted)
    }

    /// Roughly its nodes after its next turn, if it can have one.
    pub(super) fn cost(&self) -> Option<u64> {
        match self.stage {
            Stage::Untried | Stage::Open => Some(self.nodes + self.turn()),
            Stage::Proven => Some(FIRST_TURN + self.nodes / 2),
            _ => None,
        }
    }

    /// The nodes of its next turn.
    pub fn turn(&self) -> u64 {
        FIRST_TURN.max(turn_after(self.nodes))
    }

    /// States it beside that of `all` the questions of its diagram.
    pub(super) fn state(&self, all: &[CandidateStats], facts: &mut Stated) {
        facts.state(self.standing(), STANDINGS);
        facts.state(all[0].standing(), STANDINGS);
        let (is_open, is_counted) = (self.stage == Stage::Open, self.stage == Stage::Counted);
        facts.state(
            usize::from(is_counted) + self.pass_fails.map_or(0, |it| 1 + usize::from(it)),
            4,
        );
        facts.state_amount(
            if is_counted { self.solutions.len() } else { 0 },
            MOST_SOLUTIONS,
        );
        facts.state_amount(self.failures, 3);
        facts.state_amount((self.size + 1.0).log2() as usize, 12);
        facts.state(usize::from(self.gets_out), 2);
        let is_settled =
            |other: &&CandidateStats| self.best.is_some_and(|it| other.solutions.contains(it));
        let settled = all.iter().filter(is_settled).map(|it| it.target);
        let amounts = [
            (
                (self.nodes.min(LONGEST_KNOWN_SEARCH) / 8 + 1).ilog2() as usize,
                11,
            ),
            ((-self.obviousness.log2() * 1.5) as usize, 8),
            (self.room / 6, 8),
            (self.break_outs, 3),
            (
                (Bitboard::union(settled) - self.target).len().div_ceil(2),
                5,
            ),
        ];
        for applies in [is_open, self.is_proven()] {
            for (amount, steps) in amounts {
                facts.state_amount(if applies { amount } else { 0 }, steps);
            }
        }
    }

    /// The stage, told apart by the outcome.
    fn standing(&self) -> usize {
        let rank = self.rank.map_or(0, |rank| 1 + rank);
        let ranks = 1 + Outcome::ranked(true).len();
        match self.stage {
            Stage::Untried => 0,
            Stage::Open => 1 + rank,
            Stage::Abandoned => 1 + ranks,
            Stage::Pointless => 2 + ranks + usize::from(self.rank == Some(3)),
            Stage::Proven | Stage::Counted => 3 + ranks + rank,
        }
    }
}
