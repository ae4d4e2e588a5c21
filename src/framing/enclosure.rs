//! What lies inside the attacker's wall once its small gaps are closed.

use crate::board::{Bitboard, Board, Colour};

/// An empty area no larger than this is somebody's eye space, and not the open board.
const LARGEST_ROOM: usize = 16;

pub struct Enclosure<'a> {
    board: &'a Board,
    /// The open board, up to the wall.
    pub open: Bitboard,
    /// The attacker's lone stones that stand behind its wall.
    pub placements: Bitboard,
    /// The empty points that the wall does not bar, and the placements.
    unbarred: Bitboard,
}

impl<'a> Enclosure<'a> {
    pub fn new(board: &'a Board, attacker: Colour) -> Enclosure<'a> {
        let (stones, empty) = (board.stones(attacker), board.empty());
        let [first, two, three] = [1, 2, 3].map(|lines| board.near_edge(lines));
        let barred_by = |stones: Bitboard| {
            let below_third_line = (stones & (three - two)).adjacent() & two & empty;
            stones.adjacent() | (below_third_line.adjacent() & first)
        };
        let areas = (empty - barred_by(stones)).components();
        let open = Bitboard::union(areas.filter(|area| area.len() > LARGEST_ROOM)).spread(empty, 1);
        let shut_in = stones - (open.adjacent() & stones).flood(stones);
        let stands_apart = |&string: &Bitboard| {
            let near = board.liberties(string).adjacent() | string.diagonal();
            string.len() == 1 && !near.intersects(stones - shut_in)
        };
        let placements = if open.is_empty() {
            Bitboard::EMPTY
        } else {
            Bitboard::union(shut_in.components().filter(stands_apart))
        };
        Enclosure {
            board,
            open,
            placements,
            unbarred: (empty - barred_by(stones - placements)) | placements,
        }
    }

    /// The rooms beside `target` that the wall shuts off, up to the wall.
    pub fn rooms(&self, target: Bitboard) -> Bitboard {
        let empty = self.board.empty();
        let areas = (target.adjacent() & self.unbarred).flood(self.unbarred);
        let is_room = |area: &Bitboard| area.len() <= LARGEST_ROOM;
        Bitboard::union(areas.components().filter(is_room)).spread(empty, 1)
    }
}
