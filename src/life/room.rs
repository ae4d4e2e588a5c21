//! Where a group could still make eyes, given the attacker's uncapturable stones.

use super::Grid;
use crate::board::Bits;

#[derive(Clone, Copy)]
pub struct EyeRoom<const N: usize> {
    /// The points next to safe stones.
    pub beside_safe: Bits<N>,
    beside_spoilers: Bits<N>,
    /// The points of the eye space that are neither safe stones nor next to one.
    pub inner: Bits<N>,
    /// The inner points that no safe stones on their diagonals make false.
    pub sound: Bits<N>,
    /// The points that one more safe stone on a diagonal would make false.
    brittle: Bits<N>,
}

impl<const N: usize> EyeRoom<N> {
    /// Only `spoilers` make false eyes: the safe stones that are joined to the edge of the board.
    /// A group can close a ring round any other, and then its false eyes are real.
    #[inline(always)]
    pub fn new(grid: &Grid<N>, safe: Bits<N>, spoilers: Bits<N>, eye_space: Bits<N>) -> Self {
        let beside_safe = grid.adjacent(safe) & grid.points;
        let inner = eye_space - safe - beside_safe;
        let (one, two) = grid.diagonal(spoilers);
        EyeRoom {
            beside_safe,
            beside_spoilers: grid.adjacent(spoilers),
            inner,
            sound: inner - two - (one & grid.rim),
            brittle: one | grid.rim,
        }
    }

    /// `eyes` without the points that the attacker can spoil in either of two ways, by a stone
    /// joined to a safe one on a point of `free`. Each pair is added to `pairs`, and used once.
    #[inline(always)]
    pub fn unspoilable(
        &self,
        grid: &Grid<N>,
        mut eyes: Bits<N>,
        free: Bits<N>,
        pairs: &mut Bits<N>,
        note_pair: &mut impl FnMut(Bits<N>),
    ) -> Bits<N> {
        let ways_in = free & self.beside_spoilers;
        let spoiled_by =
            |stone: Bits<N>| grid.adjacent(stone) | (grid.diagonal(stone).0 & self.brittle);
        let mut untried = eyes & spoiled_by(ways_in - *pairs);
        while !untried.is_empty() {
            let eye = untried.lowest();
            let corners = if eye.intersects(self.brittle) {
                grid.diagonal(eye).0
            } else {
                Bits::EMPTY
            };
            let ways = (grid.adjacent(eye) | corners) & (ways_in - *pairs);
            if ways.has_several() {
                let (first, second) = (ways.lowest(), (ways - ways.lowest()).lowest());
                *pairs |= first | second;
                note_pair(first | second);
                eyes -= spoiled_by(first) & spoiled_by(second);
            }
            untried = (untried - eye) & eyes;
        }
        eyes
    }
}

/// `safe` with the strings of `loose` that can join it in either of two ways, and the pairs of
/// points that they need for it. No point serves twice.
#[inline(always)]
pub fn linked<const N: usize>(
    grid: &Grid<N>,
    mut safe: Bits<N>,
    mut loose: Bits<N>,
    empty: Bits<N>,
    note_pair: &mut impl FnMut(Bits<N>),
) -> (Bits<N>, Bits<N>) {
    let mut pairs = Bits::EMPTY;
    'grow: loop {
        let links = (grid.adjacent(safe) & grid.adjacent(loose) & empty) - pairs;
        if links.has_several() {
            for string in grid.pieces(grid.adjacent(links), loose) {
                let own = grid.adjacent(string) & links;
                if own.has_several() {
                    let pair = own.lowest() | (own - own.lowest()).lowest();
                    note_pair(pair);
                    pairs |= pair;
                    safe |= string;
                    loose -= string;
                    continue 'grow;
                }
            }
        }
        return (safe, pairs);
    }
}
