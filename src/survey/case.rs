//! One group under search: what is proven of it so far, and what more search is worth.

use super::{Fight, Verdict};
use crate::analysis::network::Ownership;
use crate::board::{Bitboard, Board, Colour, Move};
use crate::capture::Effect;
use crate::framing::nearest_to;
use crate::problem::{Ko, Outcome};
use crate::search::Budget;
use crate::solve::{Group, Solver, Status, turn_after};

/// The nodes of a group's first turn, for each side.
const FIRST_TURN: u64 = 500;
/// The network is never trusted more than this.
const LEAST_DOUBT: f32 = 0.1;
/// The chance of a proof halves with every so many points of room beyond a small eye space.
const EYE_SPACE: usize = 10;
const ROOM_TO_A_HALVING: f32 = 3.0;
/// The empty points of a region: in which nodes are quickest, of a hard problem in a book, and so
/// many more as halve the chance of a proof.
const SMALL_REGION: f64 = 20.0;
const BOOK_REGION: usize = 27;
const POINTS_TO_A_HALVING: usize = 6;

#[derive(Clone, Copy)]
pub struct Case {
    pub verdict: Verdict,
    /// The nodes of its next turn; `None` if no more would help.
    pub turn: Option<u64>,
    /// The network's first look at its worth, with the opponent and with the owner to play.
    pub worths: [f32; 2],
    /// The capture search's results, if it is one string and can be captured.
    pub fight: Option<Fight>,
    /// Whether a race has given the guess, with Black and with White to play.
    pub is_counted: [bool; 2],
    /// The empty points that are nearest to it.
    pub room: usize,
    /// Those of the region that it was last searched in.
    region: usize,
}

impl Case {
    pub fn new(board: &Board, ownership: &Ownership, colour: Colour, stones: Bitboard) -> Case {
        Case {
            verdict: Verdict::unknown(board, colour, stones),
            turn: Some(FIRST_TURN),
            worths: [!colour, colour].map(|mover| ownership.worth(stones, colour, mover)),
            fight: None,
            is_counted: [false; 2],
            room: nearest_to(board, stones).len(),
            region: 0,
        }
    }

    /// Takes in the proofs of a capture.
    pub fn with_fight(self, fight: Fight) -> Case {
        let proven = self.with(Status::of_a_capture(fight.attack, fight.defence));
        Case {
            fight: Some(fight),
            ..proven
        }
    }

    /// With these statuses, for the opponent and for the owner to play.
    pub fn with(mut self, [attack, defence]: [Status; 2]) -> Case {
        (self.verdict.attack, self.verdict.defence) = (attack, defence);
        self.turn = self.turn.filter(|_| !self.verdict.is_proven());
        self
    }

    /// Takes in the count of a race, where there is no proof and no earlier count.
    pub fn guess(&mut self, mover: Colour, outcome: Outcome, best: Option<Move>) {
        let status = self.verdict.status_mut(mover);
        if !status.is_proven() && !std::mem::replace(&mut self.is_counted[mover as usize], true) {
            *status = Status::guess(outcome, best, None);
        }
    }

    pub fn is_untried(&self) -> bool {
        self.turn == Some(FIRST_TURN)
    }

    /// The points that a node of its next turn may be expected to decide.
    pub fn merit(&self) -> Option<f32> {
        let sureness = self.worths[0].max(-self.worths[1]).max(0.0);
        let halvings = self.room.saturating_sub(EYE_SPACE) as f32 / ROOM_TO_A_HALVING;
        let breadth = self.region.saturating_sub(BOOK_REGION) / POINTS_TO_A_HALVING;
        let chance = (-halvings - breadth as f32).exp2();
        let interest = (1.0 - sureness).max(LEAST_DOUBT) * chance;
        Some(interest * self.verdict.points() as f32 / self.turn? as f32)
    }

    /// How many nodes of a small region take as long as one of its own.
    pub fn slowness(&self) -> f64 {
        (self.region as f64 / SMALL_REGION).max(1.0).powi(3).sqrt()
    }

    /// Gives it a turn within a budget, and says how many nodes that counts as.
    pub fn advance(&mut self, solver: &mut Solver, group: Group, budget: Budget) -> u64 {
        let (owner, turn) = (self.verdict.colour, self.turn.take().unwrap_or(0));
        let nodes = budget.scaled(1.0 / self.slowness()).nodes;
        // One proof settles a group, if it is the side that is likely to fail that moves.
        let first = [owner, !owner][usize::from(self.worths[0] + self.worths[1] > 0.0)];
        let mut movers = vec![first, !first];
        movers.retain(|&it| !self.verdict.status(it).is_proven());
        let spent = solver.examine(group, &movers, turn, Budget { nodes, ..budget });
        self.recall(solver, group.board);
        (spent.max(1) as f64 * self.slowness()).ceil() as u64
    }

    /// Takes in the search that it has had, in this position or in an earlier one.
    pub fn recall(&mut self, solver: &Solver, board: &Board) {
        let (verdict, mut turns) = (&mut self.verdict, [self.turn; 2]);
        for mover in Colour::BOTH {
            if let Some(known) = solver.precedent(board, verdict.stones, mover)
                && !verdict.status(mover).is_proven()
            {
                (*verdict.status_mut(mover), self.region) = (known.status, known.room);
                let turn = known.nodes.saturating_add(turn_after(known.nodes));
                turns[mover as usize] = known.status.is_unfinished().then_some(turn);
            }
        }
        if verdict.attack.is_proven() || verdict.defence.is_proven() {
            verdict.reconcile();
        }
        let open = Colour::BOTH
            .into_iter()
            .filter(|&it| !verdict.status(it).is_proven());
        self.turn = open.filter_map(|it| turns[it as usize]).min();
    }

    /// No group is better off than the capture search has shown its one string to be.
    pub fn heed_kos(&mut self) {
        let (Some(fight), owner) = (self.fight, self.verdict.colour) else {
            return;
        };
        for (mover, reading) in [(!owner, fight.attack), (owner, fight.defence)] {
            let status = self.verdict.status_mut(mover);
            let is_ko = matches!(reading.effect, Effect::GoodKo | Effect::BadKo);
            if is_ko && status.outcome().is_better(Outcome::Ko, false) {
                let ko = Ko::needing(u8::from(reading.effect == Effect::BadKo), mover);
                *status = Status::guess(Outcome::Ko, reading.best_move, Some(ko));
            }
        }
    }
}
