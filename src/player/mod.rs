//! A player of whole games: move modules, evaluation, searches, the book and matches.

pub mod book;
pub mod clock;
pub mod contest;
pub mod count;
mod eval_cache;
mod evaluator;
mod idle;
mod level;
pub mod modules;
mod passing;
mod proofs;
mod record;
mod settings;
#[cfg(test)]
pub mod tests;
mod tree;
mod turn;

use std::sync::Arc;
use std::time::Instant;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

pub use crate::net::residual::Weights;
pub use book::Book;
pub use evaluator::{Evaluator, Terms};
pub use level::Level;
pub use record::Record;
pub use settings::{Decision, Method, Question, Restriction, Settings};
pub use tree::Node;
pub use turn::Turn;

use crate::board::{Game, Move, Symmetry};
use crate::hashing::mix;
use crate::search::alphabeta::{self, Limits};
use crate::search::uct::Uct;
use eval_cache::EvalCache;

/// The player varies this many first moves, so that its games differ.
const VARIED_MOVES: usize = 10;
/// The most that chance adds to the log odds of one of them.
const VARIETY: f32 = 0.8;
/// A smaller board has no choice of sound openings.
const SMALLEST_VARIED_BOARD: usize = 81;

fn is_opening(game: &Game) -> bool {
    let (board, moves) = (game.board(), game.moves().len());
    let is_set_up = board.occupied().len() > moves;
    moves < VARIED_MOVES && !is_set_up && board.points().len() >= SMALLEST_VARIED_BOARD
}

pub struct Player {
    pub settings: Settings,
    random: StdRng,
    /// How it sees the board, once it has played an opening. A position that is set up gets one answer.
    view: Symmetry,
    /// They hold as long as the weights in the settings stay.
    eval_cache: Arc<EvalCache>,
}

impl Player {
    pub fn new(settings: Settings, seed: u64) -> Player {
        Player {
            settings,
            random: StdRng::seed_from_u64(seed),
            view: Symmetry::all()
                .nth(mix(seed) as usize % 8)
                .expect("there are eight"),
            eval_cache: Arc::default(),
        }
    }

    /// The decision that [`Player::decide`] would make, with no effect on later ones.
    pub fn consider(&self, question: Question) -> Decision {
        let (settings, random) = (self.settings.clone(), self.random.clone());
        let eval_cache = self.eval_cache.clone();
        Player {
            settings,
            random,
            view: self.view,
            eval_cache,
        }
        .decide(question)
    }

    pub fn decide(&mut self, question: Question) -> Decision {
        let (settings, start) = (&self.settings, Instant::now());
        let time = settings.time.into_iter().chain(question.time).min();
        let is_late = || time.is_some_and(|time| start.elapsed() >= time);
        if is_opening(question.game) {
            self.eval_cache.turn_to(self.view);
        }
        let distort = |scores: &mut Vec<(Move, f32)>| {
            if let Some(lapses) = settings.lapses {
                lapses.distort(scores, question.game, &mut self.random);
            } else if is_opening(question.game) {
                (scores.iter_mut()).for_each(|it| it.1 += self.random.random_range(0.0..VARIETY));
            }
        };
        let turn = Turn::with(
            settings,
            Question { time, ..question },
            self.eval_cache.clone(),
            distort,
        );
        let book = settings
            .book
            .as_ref()
            .filter(|_| question.restrictions.is_empty());
        if let Some(point) =
            book.and_then(|b| b.draw(question.game, question.colour, &mut self.random))
        {
            return Decision {
                reason: "the opening book".into(),
                ..turn.decision(vec![Move::Play(point)], turn.lead(), (None, 1))
            };
        }
        if turn.only_passes() {
            return turn.decision(vec![Move::Pass], turn.lead(), (None, 1));
        }
        match settings.method {
            Method::Alphabeta => {
                let limits = Limits {
                    depth: settings.depth,
                    parallel: settings.parallel,
                    should_stop: &|_| is_late(),
                };
                let found = alphabeta::search(&turn.root(), limits, |_| {});
                let line = Vec::from_iter(found.line.iter().map(|it| it.played));
                let lead = turn.root().lead_after(&line);
                turn.decision(line, lead, (Some(found.depth), found.nodes))
            }
            Method::Uct => {
                let mut uct = Uct::new(turn.root());
                for _ in 1..settings.visits {
                    if is_late() || uct.is_full() {
                        break;
                    }
                    uct.simulate();
                }
                let mut variations = uct.variations();
                if question.game.moves().len() >= VARIED_MOVES {
                    variations.truncate(1);
                }
                let chosen =
                    variations.choose_weighted(&mut self.random, |v| u64::from(v.visits).pow(2));
                let chosen = chosen.expect("a first move has been visited");
                turn.decision(
                    chosen.line.clone(),
                    chosen.value,
                    (None, chosen.visits.into()),
                )
            }
        }
    }
}
