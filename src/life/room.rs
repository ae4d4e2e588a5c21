//! Where a group could still make eyes, given the attacker's uncapturable stones.

use super::Grid;
use crate::search::Bits;

#[derive(Clone, Copy)]
pub struct EyeRoom<const N: usize> {
    /// The points of the eye space that are neither safe stones nor next to one.
    pub inner: Bits<N>,
    /// The inner points that no safe stones on their diagonals make false.
    pub sound: Bits<N>,
}

impl<const N: usize> EyeRoom<N> {
    #[inline(always)]
    pub fn new(grid: &Grid<N>, safe: Bits<N>, eye_space: Bits<N>) -> Self {
        let inner = eye_space - safe - grid.adjacent(safe);
        let (one, two) = grid.diagonal(safe);
        EyeRoom {
            inner,
            sound: inner - two - (one & grid.rim),
        }
    }

    /// The points that could become eyes of the owner of `stones`.
    ///
    /// Its own stones count only near a false hollow of several points: there the attacker must
    /// capture with stones that are not safe, and a play under the stones may win them back.
    #[inline(always)]
    pub fn possible_eyes(&self, grid: &Grid<N>, stones: Bits<N>) -> Bits<N> {
        let hollow = self.inner - stones;
        let false_points = (hollow - self.sound) & grid.adjacent(hollow);
        let false_hollows = grid.widened(false_points) & hollow;
        let beside = grid.adjacent(false_hollows) & stones;
        self.sound & (hollow | grid.widened(beside))
    }
}

impl<const N: usize> Grid<N> {
    /// Whether two of `points` are not neighbours.
    #[inline(always)]
    pub fn has_two_apart(&self, points: Bits<N>) -> bool {
        let first = points.lowest();
        let rest = points - first;
        rest.has_several() || !(rest - self.adjacent(first)).is_empty()
    }
}
