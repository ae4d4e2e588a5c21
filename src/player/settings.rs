//! How a player is set up, what it is asked, and what it answers.

use super::book::Book;
use super::evaluator::Evaluator;
use super::level::Lapses;
use crate::board::{Colour, Game, Move};
use crate::net::residual::Weights;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Method {
    /// Alpha-beta with iterative deepening
    Alphabeta,
    /// A tree grown by upper confidence bounds
    Uct,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub method: Method,
    /// The most moves searched in a position.
    pub width: usize,
    pub depth: u8,
    /// The positions that UCT evaluates for a move.
    pub visits: u32,
    /// The most time for a move.
    pub time: Option<Duration>,
    pub evaluator: Evaluator,
    /// Whether the capture and life-and-death searches are consulted.
    pub proofs: bool,
    /// What a lower level overlooks.
    pub lapses: Option<Lapses>,
    pub resigns: bool,
    pub parallel: bool,
    pub weights: Arc<Weights>,
    pub book: Option<Arc<Book>>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            method: Method::Alphabeta,
            width: 8,
            depth: 6,
            visits: 400,
            time: None,
            evaluator: Evaluator::Fitted,
            proofs: true,
            lapses: None,
            resigns: true,
            parallel: true,
            weights: Weights::built_in(),
            book: Some(Book::built_in()),
        }
    }
}

/// What a player is asked.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub game: &'a Game,
    pub colour: Colour,
    pub komi: f32,
    /// What the game's clock allows for this move.
    pub time: Option<Duration>,
    /// Whether dead stones must be captured before a pass.
    pub clean_up: bool,
    pub restrictions: &'a [Restriction],
}

/// Moves that one side must choose from, or must not play, in the first `depth` moves of a line.
pub struct Restriction {
    pub colour: Colour,
    pub moves: Vec<Move>,
    pub allows: bool,
    pub depth: u8,
}

impl Restriction {
    /// Whether `all` let `colour` play a move after so many others.
    pub fn permit(all: &[Restriction], colour: Colour, played: Move, after: u8) -> bool {
        let those = |allows| {
            (all.iter())
                .filter(move |it| it.colour == colour && after < it.depth && it.allows == allows)
        };
        let names_it = |allows| those(allows).any(|it| it.moves.contains(&played));
        !names_it(false) && (names_it(true) || those(true).next().is_none())
    }
}

impl<'a> Question<'a> {
    /// With no clock, and no need to capture dead stones.
    pub fn new(game: &'a Game, colour: Colour, komi: f32) -> Question<'a> {
        let (time, clean_up) = (None, false);
        Question {
            game,
            colour,
            komi,
            time,
            clean_up,
            restrictions: &[],
        }
    }

    pub fn cleaning_up(self, clean_up: bool) -> Question<'a> {
        Question { clean_up, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub played: Move,
    /// Whether the player would rather resign than play it.
    pub resigns: bool,
    /// The move and the expected replies.
    pub line: Vec<Move>,
    /// The expected margin after komi.
    pub margin: f32,
    /// A rough chance of winning.
    pub chance: f32,
    /// The positions that the choice rests on.
    pub positions: u64,
    /// The depth that alpha-beta finished, if it was used.
    pub depth: Option<u8>,
    /// Why, in words.
    pub reason: String,
}
