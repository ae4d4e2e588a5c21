//! What the benchmarks and the fuzz targets need. It carries no promise: any release may change it.

use crate::board::{Board, Colour, Move};
use crate::format::{Original, Reader, Record};

macro_rules! expose {
    ($($module:ident),*) => {
        $(pub mod $module {
            pub use crate::$module::*;
        })*
    };
}

expose!(analysis, board, capture, gtp, player, solve);

/// `Board::play`, which the public API leaves out.
#[inline]
pub fn play(board: &mut Board, colour: Colour, played: Move) -> bool {
    board.play(colour, played).is_ok()
}

/// A record's game tree, written as SGF.
pub fn rewritten(record: &Record) -> String {
    record.sgf.to_string()
}

/// A file as it would be rewritten in place with nothing added, unless that is refused.
pub fn rewritten_in_place(bytes: &[u8]) -> Option<String> {
    let original = Original::read(Reader::new("original", bytes)).ok()?;
    Some(original.trees().map(ToString::to_string).collect())
}

/// Replays each game of a file, as `loadsgf` does.
pub fn replay_games(bytes: &[u8]) {
    for game in Reader::new("games", bytes).games().flatten() {
        game.winner();
        game.replay(usize::MAX);
    }
}

/// Reads and checks one line of a file of certificates, as `verify` does.
pub fn check_certificate(line: &[u8]) {
    if let Ok(record) = crate::verify::read(line) {
        let check = |certificate| crate::verify::check(certificate, record.version);
        record.certificate.as_ref().map(check);
    }
}
