//! Games between two players, and what a series of them shows.

use std::time::{Duration, Instant};

use rand::Rng;
use rand::seq::IteratorRandom;

use super::count::{Count, Scoring, result_text};
use super::{Player, Question, Record};
use crate::board::{Board, Colour, Game, Move, Size};

/// Anything that can take a side in a game.
pub trait Contestant {
    /// A move, or `None` to resign. An error means that the contestant has broken down.
    fn choose(&mut self, question: Question) -> Result<Option<Move>, String>;
}

impl Contestant for Player {
    fn choose(&mut self, question: Question) -> Result<Option<Move>, String> {
        let decision = self.decide(question);
        Ok((!decision.resigns).then_some(decision.played))
    }
}

/// A count is Black's margin after komi; a colour is the loser.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameResult {
    Count(f32),
    MoveLimit(f32),
    Resignation(Colour),
    IllegalMove(Colour),
}

impl GameResult {
    pub const NAMES: [&str; 4] = ["count", "move limit", "resignation", "illegal move"];

    pub fn winner(self) -> Option<Colour> {
        match self {
            GameResult::Count(margin) | GameResult::MoveLimit(margin) => {
                (margin != 0.0).then_some(if margin > 0.0 {
                    Colour::Black
                } else {
                    Colour::White
                })
            }
            GameResult::Resignation(loser) | GameResult::IllegalMove(loser) => Some(!loser),
        }
    }

    /// As in SGF's `RE`.
    pub fn result(self) -> String {
        match self {
            GameResult::Count(margin) | GameResult::MoveLimit(margin) => result_text(margin),
            GameResult::Resignation(loser) => format!("{}+R", (!loser).letter()),
            GameResult::IllegalMove(loser) => format!("{}+F", (!loser).letter()),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            GameResult::Count(_) => GameResult::NAMES[0],
            GameResult::MoveLimit(_) => GameResult::NAMES[1],
            GameResult::Resignation(_) => GameResult::NAMES[2],
            GameResult::IllegalMove(_) => GameResult::NAMES[3],
        }
    }
}

pub struct Finished {
    pub record: Record,
    pub ending: GameResult,
    /// The time that Black and White took for each move.
    pub times: [Vec<Duration>; 2],
}

/// Plays a game. Both sides are asked to capture dead stones, so the count needs no judgement.
/// `impose` may put a move of its own in place of a player's.
pub fn play(
    sides: [&mut dyn Contestant; 2],
    size: Size,
    komi: f32,
    mut impose: impl FnMut(&Game, Colour) -> Option<Move>,
) -> Result<Finished, String> {
    let (mut game, mut imposed) = (Game::new(Board::new(size)), Vec::new());
    let mut times = [Vec::new(), Vec::new()];
    let margin = |game: &Game| Scoring::even(komi).margin(game, &Count::played_out(game.board()));
    let ending = loop {
        let number = game.moves().len();
        let colour = Colour::BOTH[number % 2];
        if has_ended(&game) {
            break GameResult::Count(margin(&game));
        } else if number >= 3 * game.board().points().len() {
            break GameResult::MoveLimit(margin(&game));
        }
        let choice = if let Some(played) = impose(&game, colour) {
            imposed.push(number);
            Some(played)
        } else {
            let start = Instant::now();
            let choice = sides[colour as usize]
                .choose(Question::new(&game, colour, komi).cleaning_up(true))?;
            times[colour as usize].push(start.elapsed());
            choice
        };
        match choice.map(|played| game.play(colour, played)) {
            None => break GameResult::Resignation(colour),
            Some(Err(_)) => break GameResult::IllegalMove(colour),
            Some(Ok(())) => {}
        }
    };
    let record = Record { game, imposed };
    Ok(Finished {
        record,
        ending,
        times,
    })
}

/// Whether the last two moves were passes.
pub fn has_ended(game: &Game) -> bool {
    matches!(game.moves(), [.., (_, Move::Pass), (_, Move::Pass)])
}

/// A legal move on `line` or higher, or as high as the board allows.
pub fn random_move(
    game: &Game,
    colour: Colour,
    line: usize,
    random: &mut impl Rng,
) -> Option<Move> {
    let size = game.board().size();
    let line = line.min(size.width().min(size.height()) / 2);
    let points = game
        .board()
        .empty()
        .iter()
        .filter(|&point| size.line(point) >= line);
    points
        .map(Move::Play)
        .filter(|&played| game.after(colour, played).is_ok())
        .choose(random)
}

/// The 95 % Wilson interval of a share of games won.
pub fn confidence_interval(wins: f64, games: f64) -> (f64, f64) {
    const Z: f64 = 1.96;
    let centre = (wins + Z * Z / 2.0) / (games + Z * Z);
    let reach = Z / (games + Z * Z) * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    ((centre - reach).max(0.0), (centre + reach).min(1.0))
}
