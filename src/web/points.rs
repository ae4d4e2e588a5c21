//! Points as the page numbers them.

use crate::board::{Bitboard, Move, Size};

const PASS: isize = -1;

pub fn number(size: Size, played: Move) -> isize {
    (played.point()).map_or(PASS, |it| (it.y() * size.width() + it.x()) as isize)
}

pub fn numbers(size: Size, points: Bitboard) -> Vec<isize> {
    points
        .iter()
        .map(|it| number(size, Move::Play(it)))
        .collect()
}

pub fn moves(size: Size, numbers: &[isize]) -> Result<Vec<Move>, String> {
    let played = |&at: &isize| match usize::try_from(at) {
        Ok(at) => size
            .point(at % size.width(), at / size.width())
            .map(Move::Play),
        Err(_) => Some(Move::Pass),
    };
    let moves: Option<_> = numbers.iter().map(played).collect();
    moves.ok_or_else(|| format!("a move is off the {size} board"))
}
