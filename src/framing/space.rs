//! Measures of the empty space round stones.

use crate::board::{Bitboard, Board};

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
