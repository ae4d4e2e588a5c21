//! The guess where there is no proof: a short search round the group, for the network's opinion of it.

use smallvec::SmallVec;

use super::case::Case;
use crate::analysis::Safety;
use crate::board::{Bitboard, Board, Colour, Move};
use crate::hashing::mix;
use crate::judge::Outlook;
use crate::net::residual::Weights;
use crate::problem::Outcome;
use crate::search::alphabeta::{self, Appraisal, Edge, Limits, Position, Value};
use crate::solve::Attempt;

/// A first look that is this sure is not searched.
const SURE: f32 = 0.75;
/// A group is guessed dead below these worths: with the opponent to play, and with its owner.
const DEAD_BELOW: [f32; 2] = [0.5, -0.25];
/// The search counts in thousandths of a worth.
const UNIT: f32 = 1000.0;
const WIDTH: usize = 5;
const LEAST_LOG_ODDS: f32 = -3.5;
/// The worth that a move must gain for each factor of e by which it looks unlikely.
const SCEPTICISM: f32 = 0.04;
/// How far from the group the moves may be.
const REACH: usize = 3;

/// Fills in the outcomes that have no proof, by a search of so many moves. Unless the group
/// is `in_focus`, the search is spared where the first look leaves little doubt.
pub fn complete(case: &mut Case, board: &Board, depth: u8, in_focus: bool) {
    let (owner, target) = (case.verdict.colour, case.verdict.stones);
    let is_sure = !in_focus && (case.worths[0] > SURE || case.worths[1] < -SURE);
    for (side, mover) in [!owner, owner].into_iter().enumerate() {
        let is_safe = mover == owner && case.verdict.safety() == Safety::Alive;
        let attempt = case.verdict.attempt_mut(mover);
        if attempt.proven || case.is_counted[mover as usize] {
            continue;
        }
        let (mut worth, mut best) = (case.worths[side], attempt.best);
        if !is_sure && !is_safe && depth > 0 {
            let root = Skirmish {
                board: *board,
                to_play: mover,
                owner,
                target,
                hint: best,
                passes: 0,
            };
            let found = root.search(depth);
            (worth, best) = (worth.midpoint(found.0), found.1.or(best));
        }
        let is_dead = !is_safe && worth < DEAD_BELOW[side];
        let outcome = match attempt.outcome {
            // The search has found these, and only their tests are unfinished.
            Outcome::Ko | Outcome::Seki => continue,
            _ if is_dead => Outcome::Dead,
            _ => Outcome::Alive,
        };
        let best = best.filter(|_| is_dead == (mover != owner));
        *attempt = Attempt {
            best,
            ..Attempt::idle(outcome, false)
        };
    }
}

/// A game in which only the target counts.
#[derive(Clone, Copy)]
struct Skirmish {
    board: Board,
    to_play: Colour,
    owner: Colour,
    target: Bitboard,
    /// The prover's favourite, which is searched however it looks.
    hint: Option<Move>,
    passes: u8,
}

impl Skirmish {
    /// The target's worth to its owner, and the first move.
    fn search(&self, depth: u8) -> (f32, Option<Move>) {
        let limits = Limits {
            depth,
            parallel: false,
            should_stop: &|_| false,
        };
        // Whoever moves last looks better than it is, so two depths are averaged.
        let mut values = Vec::new();
        let found = alphabeta::search(self, limits, |it| values.push(it.value as f32 / UNIT));
        let last = &values[values.len().saturating_sub(2)..];
        let value = last.iter().sum::<f32>() / last.len() as f32;
        let best = found.line.first().copied();
        (
            if self.to_play == self.owner {
                value
            } else {
                -value
            },
            best.filter(|&it| it != Move::Pass),
        )
    }

    /// The points near the target, and the liberties of the weak strings that touch it.
    fn arena(&self) -> Bitboard {
        let (board, own) = (&self.board, self.board.stones(self.owner));
        let body = (self.target & own).flood(own);
        let touching = board.strings_through(body.adjacent() & board.stones(!self.owner));
        let liberties = touching.map(|it| board.liberties(it));
        let short = board.liberties(body).len().max(REACH);
        let near = body.spread(board.empty() | own, REACH) | body.diagonal();
        (near | Bitboard::union(liberties.filter(|it| it.len() <= short))) & board.empty()
    }

    fn edges(&self, outlook: &Outlook) -> SmallVec<[Edge<Move>; 8]> {
        let is_legal = |&played: &Move| { self.board }.play(self.to_play, played).is_ok();
        let mut moves = Vec::from_iter(self.arena().iter().map(Move::Play).filter(is_legal));
        moves.sort_by(|&a, &b| outlook.look_of(b).total_cmp(&outlook.look_of(a)));
        let top = moves.first().map_or(0.0, |&it| outlook.look_of(it));
        let log_odds = |played| outlook.look_of(played) - top;
        moves.truncate(WIDTH);
        moves.retain(|&it| log_odds(it) >= LEAST_LOG_ODDS);
        moves.extend(self.hint.filter(|it| !moves.contains(it) && is_legal(it)));
        moves.push(Move::Pass);
        let edge = |played| Edge {
            played,
            cost: (-log_odds(played).clamp(LEAST_LOG_ODDS, 0.0) * SCEPTICISM * UNIT) as Value,
        };
        moves.into_iter().map(edge).collect()
    }
}

impl Position for Skirmish {
    type Move = Move;

    fn key(&self) -> u64 {
        let ko = self.board.ko().map_or(0, |it| 1 + it.0.index() as u64);
        mix(self.board.hash()) ^ mix(ko << 3 | u64::from(self.passes) << 1 | self.to_play as u64)
    }

    fn appraise(&self, with_moves: bool) -> Appraisal<Move> {
        let outlook = Outlook::new(&Weights::built_in(), &self.board, self.to_play);
        let is_open = with_moves && self.passes < 2;
        Appraisal {
            value: (outlook.worth(self.target, self.to_play) * UNIT) as Value,
            edges: if is_open {
                self.edges(&outlook)
            } else {
                SmallVec::new()
            },
        }
    }

    fn after(&self, played: Move) -> Skirmish {
        let mut board = self.board;
        board
            .play(self.to_play, played)
            .expect("the edges are legal");
        let passes = if played == Move::Pass {
            self.passes + 1
        } else {
            0
        };
        Skirmish {
            board,
            to_play: !self.to_play,
            hint: None,
            passes,
            ..*self
        }
    }
}
