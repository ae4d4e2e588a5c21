//! The state that GTP commands work on.

use crate::board::{Board, Colour, Game, Move, Size};
use crate::format::Warning;
use crate::player::clock::{Clock, TimeRules};
use crate::player::count::{Count, Scoring};
use crate::player::{Player, Question};
use crate::survey::{Scope, Surveyor};

pub struct Engine {
    pub(super) player: Player,
    pub(super) surveyor: Surveyor,
    pub(super) game: Game,
    pub(super) to_play: Colour,
    pub(super) scoring: Scoring,
    /// The last count, since a controller asks for it several times.
    counted: Option<(Board, Count)>,
    pub(super) time_rules: Option<TimeRules>,
    /// Black's and White's; `None` when time is not limited.
    pub(super) clocks: [Option<Clock>; 2],
    /// What the last move rested on, in words.
    pub(super) last_search: Option<String>,
    /// The repairs made to the file that was just loaded.
    pub(super) warnings: Vec<Warning>,
}

impl Engine {
    pub fn new(player: Player, size: Size, scoring: Scoring) -> Engine {
        Engine {
            player,
            surveyor: Surveyor::default(),
            counted: None,
            game: Game::new(Board::new(size)),
            to_play: Colour::Black,
            scoring,
            time_rules: None,
            clocks: [None; 2],
            last_search: None,
            warnings: Vec::new(),
        }
    }

    pub(super) fn size(&self) -> Size {
        self.game.board().size()
    }

    pub(super) fn start(&mut self, game: Game, to_play: Colour) {
        (self.game, self.to_play, self.scoring.handicap) = (game, to_play, 0);
        self.clocks = [self.time_rules.and_then(TimeRules::clock); 2];
    }

    pub(super) fn count(&mut self) -> Count {
        let board = *self.game.board();
        self.counted.take_if(|it| it.0 != board);
        let count = || {
            (
                board,
                Count::of(&self.surveyor.survey(&board, Scope::NORMAL)),
            )
        };
        self.counted.get_or_insert_with(count).1.clone()
    }

    /// A GUI sends a position as Black's free handicap and then White's stones in a run, which is no handicap.
    pub(super) fn terms(&self) -> Scoring {
        let stones = self.game.moves().iter().filter(|it| it.1 != Move::Pass);
        let is_position = stones.take(2).map(|it| it.0).eq([Colour::White; 2]);
        let handicap = if is_position {
            0
        } else {
            self.scoring.handicap
        };
        Scoring {
            handicap,
            ..self.scoring
        }
    }

    pub(super) fn question(&self, colour: Colour) -> Question<'_> {
        Question {
            game: &self.game,
            colour,
            komi: self.terms().area_komi(),
            time: self.clocks[colour as usize]
                .map(|clock| clock.allowance(self.game.board().empty().len())),
            clean_up: false,
            restrictions: &[],
        }
    }
}
