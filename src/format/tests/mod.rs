//! Most tests spell one problem in another way, and expect the same problem back.

mod charsets;
mod diagrams;
mod limits;
mod meaning;
mod properties;
mod puzzles;
mod rewriting;
mod servers;
mod syntax;
mod verdicts;

use super::{ReadError, Reader, Record};
use crate::board::{Bitboard, Board, Colour, Size};

/// A straight three in the top left corner.
const STONES: &str = "AB[ac][bc][cc][dc][ec][eb][ea]AW[ab][bb][cb][db][da]";

fn vertices(size: Size, names: &str) -> Bitboard {
    names
        .split_whitespace()
        .map(|name| size.parse_vertex(name).unwrap())
        .collect()
}

fn board(width: usize, height: usize, black: &str, white: &str) -> Board {
    let mut board = Board::new(Size::new(width, height).unwrap());
    for (colour, names) in [(Colour::Black, black), (Colour::White, white)] {
        for point in vertices(board.size(), names) {
            board.set(point, Some(colour));
        }
    }
    board
}

fn straight_three() -> Board {
    board(19, 19, "A17 B17 C17 D17 E17 E18 E19", "A18 B18 C18 D18 D19")
}

/// Puts [`STONES`] in place of each `%`.
fn filled(text: &str) -> String {
    text.replace('%', STONES)
}

fn read_bytes(bytes: &[u8]) -> Vec<Result<Record, ReadError>> {
    Reader::new("f", bytes).collect()
}

fn read_all(text: &str) -> Vec<Result<Record, ReadError>> {
    read_bytes(filled(text).as_bytes())
}

#[track_caller]
fn read(text: &str) -> Record {
    let mut records = read_all(text);
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0).expect(text)
}

#[track_caller]
fn error(text: &str) -> String {
    let mut records = read_all(text);
    assert_eq!(records.len(), 1, "{text:.200}");
    let error = records.remove(0).err();
    error
        .unwrap_or_else(|| panic!("{text:.200} was read"))
        .to_string()
}

fn warnings(record: &Record) -> String {
    let lines: Vec<_> = record.warnings.iter().map(ToString::to_string).collect();
    lines.join("\n")
}

/// Each problem's name, or `!` for one that is refused.
fn names(text: &str) -> String {
    let name = |record: Record| record.problem.name.unwrap_or("?".into());
    let names: Vec<_> = read_all(text)
        .into_iter()
        .map(|record| record.map_or("!".into(), name))
        .collect();
    names.join(" ")
}
