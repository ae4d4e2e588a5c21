//! Fitting the player's weights to games.

mod fit;
mod samples;

use rand::Rng;
use rand::seq::IteratorRandom;

pub use fit::{Schedule, fit, measure};
pub use samples::samples;

use super::contest::random_move;
use super::{Question, Settings, Turn};
use crate::board::{Colour, Game, Move};

/// Imposes odd moves on a training game, since a search meets far more of those than good play
/// does: up to `opening` random moves, then now and then any move that a search would try.
pub fn explorer(
    settings: &Settings,
    rate: f64,
    mut random: impl Rng,
) -> impl FnMut(&Game, Colour) -> Option<Move> {
    let opening = random.random_range(1..=6);
    let line = if random.random_bool(0.6) { 3 } else { 2 };
    move |game, colour| {
        if game.moves().len() < opening {
            return random_move(game, colour, line, &mut random);
        }
        let was_passed = game.moves().last().is_some_and(|last| last.1 == Move::Pass);
        if was_passed || !random.random_bool(rate) {
            return None;
        }
        if random.random_bool(0.15) {
            return random_move(game, colour, 1, &mut random);
        }
        let question = Question {
            game,
            colour,
            komi: 0.0,
            time: None,
            clean_up: true,
        };
        Turn::new(settings, question)
            .first_moves()
            .choose(&mut random)
    }
}
