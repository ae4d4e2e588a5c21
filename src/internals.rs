//! What the benchmarks and the fuzz targets need. It carries no promise: any release may change it.

use crate::format::{Reader, Record};

macro_rules! expose {
    ($($module:ident),*) => {
        $(pub mod $module {
            pub use crate::$module::*;
        })*
    };
}

expose!(analysis, board, capture, gtp, player, search, solve);

/// A record's game tree, written as SGF.
pub fn rewritten(record: &Record) -> String {
    record.sgf.to_string()
}

/// Replays each game of a file, as `loadsgf` does.
pub fn replay_games(bytes: &[u8]) {
    for game in Reader::new("games", bytes).games().flatten() {
        game.winner();
        game.replay(usize::MAX);
    }
}
