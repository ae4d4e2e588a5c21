//! The game records of Asian servers, which are written a line at a time.

mod gib;
mod ngf;
mod transcript;
mod ugf;

use super::error::Flaw;
use super::item::Item;
use super::source::Source;
use crate::board::Size;
use transcript::Transcript;

#[derive(Clone, Copy)]
pub enum Format {
    /// Tygem's.
    Gib,
    /// WBaduk's and Cyberoro's.
    Ngf,
    /// Pandanet's.
    Ugf,
}

impl Format {
    /// The format of the record that starts with the line at the cursor.
    pub fn at_cursor(source: &mut Source) -> Option<Format> {
        if gib::starts_here(source) {
            Some(Format::Gib)
        } else if ugf::starts_here(source) {
            Some(Format::Ugf)
        } else {
            ngf::starts_here(source).then_some(Format::Ngf)
        }
    }

    /// Reads one record to its end, even past a flaw. `title` is the line before it.
    pub fn read(self, source: &mut Source, title: &str) -> Result<Item, Flaw> {
        let at = source.place();
        let mut game = Transcript {
            size: Size::FULL,
            info: Vec::new(),
            handicap: 0,
            stones: Vec::new(),
            moves: Vec::new(),
            flaw: None,
        };
        match self {
            Format::Gib => gib::read(source, &mut game),
            Format::Ngf => ngf::read(source, &mut game, title),
            Format::Ugf => ugf::read(source, &mut game),
        }
        match source.failure.take().or(game.flaw.take()) {
            Some(flaw) => Err(flaw),
            None => Ok(Item::new(game.into_tree(at)?, 0, at)),
        }
    }
}
