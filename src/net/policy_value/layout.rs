//! What the network reads, and where its weights lie.

use crate::net::{Row, WIDTH};

/// The cells of a row of [`Input::cells`], which has a border of two on every side.
pub const CELL_STRIDE: usize = 24;
pub const CELLS: usize = CELL_STRIDE * 23;
pub const CELL_KINDS: usize = 32;
pub const MOST_CANDIDATES: usize = 63;
/// Stands in [`Candidate::beside`] for a neighbour that is no candidate.
pub const NO_CANDIDATE: u8 = MOST_CANDIDATES as u8;
const TRAIT_KINDS: usize = 128;
pub const CONTEXT_KINDS: usize = 64;

/// The 5×5 square without its corners, as offsets from its top left cell.
const WINDOW: [usize; 21] = {
    let (mut offsets, mut count, mut i) = ([0; 21], 0, 0);
    while i < 25 {
        if !matches!(i, 0 | 4 | 20 | 24) {
            offsets[count] = i / 5 * CELL_STRIDE + i % 5;
            count += 1;
        }
        i += 1;
    }
    offsets
};

/// Where each block of rows starts in one side's weights.
pub mod block {
    use super::{CELL_KINDS, CONTEXT_KINDS, TRAIT_KINDS, WIDTH, WINDOW};

    pub const TRAITS: usize = WINDOW.len() * CELL_KINDS;
    pub const CONTEXT: usize = TRAITS + TRAIT_KINDS;
    pub const TOTAL_TO_OVERVIEW: usize = CONTEXT + CONTEXT_KINDS;
    pub const PEAK_TO_OVERVIEW: usize = TOTAL_TO_OVERVIEW + WIDTH;
    pub const OWN_TO_SECOND: usize = PEAK_TO_OVERVIEW + WIDTH;
    pub const NEAR_TO_SECOND: usize = OWN_TO_SECOND + WIDTH;
    pub const OVERVIEW_TO_SECOND: usize = NEAR_TO_SECOND + WIDTH;
    pub const SECOND_TO_VERDICT: usize = OVERVIEW_TO_SECOND + WIDTH;
    pub const OVERVIEW_TO_VERDICT: usize = SECOND_TO_VERDICT + WIDTH;
    pub const SECOND_BIAS: usize = OVERVIEW_TO_VERDICT + WIDTH;
    pub const VERDICT_BIAS: usize = SECOND_BIAS + 1;
    pub const POLICY: usize = VERDICT_BIAS + 1;
    pub const HEADS: usize = POLICY + 1;
    pub const END: usize = HEADS + 4;
}

/// The places in [`NetOutput::heads`].
pub mod head {
    pub const PASS: usize = 0;
    /// The log odds that the mover wins.
    pub const WIN: usize = 1;
    /// The logarithm of the nodes needed to prove a win, should it be one.
    pub const WIN_WORK: usize = 2;
    pub const LOSS_WORK: usize = 3;
}

/// A move to be scored.
#[derive(Clone, Copy, Default)]
pub struct Candidate {
    /// The top left cell of its window.
    pub corner: u16,
    pub traits: [u8; 3],
    pub beside: [u8; 4],
}

/// A position as the network sees it.
#[derive(Clone, Default)]
pub struct Input {
    pub side: usize,
    pub cells: Vec<u8>,
    pub candidates: Vec<Candidate>,
    pub context: [u8; 4],
}

impl Input {
    /// The rows that a candidate's first layer sums.
    #[inline(always)]
    pub fn first_rows(&self, candidate: &Candidate) -> [usize; WINDOW.len() + 3] {
        let window = &self.cells[candidate.corner.into()..][..4 * CELL_STRIDE + 4];
        let mut rows = [0; WINDOW.len() + 3];
        for place in 0..WINDOW.len() {
            rows[place] = place * CELL_KINDS + usize::from(window[WINDOW[place]]) % CELL_KINDS;
        }
        for place in 0..3 {
            rows[WINDOW.len() + place] =
                block::TRAITS + usize::from(candidate.traits[place]) % TRAIT_KINDS;
        }
        rows
    }
}

/// Keeps sums over all candidates near the size of one.
pub const POOLING: f32 = 0.125;
/// A file holds the rows of each network, as 16-bit multiples of this.
pub const QUANTUM: f32 = 1.0 / 2048.0;
pub const ROWS: usize = 4 * block::END;

/// `None` unless `bytes` hold weights of this shape.
pub fn read_weights(bytes: &[u8]) -> Option<Vec<Row>> {
    let weight = |pair| f32::from(i16::from_le_bytes(pair)) * QUANTUM;
    let rows = bytes.as_chunks().0.as_chunks().0.iter();
    (bytes.len() == 2 * WIDTH * ROWS).then(|| rows.map(|pairs| Row(pairs.map(weight))).collect())
}
