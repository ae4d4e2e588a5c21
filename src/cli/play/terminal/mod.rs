//! A game against a person.

mod counting;
mod reviewing;
mod saving;
mod session;

use std::io::{self, BufRead};

pub use saving::{Shelf, open};
pub use session::{Session, Table};

use crate::cli::console::print;
use crate::format::terminal::safe;
use crate::gtp::read_line;

const HELP: &str = "\
Type a point such as C3, or one of:
  pass       two passes in a row end the game
  undo       take back your last move and the reply
  hint       what the engine would play, and why
  score      who is ahead, and where
  grade      which strings and groups are in danger
  review     your life-and-death mistakes so far
  level N    how well the engine plays, from 1 to 8
  save FILE  write the game as SGF; add --overwrite to replace another file
  load FILE  take up a saved game
  resign     give up
  quit       leave";

/// Plays until `quit` or the end of input. A finished game can still be saved or taken back.
pub fn play(mut session: Session, mut input: impl BufRead) -> io::Result<()> {
    print(format!("{}{HELP}\n", session.introduction()))?;
    print(session.advance())?;
    loop {
        print(format!("\n{}> ", session.prompt()))?;
        let Some(line) = read_line(&mut input)? else {
            return print("\n");
        };
        let text = line.text.trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let reply = match (word.to_lowercase().as_str(), rest.trim()) {
            _ if line.too_long => Err("that line is too long".into()),
            ("", _) => continue,
            ("quit" | "exit", "") => return Ok(()),
            ("help" | "?", "") => Ok(format!("{HELP}\n")),
            ("save", words) => session.save(words),
            ("load", words) => session.load(words),
            ("level", number) => session.set_level(number),
            ("undo", "") => session.undo(),
            ("grade", "") => Ok(session.grade()),
            ("score", "") => Ok(session.score()),
            ("review", "") => Ok(session.review()),
            ("dead", point) => session.dispute(point, true),
            ("alive", point) => session.dispute(point, false),
            ("resume", "") => session.resume(),
            _ if session.is_over() => Err("the game is over".into()),
            ("hint", "") => Ok(session.hint()),
            ("resign", "") => Ok(session.resign()),
            _ => session.play(text),
        };
        print(reply.unwrap_or_else(|cause| format!("Sorry, {}.\n", safe(&cause))))?;
    }
}
