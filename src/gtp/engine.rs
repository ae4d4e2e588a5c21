//! The state that GTP commands work on.

use super::analysis::Analyst;
use crate::board::{Board, Colour, Game, Size};
use crate::format::Warning;
use crate::player::clock::{Clock, TimeRules};
use crate::player::{Player, Question};

pub struct Engine {
    pub(super) player: Player,
    pub(super) analyst: Analyst,
    pub(super) game: Game,
    pub(super) to_play: Colour,
    pub(super) komi: f32,
    pub(super) time_rules: Option<TimeRules>,
    /// Black's and White's; `None` when time is not limited.
    pub(super) clocks: [Option<Clock>; 2],
    /// The repairs made to the file that was just loaded.
    pub(super) warnings: Vec<Warning>,
}

impl Engine {
    pub fn new(player: Player, size: Size, komi: f32) -> Engine {
        Engine {
            player,
            analyst: Analyst::default(),
            game: Game::new(Board::new(size)),
            to_play: Colour::Black,
            komi,
            time_rules: None,
            clocks: [None; 2],
            warnings: Vec::new(),
        }
    }

    pub(super) fn size(&self) -> Size {
        self.game.board().size()
    }

    pub(super) fn start(&mut self, game: Game, to_play: Colour) {
        (self.game, self.to_play) = (game, to_play);
        self.clocks = [self.time_rules.and_then(TimeRules::clock); 2];
    }

    pub(super) fn question(&self, colour: Colour) -> Question<'_> {
        Question {
            game: &self.game,
            colour,
            komi: self.komi,
            time: self.clocks[colour as usize]
                .map(|clock| clock.allowance(self.game.board().empty().len())),
            clean_up: false,
        }
    }
}
