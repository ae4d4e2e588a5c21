//! The commands that set up and change the position.

use std::fs::File;
use std::io::{self, Write};

use super::Engine;
use super::protocol::{Reply, colour, exactly, number, syntax_error};
use crate::board::{Bitboard, Board, Colour, Game, Rules, Size, VertexError, handicap};
use crate::format::Reader;
use crate::format::figure::Diagram;
use crate::player::Record;

/// One side for a square board, or the width and the height.
pub fn boardsize(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let [width, height] = match arguments {
        &[width, height] => [width, height],
        _ => [exactly::<1>(arguments)?[0]; 2],
    };
    let size = Size::new(number(width)?, number(height)?).ok_or("unacceptable size")?;
    engine.start(Game::new(Board::new(size)), Colour::Black);
    Ok(String::new())
}

pub fn clear_board(engine: &mut Engine, arguments: &[&str]) -> Reply {
    exactly::<0>(arguments)?;
    engine.start(Game::new(Board::new(engine.size())), Colour::Black);
    Ok(String::new())
}

pub fn set_komi(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let [word] = exactly(arguments)?;
    let komi: f32 = number(word)?;
    if !komi.is_finite() {
        return Err(syntax_error("komi must be finite"));
    }
    engine.scoring.komi = komi;
    Ok(String::new())
}

pub fn set_rules(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let [name] = exactly(arguments)?;
    engine.scoring.rules = Rules::named(name).ok_or("unknown rules")?;
    Ok(String::new())
}

pub fn play(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let [player, vertex] = exactly(arguments)?;
    let player = colour(player)?;
    let played = engine
        .size()
        .parse_move(vertex)
        .map_err(|error| match error {
            VertexError::OffBoard(..) => "illegal move".into(),
            _ => syntax_error(error),
        })?;
    engine
        .game
        .play_repeating(player, played)
        .or(Err("illegal move"))?;
    engine.to_play = !player;
    Ok(String::new())
}

pub fn undo(engine: &mut Engine, arguments: &[&str]) -> Reply {
    exactly::<0>(arguments)?;
    engine.to_play = engine.game.undo().ok_or("cannot undo")?.0;
    Ok(String::new())
}

/// The position before a move of the file's first game. As GNU Go does, it names who plays.
pub fn loadsgf(engine: &mut Engine, arguments: &[&str]) -> Reply {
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
    engine.scoring.komi = record.komi.unwrap_or(engine.scoring.komi);
    engine.start(game, to_play);
    engine.scoring.rules = record.rules.unwrap_or(engine.scoring.rules);
    engine.scoring.handicap = record.handicap;
    engine.warnings = record.warnings;
    Ok(to_play.to_string().to_lowercase())
}

/// The game as SGF: in the reply, or in the file that is named.
pub fn printsgf(engine: &mut Engine, arguments: &[&str]) -> Reply {
    if !matches!(arguments, [] | ["-"]) {
        return save(engine, &arguments.join(" "));
    }
    Ok(sgf(engine).replace('\n', ""))
}

fn sgf(engine: &Engine) -> String {
    let (game, imposed) = (engine.game.clone(), Vec::new());
    Record { game, imposed }.to_sgf(engine.terms(), ["", ""], None)
}

/// A file that holds anything is left alone.
fn save(engine: &Engine, path: &str) -> Reply {
    let write = || {
        let mut file = File::options().append(true).create(true).open(path)?;
        match file.metadata()?.len() {
            0 => file.write_all(sgf(engine).as_bytes()),
            _ => Err(io::Error::other("it exists: choose another name")),
        }
    };
    (write().map(|()| String::new())).map_err(|error| format!("cannot write {path}: {error}"))
}

/// KataGo's: colours and points in pairs. It starts a game with no history and no handicap.
pub fn set_position(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let mut board = Board::new(engine.size());
    for pair in arguments.chunks(2) {
        let [player, vertex] =
            exactly(pair).or(Err(syntax_error("expected colours and points in pairs")))?;
        let point = board.size().parse_vertex(vertex).map_err(syntax_error)?;
        if board.at(point).is_some() {
            return Err(format!("illegal position: {vertex} is named twice"));
        }
        board.set(point, Some(colour(player)?));
    }
    if let Some(stone) = board.breathless_stone() {
        return Err(format!(
            "illegal position: the string at {stone} has no liberties"
        ));
    }
    engine.start(Game::new(board), Colour::Black);
    Ok(String::new())
}

pub fn showboard(engine: &mut Engine, arguments: &[&str]) -> Reply {
    exactly::<0>(arguments)?;
    let diagram = Diagram::of_game(&engine.game);
    let drawing = format!(
        "{} to play, komi {}\n{diagram}",
        engine.to_play, engine.scoring.komi
    );
    Ok(anstream::adapter::strip_str(&drawing).to_string())
}

pub fn fixed_handicap(engine: &mut Engine, arguments: &[&str]) -> Reply {
    chosen_handicap(engine, arguments, handicap::fixed)
}

pub fn place_free_handicap(engine: &mut Engine, arguments: &[&str]) -> Reply {
    chosen_handicap(engine, arguments, handicap::free)
}

fn chosen_handicap(
    engine: &mut Engine,
    arguments: &[&str],
    choose: fn(Size, usize) -> Option<Bitboard>,
) -> Reply {
    let [count] = exactly(arguments)?;
    let stones = choose(engine.size(), number(count)?).ok_or("invalid number of stones")?;
    place_handicap(engine, stones)?;
    Ok(engine.size().vertices(stones).join(" "))
}

pub fn set_free_handicap(engine: &mut Engine, arguments: &[&str]) -> Reply {
    let stones: Result<Bitboard, _> = arguments
        .iter()
        .map(|v| engine.size().parse_vertex(v))
        .collect();
    let allowed = 2..engine.game.board().points().len();
    let stones = stones
        .ok()
        .filter(|stones| stones.len() == arguments.len() && allowed.contains(&stones.len()))
        .ok_or("bad vertex list")?;
    place_handicap(engine, stones)
}

fn place_handicap(engine: &mut Engine, stones: Bitboard) -> Reply {
    if !engine.game.board().occupied().is_empty() {
        return Err("board not empty".into());
    }
    engine.start(
        Game::new(handicap::board(engine.size(), stones)),
        Colour::White,
    );
    engine.scoring.handicap = stones.len();
    Ok(String::new())
}
