//! The commands that set up and change the position.

use super::Engine;
use super::protocol::{Reply, colour, exactly, number, syntax_error};
use crate::board::handicap;
use crate::board::{Bitboard, Board, Colour, Game, Size, VertexError};
use crate::format::Reader;
use crate::report::Diagram;
use crate::report::json::vertices;

impl Engine {
    /// One side for a square board, or the width and the height.
    pub(super) fn boardsize(&mut self, arguments: &[&str]) -> Reply {
        let [width, height] = match arguments {
            &[width, height] => [width, height],
            _ => [exactly::<1>(arguments)?[0]; 2],
        };
        let size = Size::new(number(width)?, number(height)?).ok_or("unacceptable size")?;
        self.start(Game::new(Board::new(size)), Colour::Black);
        Ok(String::new())
    }

    pub(super) fn clear_board(&mut self, arguments: &[&str]) -> Reply {
        exactly::<0>(arguments)?;
        self.start(Game::new(Board::new(self.size())), Colour::Black);
        Ok(String::new())
    }

    pub(super) fn set_komi(&mut self, arguments: &[&str]) -> Reply {
        let [word] = exactly(arguments)?;
        let komi: f32 = number(word)?;
        if !komi.is_finite() {
            return Err(syntax_error("komi must be finite"));
        }
        self.komi = komi;
        Ok(String::new())
    }

    pub(super) fn play(&mut self, arguments: &[&str]) -> Reply {
        let [player, vertex] = exactly(arguments)?;
        let player = colour(player)?;
        let played = self
            .size()
            .parse_move(vertex)
            .map_err(|error| match error {
                VertexError::OffBoard(..) => "illegal move".into(),
                _ => syntax_error(error),
            })?;
        self.game.play(player, played).or(Err("illegal move"))?;
        self.to_play = !player;
        Ok(String::new())
    }

    pub(super) fn undo(&mut self, arguments: &[&str]) -> Reply {
        exactly::<0>(arguments)?;
        self.to_play = self.game.undo().ok_or("cannot undo")?.0;
        Ok(String::new())
    }

    /// The position before a move of the file's first game. As GNU Go does, it names who plays.
    pub(super) fn loadsgf(&mut self, arguments: &[&str]) -> Reply {
        // A path may hold spaces, so only a last word that is a number names the move.
        let (words, before) = match arguments {
            [] => return Err(syntax_error("expected a file name")),
            [words @ .., last] if !words.is_empty() && last.parse::<i64>().is_ok() => {
                (words, number(last)?)
            }
            words => (words, usize::MAX),
        };
        let path = words.join(" ");
        if path == "-" {
            return Err("cannot load file: standard input carries the commands".into());
        }
        let record = Reader::open(&path)
            .and_then(|reader| reader.games().next().transpose())
            .map_err(|error| format!("cannot load file: {error}"))?
            .ok_or("cannot load file")?;
        let (game, to_play) = record.replay(before.saturating_sub(1));
        let komi = record.komi.map(|komi| komi as f32);
        self.komi = komi.filter(|komi| komi.is_finite()).unwrap_or(self.komi);
        self.start(game, to_play);
        self.warnings = record.warnings;
        Ok(to_play.to_string().to_lowercase())
    }

    pub(super) fn showboard(&mut self, arguments: &[&str]) -> Reply {
        exactly::<0>(arguments)?;
        let diagram = Diagram::of_game(&self.game);
        let drawing = format!("{} to play, komi {}\n{diagram}", self.to_play, self.komi);
        Ok(anstream::adapter::strip_str(&drawing).to_string())
    }

    pub(super) fn fixed_handicap(&mut self, arguments: &[&str]) -> Reply {
        self.chosen_handicap(arguments, handicap::fixed)
    }

    pub(super) fn place_free_handicap(&mut self, arguments: &[&str]) -> Reply {
        self.chosen_handicap(arguments, handicap::free)
    }

    fn chosen_handicap(
        &mut self,
        arguments: &[&str],
        choose: fn(Size, usize) -> Option<Bitboard>,
    ) -> Reply {
        let [count] = exactly(arguments)?;
        let stones = choose(self.size(), number(count)?).ok_or("invalid number of stones")?;
        self.place_handicap(stones)?;
        Ok(vertices(self.size(), stones).join(" "))
    }

    pub(super) fn set_free_handicap(&mut self, arguments: &[&str]) -> Reply {
        let stones: Result<Bitboard, _> = arguments
            .iter()
            .map(|v| self.size().parse_vertex(v))
            .collect();
        let allowed = 2..self.game.board().points().len();
        let stones = stones
            .ok()
            .filter(|stones| stones.len() == arguments.len() && allowed.contains(&stones.len()))
            .ok_or("bad vertex list")?;
        self.place_handicap(stones)
    }

    fn place_handicap(&mut self, stones: Bitboard) -> Reply {
        if !self.game.board().occupied().is_empty() {
            return Err("board not empty".into());
        }
        self.start(
            Game::new(handicap::board(self.size(), stones)),
            Colour::White,
        );
        Ok(String::new())
    }
}
