//! The game records of Asian servers, which are written a line at a time.

mod gib;
mod ngf;
mod transcript;
mod ugf;

use super::error::Flaw;
use super::item::Item;
use super::source::Source;

use transcript::Transcript;

/// Reads the record that starts at the cursor to its end, even past a flaw. `title` is the line before it.
pub fn read(source: &mut Source, title: &str) -> Option<Result<Item, Flaw>> {
    let (at, mut game) = (source.place(), Transcript::new());
    if gib::starts_here(source) {
        gib::read(source, &mut game);
    } else if ugf::starts_here(source) {
        ugf::read(source, &mut game);
    } else {
        ngf::starts_here(source).then(|| ngf::read(source, &mut game, title))?;
    }
    let tree = (source.failure.take().or(game.flaw.take())).map_or_else(|| game.into_tree(at), Err);
    Some(tree.map(|it| Item::new(it, 0, at)))
}
