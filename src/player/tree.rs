//! The game as both searches see it.

use std::sync::Arc;

use smallvec::SmallVec;

use super::eval_cache::{self, CachedEval, EvalCache};
use super::proofs::{PROVEN_LOG_ODDS, Proofs, Upset};
use super::{Evaluator, Question, Restriction, Settings};
use crate::analysis::network::sign;
use crate::board::{Bitboard, Board, Colour, Game, Move, Size};
use crate::hashing::{FastSet, mix};
use crate::search::alphabeta::{Appraisal, Edge, Position, Value};
use crate::search::uct;

const MOST_KOMI: f32 = 1000.0;
/// Alpha-beta counts in hundredths of a point.
const POINT: f32 = 100.0;
/// The points that a move must gain for each factor of e by which it looks unlikely.
const SCEPTICISM: f32 = 0.7;
/// The points that are in doubt even where the network sees none.
const HIDDEN_DOUBT: f32 = 10.0;
/// A larger margin buys no more safety, or a rout would end with moves in the winner's own territory.
const SAFE_MARGIN: f32 = 15.0;

/// Below the first move, moves that look less likely than this are not searched.
const LEAST_LOG_ODDS: f32 = -4.0;
/// How unlikely a whole line may look, in steps of log odds, on 9×9 and on 19×19. A line that has used
/// that up goes on with the likeliest moves alone.
const SLACK: [f32; 2] = [24.0, 9.0];
const STEP: f32 = 0.25;
/// A first move uses up only this share of its steps, so that each gets a real search.
const FIRST_SHARE: f32 = 0.5;

fn slack(size: Size) -> u8 {
    let side = ((size.width() * size.height()) as f32).sqrt();
    (SLACK[0] + (SLACK[1] - SLACK[0]) * (side - 9.0).max(0.0) / 10.0) as u8
}

/// A move, with the logarithm of its odds against the move that looks best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub played: Move,
    pub log_odds: f32,
}

pub type Candidates = SmallVec<[Candidate; 8]>;

/// What stays the same throughout one search.
pub struct Tree<'a> {
    pub settings: &'a Settings,
    pub proofs: Proofs,
    pub first_moves: Candidates,
    eval_cache: Arc<EvalCache>,
    game: &'a Game,
    to_play: Colour,
    komi: f32,
    /// The points that are undecided at the root.
    pub doubt: f32,
    restrictions: &'a [Restriction],
    /// The positions that superko forbids. Repetitions within a line are left to its depth.
    seen: FastSet<u64>,
}

impl<'a> Tree<'a> {
    pub fn new(
        settings: &'a Settings,
        question: Question<'a>,
        eval_cache: Arc<EvalCache>,
        doubt: f32,
    ) -> Tree<'a> {
        let game = question.game;
        Tree {
            settings,
            proofs: Proofs::default(),
            first_moves: Candidates::new(),
            doubt,
            // More decides every game all the same, and would overflow the search's values.
            komi: question.komi.clamp(-MOST_KOMI, MOST_KOMI),
            eval_cache,
            game,
            to_play: question.colour,
            restrictions: question.restrictions,
            seen: game
                .earlier()
                .iter()
                .chain([game.board()])
                .map(Board::hash)
                .collect(),
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            tree: self,
            board: *self.game.board(),
            to_play: self.to_play,
            passes: u8::from(self.game.moves().last() == Some(&(!self.to_play, Move::Pass))),
            depth: 0,
            upset: Upset::default(),
            slack: slack(self.game.board().size()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree<'a>,
    board: Board,
    to_play: Colour,
    passes: u8,
    depth: u8,
    upset: Upset,
    /// What is left of the [`SLACK`].
    slack: u8,
}

impl Node<'_> {
    fn eval(&self) -> Arc<CachedEval> {
        let weights = &self.tree.settings.weights;
        self.tree.eval_cache.of(weights, &self.board, self.to_play)
    }

    /// Of the side to play, before komi.
    fn lead(&self, eval: &CachedEval) -> f32 {
        let (board, to_play) = (&self.board, self.to_play);
        let gain = (self.tree.proofs).gain(self.upset, board, to_play, |it| eval.owner(it));
        (self.tree.settings.evaluator).lead(board, to_play, eval.lead + gain)
    }

    /// The moves worth a search.
    fn moves(&self, eval: &CachedEval) -> Candidates {
        if self.depth == 0 {
            return self.tree.first_moves.clone();
        } else if self.passes >= 2 {
            return Candidates::new();
        }
        let mut scores = eval.scores.to_vec();
        let mut least = LEAST_LOG_ODDS.max(-STEP * f32::from(self.slack));
        if self.depth == 1 {
            let keys = (self.tree.proofs).open_keys(self.upset, &self.board, self.to_play);
            if !keys.is_empty() {
                least = least.min(PROVEN_LOG_ODDS - STEP);
            }
            self.raise_dangerous_replies(&mut scores, keys);
        }
        self.best(scores, least)
    }

    /// The network may overlook a proven threat, and sees no point in any answer to a pass.
    fn raise_dangerous_replies(&self, scores: &mut [(Move, f32)], keys: Bitboard) {
        let plays = scores.iter().filter(|it| it.0 != Move::Pass);
        let Some(top) = plays.map(|it| it.1).reduce(f32::max) else {
            return;
        };
        for (played, score) in scores {
            match *played {
                Move::Play(point) if keys.contains(point) => {
                    *score = score.max(top + PROVEN_LOG_ODDS)
                }
                Move::Pass if self.passes == 1 => *score = score.min(top),
                _ => {}
            }
        }
    }

    /// The margin of the side to play. It counts for more the less is left in doubt, so that the
    /// leader plays safe and the other side stirs up a fight.
    fn worth(&self, eval: &CachedEval) -> f32 {
        let margin = self.lead(eval) - sign(self.to_play) * self.tree.komi;
        if self.tree.settings.evaluator != Evaluator::Fitted {
            return margin;
        }
        let sureness = ((self.tree.doubt + HIDDEN_DOUBT) / (eval.doubt + HIDDEN_DOUBT)).sqrt();
        margin + margin.clamp(-SAFE_MARGIN, SAFE_MARGIN) * (sureness - 1.0)
    }

    /// The lead that the side to play has after `line`, before komi.
    pub fn lead_after(&self, line: &[Move]) -> f32 {
        let end = (line.iter()).fold(*self, |node, &played| uct::Position::after(&node, played));
        sign(self.to_play) * sign(end.to_play) * end.lead(&end.eval())
    }

    /// The best legal moves among `scores`, the best first: at most the search's width, and none
    /// whose log odds are below `least`.
    pub fn best(&self, mut scores: Vec<(Move, f32)>, least: f32) -> Candidates {
        let Tree {
            settings,
            restrictions,
            seen,
            ..
        } = self.tree;
        scores.retain(|it| Restriction::permit(restrictions, self.to_play, it.0, self.depth));
        let (mut best, mut top) = (Candidates::new(), None);
        while best.len() < settings.width {
            let next = (0..scores.len()).max_by(|&a, &b| scores[a].1.total_cmp(&scores[b].1));
            let Some((played, score)) = next.map(|at| scores.swap_remove(at)) else {
                break;
            };
            let mut after = self.board;
            let is_new = after.play(self.to_play, played).is_ok() && !seen.contains(&after.hash());
            if is_new || played == Move::Pass {
                let log_odds = score - *top.get_or_insert(score);
                if log_odds < least {
                    break;
                }
                best.push(Candidate { played, log_odds });
            }
        }
        best
    }
}

impl uct::Position for Node<'_> {
    type Move = Move;
    const PASS: Move = Move::Pass;
    const LARGE_GAIN: f32 = 8.0;

    fn branch_out(&self) -> (f32, impl Iterator<Item = (Move, f32)>) {
        let eval = self.eval();
        let moves = self.moves(&eval).into_iter();
        (self.lead(&eval), moves.map(|it| (it.played, it.log_odds)))
    }

    fn after(&self, played: Move) -> Self {
        let board = self.board.after(self.to_play, &[played]);
        Node {
            board: board.expect("candidates are legal"),
            to_play: !self.to_play,
            passes: if played == Move::Pass {
                self.passes + 1
            } else {
                0
            },
            depth: self.depth.saturating_add(1),
            upset: played.point().map_or(self.upset, |point| {
                (self.tree.proofs).after(
                    self.upset,
                    &self.board,
                    (self.to_play, point),
                    self.depth == 0,
                )
            }),
            ..*self
        }
    }
}

impl Position for Node<'_> {
    type Move = Candidate;

    fn key(&self) -> u64 {
        let [low, high] = self.upset.0.to_le_bytes();
        let state = [
            self.passes,
            self.slack,
            self.depth.min(2),
            low,
            high,
            0,
            0,
            0,
        ];
        mix(eval_cache::key(&self.board, self.to_play) ^ u64::from_le_bytes(state))
    }

    fn appraise(&self, with_moves: bool) -> Appraisal<Candidate> {
        let eval = self.eval();
        let moves = if with_moves {
            self.moves(&eval)
        } else {
            Candidates::new()
        };
        // Among hundreds of leaves some are overrated, mostly those behind odd moves. So a move
        // pays for looking unlikely, and must show a real gain to be preferred.
        let edge = |candidate: &Candidate| Edge {
            played: *candidate,
            cost: (-candidate.log_odds * SCEPTICISM * POINT) as Value,
        };
        Appraisal {
            value: (self.worth(&eval) * POINT) as Value,
            edges: moves.iter().map(edge).collect(),
        }
    }

    fn after(&self, candidate: Candidate) -> Self {
        let share = if self.depth == 0 { FIRST_SHARE } else { 1.0 };
        let steps = (-share * candidate.log_odds / STEP).round() as u8;
        Node {
            slack: self.slack.saturating_sub(steps),
            ..uct::Position::after(self, candidate.played)
        }
    }
}
