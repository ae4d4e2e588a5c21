//! The network's part in a verdict: a guess where there is no proof, and the most natural of the
//! moves that work. One move is easier to prove than a position, so its favourites go to the prover.

use super::Scope;
use super::case::Case;
use super::local_mcts::LocalMcts;
use super::memory::Memory;
use crate::analysis::{Analysis, Safety};
use crate::board::{Board, Colour, Move};
use crate::problem::Outcome;
use crate::search::Budget;
use crate::solve::{Group, Neighbours, Solver, Status, then};

/// A first look that is this sure is not searched.
const SURE: f32 = 0.75;
/// A group is guessed dead below these worths: with the opponent to play, and with its owner.
const DEAD_BELOW: [f32; 2] = [0.3, -0.05];
/// The network takes false eyes for real in a group of so many stones. If the static count finds it
/// enclosed and with one eye at most, it is guessed dead below this worth.
const EYELESS_DRAGON: (usize, f32) = (16, 0.5);
/// How many of the network's favourite moves are put to the prover.
const MOVES_TRIED: usize = 4;
/// One of them gets no more than this share of the survey's budget.
const BUDGET_SHARE: u64 = 15;
/// Smaller groups out of focus are not worth that.
const FEWEST_STONES: usize = 4;

pub struct Guesser<'a> {
    pub solver: &'a mut Solver,
    pub memory: &'a mut Memory,
    pub analysis: &'a Analysis,
    pub board: &'a Board,
    pub neighbours: Neighbours,
    pub scope: Scope,
}

impl Guesser<'_> {
    /// Unless the group is in focus, no search is made where the first look leaves little doubt.
    pub fn complete(&mut self, case: &mut Case) {
        let (owner, target) = (case.verdict.colour, case.verdict.stones);
        let in_focus = self.scope.focus.intersects(target);
        let is_sure = case.worths[0] > SURE || case.worths[1] < -SURE;
        let is_large = target.len() >= self.scope.fewest_stones;
        let is_searched = self.scope.visits > 0
            && (in_focus || self.scope.focus.is_empty() && !is_sure && is_large);
        let is_tried = is_searched
            && self.scope.nodes_a_move > 0
            && (in_focus || target.len() >= FEWEST_STONES);
        for (side, mover) in [!owner, owner].into_iter().enumerate() {
            let is_safe = mover == owner && case.verdict.safety() == Safety::Alive;
            let (status, aim) = (
                case.verdict.status(mover),
                Outcome::best_for(mover != owner),
            );
            // The prover has found a ko or a seki, and only its tests may be unfinished.
            let is_open =
                !status.is_proven() && !matches!(status.outcome(), Outcome::Ko | Outcome::Seki);
            let has_choice = is_tried && status.outcome() == aim && status.best_move().is_some();
            if case.is_counted[mover as usize] || !is_open && !has_choice {
                continue;
            }
            let mut moves = match is_searched && !is_safe {
                true => {
                    let local_mcts = LocalMcts::new(self.board, target, mover, status.best_move());
                    self.memory
                        .guess(case, mover, || local_mcts.search(self.scope.visits))
                }
                false => Vec::new(),
            };
            let proof = is_tried
                .then(|| self.sift(case, mover, &mut moves))
                .flatten();
            if let Some(proof) = proof {
                *case.verdict.status_mut(mover) = proof;
            } else if is_open {
                let worth = moves.first().map_or(case.worths[side], |it| it.1);
                let is_dead = !is_safe && worth < self.dead_below(case, side);
                let outcome = if is_dead {
                    Outcome::Dead
                } else {
                    Outcome::Alive
                };
                let best = moves.iter().map(|it| it.0).find(|&it| it != Move::Pass);
                let best = best.or(status.best_move()).filter(|_| outcome == aim);
                *case.verdict.status_mut(mover) = Status::guess(outcome, best, None);
            }
        }
    }

    fn dead_below(&self, case: &Case, side: usize) -> f32 {
        let (owner, stones) = (case.verdict.colour, case.verdict.stones);
        let dragon = (stones.len() >= EYELESS_DRAGON.0).then(|| self.analysis.part(owner, stones));
        match dragon.is_some_and(|it| it.enclosed && it.eyes <= 1.0) {
            true => EYELESS_DRAGON.1,
            false => DEAD_BELOW[side],
        }
    }

    /// The first of the likeliest `moves` that is proven to work. Those proven to fail are dropped,
    /// unless no other is left.
    fn sift(&mut self, case: &Case, mover: Colour, moves: &mut Vec<(Move, f32)>) -> Option<Status> {
        let (verdict, known) = (&case.verdict, case.verdict.status(mover));
        let tries = moves.iter().map(|it| it.0).take(MOVES_TRIED);
        let tries = Vec::from_iter(
            tries.take_while(|&it| !known.is_proven() || Some(it) != known.best_move()),
        );
        tries.first()?;
        let group = Group {
            board: self.board,
            stones: verdict.stones,
            neighbours: self.neighbours,
        };
        let (mut judge, openings) = (self.solver).judge_group(
            group,
            Budget {
                nodes: None,
                ..self.scope.budget
            },
        )?;
        let most = (self.scope.budget.nodes).map_or(u64::MAX, |it| it / BUDGET_SHARE);
        let nodes = (self.scope.nodes_a_move.min(most) as f64 / case.slowness()) as u64;
        let (opening, worst) = (
            &openings[mover as usize],
            Outcome::best_for(mover == verdict.colour),
        );
        judge.with_patience(nodes, |judge| {
            tries
                .into_iter()
                .filter(|&it| it != Move::Pass)
                .find_map(|played| {
                    if judge.outcome(&then(opening, &[played])) == Some(worst) && moves.len() > 1 {
                        moves.retain(|it| it.0 != played);
                    }
                    judge.status_by(opening, played)
                })
        })
    }
}
