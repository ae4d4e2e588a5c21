//! Relevance zones: the points that a proof depends on.
//!
//! When the resister passes and still loses, so does every move outside that proof's zone. The
//! proof may itself hold passes, so a zone also says what two or more extra stones could disturb.

use crate::board::{Bitboard, Colour, Point, Strings};

const ORDERS: usize = 5;

/// `self.0[k]` holds the points that matter once the resister has `k + 1` extra stones.
/// The last order stands for all higher ones. The prover's stones in order 0 must not be captured.
#[derive(Clone, Copy, Default)]
pub struct Zone([Bitboard; ORDERS]);

impl Zone {
    pub fn of(points: Bitboard) -> Zone {
        let mut zone = Zone::default();
        zone.add(points);
        zone
    }

    /// Where a single extra stone could matter.
    pub fn core(&self) -> Bitboard {
        self.0[0]
    }

    pub fn add(&mut self, points: Bitboard) {
        self.0[0] |= points;
    }

    pub fn merge(&mut self, other: &Zone) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own |= other;
        }
    }

    /// The zone one move earlier, when that move was a pass and could have been a stone.
    pub fn before_pass(&mut self) {
        self.0[0] |= self.0[1];
        self.0.copy_within(2.., 1);
    }

    /// Adds the liberties by which extra stones could capture a string that the proof needs.
    /// `filled` is a liberty that is as good as gone.
    pub fn guard(&mut self, table: &Strings, prover: Colour, filled: Bitboard) {
        for string in table.within(self.core() & table.board().stones(prover)) {
            let count = string.liberty_count - usize::from(string.liberties.intersects(filled));
            self.keep_one_of(string.liberties - filled, count);
        }
    }

    fn keep_one_of(&mut self, liberties: Bitboard, count: usize) {
        if !liberties.intersects(self.core()) {
            self.0[count.clamp(1, ORDERS) - 1] |= liberties;
        }
    }

    /// Adds a move that the prover is about to play, with what lets it capture and makes it legal.
    pub fn add_move(&mut self, table: &Strings, prover: Colour, point: Point) {
        self.add(Bitboard::single(point));
        for string in table
            .sides(point)
            .into_iter()
            .filter_map(|cell| table.string(cell))
        {
            if string.colour != prover && string.liberty_count == 1 {
                self.add(string.stones | string.stones.adjacent());
            }
        }
        let liberties = table.liberty_set_after(prover, point);
        self.keep_one_of(liberties, liberties.len());
    }

    /// Keeps the resister's move at `point` suicide.
    pub fn forbid(&mut self, table: &Strings, prover: Colour, point: Point) {
        let stone = Bitboard::single(point);
        let smothered = stone.flood(table.board().stones(!prover));
        self.add(smothered | smothered.adjacent());
        self.guard(table, prover, stone);
    }
}
