//! Boards that another program has filled round a problem, so that an engine would attend to it.

use crate::board::{Bitboard, Board, Colour};

/// A filling is riddled with one-point eyes: so many in each piece, and so many in all.
const EYES_IN_A_PIECE: usize = 6;
const EYES_IN_ALL: usize = 20;

/// The stones that a filling shuts in, which are of one colour.
pub(super) fn shut_in(board: &Board) -> Option<Bitboard> {
    let filling = Colour::BOTH.map(|colour| {
        let stones = board.stones(colour);
        let eyes = board.empty() - (board.points() - stones).adjacent();
        let pieces = (eyes | stones).components();
        Bitboard::union(pieces.filter(|&piece| (piece & eyes).len() >= EYES_IN_A_PIECE))
    });
    let filled = filling[0] | filling[1];
    if (filled & board.empty()).len() < EYES_IN_ALL {
        return None;
    }
    let prisoners = |window: Bitboard| {
        let [black, white] = filling.map(|it| (it & window.adjacent()).len());
        window
            & board.stones(if black > white {
                Colour::White
            } else {
                Colour::Black
            })
    };
    let windows = (board.points() - filled).components();
    let largest = windows
        .filter(|&it| !prisoners(it).is_empty())
        .max_by_key(Bitboard::len);
    largest.map(prisoners)
}
