//! A game's mistake as SGF, which also holds what the review knew of the groups round its target.

use super::record;
use crate::board::{Bitboard, Board};
use crate::format::{Record, SgfTree};
use crate::review::Mistake;
use crate::solve::Neighbours;

/// A stone of each sound string, a slash, and a stone of each weak one.
const PROPERTY: &str = "TSUMEGONEIGHBOURS";

pub fn sgf(mistake: &Mistake) -> Result<String, String> {
    let (mut sgf, board) = (
        record(&mistake.problem().to_sgf())?.sgf,
        mistake.turn.before,
    );
    let names = |stones| (board.size()).vertices(board.strings(stones).filter_map(Bitboard::first));
    if let Some((Neighbours { sound, weak }, _)) = mistake.basis() {
        let value = [sound, weak].map(|it| names(it).join(" ")).join("/");
        sgf.push(SgfTree::ROOT, PROPERTY, value);
    }
    Ok(sgf.to_string())
}

pub fn neighbours(record: &Record) -> Option<Neighbours> {
    let strings = |board: &Board, names: &str| {
        let stones = (names.split_whitespace()).map(|it| board.size().parse_vertex(it).ok());
        Some(Bitboard::union(
            board.strings_through(stones.collect::<Option<_>>()?),
        ))
    };
    let (sound, weak) = record.sgf.get(SgfTree::ROOT, PROPERTY)?.split_once('/')?;
    Some(Neighbours {
        sound: strings(&record.problem.board, sound)?,
        weak: strings(&record.problem.board, weak)?,
    })
}
