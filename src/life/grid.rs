use smallvec::SmallVec;

use crate::board::Bits;

/// A rectangle of points in rows of `stride` bits, the last of each row unused.
#[derive(Clone, Copy, Debug)]
pub struct Grid<const N: usize> {
    stride: u32,
    pub points: Bits<N>,
    /// The points with fewer than four neighbours.
    pub rim: Bits<N>,
}

impl<const N: usize> Grid<N> {
    pub fn fits(width: usize, height: usize) -> bool {
        (width + 1) * height <= 64 * N + 1
    }

    pub fn new(width: usize, height: usize) -> Self {
        let mut grid = Grid {
            stride: width as u32 + 1,
            points: Bits::EMPTY,
            rim: Bits::EMPTY,
        };
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let bit = Bits::single(grid.index(x, y));
            grid.points |= bit;
            if x == 0 || y == 0 || x + 1 == width || y + 1 == height {
                grid.rim |= bit;
            }
        }
        grid
    }

    pub fn index(&self, x: usize, y: usize) -> usize {
        y * self.stride as usize + x
    }

    /// The points one step from a point of `set`. It may hold bits that are off the grid.
    #[inline(always)]
    pub fn adjacent(&self, set: Bits<N>) -> Bits<N> {
        set.raised(1) | set.lowered(1) | set.raised(self.stride) | set.lowered(self.stride)
    }

    /// `set` with its neighbours on the grid.
    #[inline(always)]
    pub fn widened(&self, set: Bits<N>) -> Bits<N> {
        (set | self.adjacent(set)) & self.points
    }

    /// The points with at least one, and with at least two, diagonal neighbours in `set`.
    #[inline(always)]
    pub fn diagonal(&self, set: Bits<N>) -> (Bits<N>, Bits<N>) {
        let (left, right) = (set.lowered(1), set.raised(1));
        let (either, both) = (left | right, left & right);
        let (above, below) = (either.raised(self.stride), either.lowered(self.stride));
        (
            above | below,
            (above & below) | both.raised(self.stride) | both.lowered(self.stride),
        )
    }

    /// `seed`, grown through `within` as far as it goes.
    #[inline(always)]
    pub fn flood(&self, mut seed: Bits<N>, within: Bits<N>) -> Bits<N> {
        loop {
            let new = (self.adjacent(seed) & within) - seed;
            if new.is_empty() {
                return seed;
            }
            seed |= new;
        }
    }

    /// The connected pieces of `within` that hold a point of `seeds`.
    #[inline(always)]
    pub fn pieces(&self, seeds: Bits<N>, within: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        let mut seeds = seeds & within;
        std::iter::from_fn(move || {
            (!seeds.is_empty()).then(|| {
                let piece = self.flood(seeds.lowest(), within);
                seeds -= piece;
                piece
            })
        })
    }

    /// The fewest points of `within` that, with those of `known`, lead from `from` to a point of `to`.
    #[inline(always)]
    fn bridge(&self, from: Bits<N>, to: Bits<N>, known: Bits<N>, within: Bits<N>) -> Bits<N> {
        let (mut reached, mut rings) = (self.flood(from, known), SmallVec::<[_; 8]>::new());
        while !reached.intersects(to) {
            let new = (self.adjacent(reached) & within) - reached;
            if new.is_empty() {
                return Bits::EMPTY;
            }
            rings.push(new);
            reached = self.flood(reached | new, known);
        }
        let (mut bridge, mut ahead) = (Bits::EMPTY, to);
        for &ring in rings.iter().rev() {
            let known_ahead = self.flood(ahead & known, known);
            let step = (ring & (ahead | self.adjacent(known_ahead))).lowest();
            bridge |= step;
            ahead = self.adjacent(step);
        }
        bridge
    }

    /// `parts` of a `string`, with few more of its stones that join them.
    #[inline(always)]
    pub fn joined(&self, mut parts: Bits<N>, string: Bits<N>) -> Bits<N> {
        loop {
            let first = self.flood(parts.lowest(), parts);
            if first == parts {
                return parts;
            }
            parts |= self.bridge(first, parts - first, parts, string);
        }
    }

    /// Whether two of `points` are not neighbours.
    #[inline(always)]
    pub fn has_two_apart(&self, points: Bits<N>) -> bool {
        let first = points.lowest();
        let rest = points - first;
        rest.has_several() || !(rest - self.adjacent(first)).is_empty()
    }
}
