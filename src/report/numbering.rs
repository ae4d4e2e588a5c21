//! Points as the pages' scripts number them: row by row, with -1 for a pass.

use crate::board::{Bitboard, Move, Point};

const PASS: isize = -1;

pub fn of_point(width: usize, point: Point) -> usize {
    point.y() * width + point.x()
}

pub fn of_points(width: usize, points: Bitboard) -> Vec<usize> {
    Vec::from_iter(points.iter().map(|it| of_point(width, it)))
}

pub fn of_move(width: usize, played: Move) -> isize {
    (played.point()).map_or(PASS, |it| of_point(width, it) as isize)
}

#[cfg(feature = "web")]
pub fn moves(size: crate::board::Size, numbers: &[isize]) -> Result<Vec<Move>, String> {
    let played = |&at: &isize| match usize::try_from(at) {
        Ok(at) => size
            .point(at % size.width(), at / size.width())
            .map(Move::Play),
        Err(_) => Some(Move::Pass),
    };
    let moves: Option<_> = numbers.iter().map(played).collect();
    moves.ok_or_else(|| format!("a move is off the {size} board"))
}
