//! Measures of the empty space round stones.

use crate::board::{Bitboard, Board};

/// An open area no larger than this is somebody's eye space.
const LARGEST_EYE_SPACE: usize = 30;

/// The empty points that are nearer to `ours` than to any other stone.
pub fn nearest_to(board: &Board, ours: Bitboard) -> Bitboard {
    let (mut front, mut rivals) = (ours, board.occupied() - ours);
    let (mut free, mut won) = (board.empty(), Bitboard::EMPTY);
    while !front.is_empty() {
        rivals = rivals.adjacent() & free;
        front = (front.adjacent() & free) - rivals;
        free -= front | rivals;
        won |= front;
    }
    won
}

/// The open board beyond the diagram.
pub(super) fn outside(board: &Board) -> Bitboard {
    let far = board.points() - board.occupied().spread(board.points(), 2);
    Bitboard::union((far.components()).filter(|area| area.len() > LARGEST_EYE_SPACE))
}
