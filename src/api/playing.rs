//! Choosing moves in a game.

use std::fmt;
use std::time::Duration;

use crate::board::{Colour, Game, Move};
use crate::player::{self, Level, Question, Settings};

/// A player of whole games, under area scoring and positional superko.
///
/// ```
/// use tsumego::{Board, Colour, Game, Player, Size};
///
/// let mut game = Game::new(Board::new(Size::new(9, 9).unwrap()));
/// let mut player = Player::new(1).with_search(4, 2);
/// for colour in [Colour::Black, Colour::White] {
///     let choice = player.choose(&game, colour, 7.5);
///     assert!(choice.played.point().is_some());
///     game.play(colour, choice.played)?;
/// }
/// # Ok::<(), tsumego::IllegalMove>(())
/// ```
pub struct Player(player::Player);

/// The move that a [`Player`] would make.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// A legal move.
    pub played: Move,
    /// Whether the player would rather resign than play it.
    pub resigns: bool,
    /// The move and the replies that it expects.
    pub line: Vec<Move>,
    /// The points by which it expects to win, after komi; negative for a loss.
    pub margin: f32,
}

impl Player {
    /// The player of `tsumego play`. The seed decides how it opens a game, and a level's errors.
    pub fn new(seed: u64) -> Player {
        Player(player::Player::new(Settings::default(), seed))
    }

    /// Searches the best `width` moves of each position, `depth` moves ahead; at least 1 of each.
    pub fn with_search(mut self, width: usize, depth: u8) -> Player {
        (self.0.settings.width, self.0.settings.depth) = (width.max(1), depth.max(1));
        self
    }

    /// Plays at a level from 1, a beginner, to 8, the default; any other number counts as the nearest.
    /// It replaces the search that was set before.
    pub fn with_level(mut self, level: u8) -> Player {
        let (level, time) = (
            Level::new(level.max(1)).unwrap_or(Level::TOP),
            self.0.settings.time,
        );
        self.0.settings = level.applied_to(Settings {
            time,
            ..Settings::default()
        });
        self
    }

    /// Limits the time for each move.
    pub fn with_time(mut self, time: Duration) -> Player {
        self.0.settings.time = Some(time);
        self
    }

    /// Chooses a move for `colour`. White has `komi` extra points.
    pub fn choose(&mut self, game: &Game, colour: Colour, komi: f32) -> Choice {
        let decision = self.0.decide(Question::new(game, colour, komi));
        Choice {
            played: decision.played,
            resigns: decision.resigns,
            line: decision.line,
            margin: decision.margin,
        }
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").finish_non_exhaustive()
    }
}
