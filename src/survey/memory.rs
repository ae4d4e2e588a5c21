//! What was guessed in the last position, for the groups that a move has left alone.

use super::case::Case;
use crate::board::{Bitboard, Board, Colour, Move};

/// A guess is made again after a move this near to its group, or once the first look at it has changed so much.
const GUESS_REACH: usize = 3;
const GUESS_DRIFT: f32 = 0.2;

/// What a search with the network found of a group.
struct Guess {
    stones: Bitboard,
    mover: Colour,
    worths: [f32; 2],
    moves: Vec<(Move, f32)>,
}

#[derive(Default)]
pub struct Memory {
    board: Option<Board>,
    guesses: Vec<Guess>,
}

impl Memory {
    /// Forgets the guesses that may stand otherwise on `board`.
    pub fn move_to(&mut self, board: &Board) {
        let old = self
            .board
            .replace(*board)
            .filter(|it| it.size() == board.size());
        let changed = old.map(|old| board.changes_from(&old));
        self.guesses.retain(|it| {
            let tried = it.moves.iter().filter_map(|it| it.0.point()).collect();
            let near = it.stones.spread(board.points(), GUESS_REACH) | tried;
            changed.is_some_and(|changed| !near.intersects(changed))
        });
    }

    /// The moves of `mover` for a case, by an earlier `search` if that still holds.
    pub fn guess(
        &mut self,
        case: &Case,
        mover: Colour,
        search: impl FnOnce() -> Vec<(Move, f32)>,
    ) -> Vec<(Move, f32)> {
        let (stones, worths) = (case.verdict.stones, case.worths);
        let is_same = |it: &Guess| (it.stones, it.mover) == (stones, mover);
        let has_drifted =
            |it: &Guess| (0..2).any(|side| (it.worths[side] - worths[side]).abs() > GUESS_DRIFT);
        self.guesses.retain(|it| !is_same(it) || !has_drifted(it));
        if let Some(known) = self.guesses.iter().find(|it| is_same(it)) {
            return known.moves.clone();
        }
        let moves = search();
        self.guesses.push(Guess {
            stones,
            mover,
            worths,
            moves: moves.clone(),
        });
        moves
    }
}
