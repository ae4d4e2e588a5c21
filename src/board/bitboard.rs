//! Sets of a board's points, and their geometry.

use super::bits::{Bits, Member};
use super::{Point, Size};

const WORDS: usize = Point::COUNT / 64;

static AROUND: [Bitboard; Point::COUNT] = {
    let (mut table, mut i) = ([Bitboard::EMPTY; Point::COUNT], 0);
    let offsets = [-1, 1, -(Point::STRIDE as isize), Point::STRIDE as isize];
    while i < 4 * Point::COUNT {
        let to = (i / 4).wrapping_add_signed(offsets[i % 4]);
        if to < Point::COUNT {
            table[i / 4].0[to / 64] |= 1 << (to % 64);
        }
        i += 1;
    }
    table
};

/// Shifts know no board size: mask their results with a set that lies on the board.
pub type Bitboard = Bits<WORDS, Point>;

impl Member for Point {
    #[inline(always)]
    fn number(self) -> usize {
        self.index()
    }

    #[inline(always)]
    fn numbered(number: usize) -> Point {
        Point::from_index(number)
    }
}

impl Bitboard {
    /// Every point of a board.
    pub fn full(size: Size) -> Bitboard {
        Bitboard::rectangle(
            Point::new(0, 0),
            Point::new(size.width() - 1, size.height() - 1),
        )
    }

    /// The rectangle with the given opposite corners.
    pub fn rectangle(a: Point, b: Point) -> Bitboard {
        let row = ((1u128 << (a.x().abs_diff(b.x()) + 1)) - 1) << a.x().min(b.x());
        let mut words = [0; WORDS + 1];
        for y in a.y().min(b.y())..=a.y().max(b.y()) {
            let start = y * Point::STRIDE;
            let bits = row << (start % 64);
            words[start / 64] |= bits as u64;
            words[start / 64 + 1] |= (bits >> 64) as u64;
        }
        Bitboard::of(std::array::from_fn(|i| words[i]))
    }

    /// The points one step from `point`: a quicker `single(point).adjacent()`.
    #[inline]
    pub fn around(point: Point) -> Bitboard {
        AROUND[point.index()]
    }

    #[inline]
    pub fn left(self) -> Bitboard {
        self.lowered(1)
    }

    #[inline]
    pub fn right(self) -> Bitboard {
        self.raised(1)
    }

    #[inline]
    pub fn up(self) -> Bitboard {
        self.lowered(Point::STRIDE as u32)
    }

    #[inline]
    pub fn down(self) -> Bitboard {
        self.raised(Point::STRIDE as u32)
    }

    /// The points one step from a point of the set.
    #[inline]
    pub fn adjacent(self) -> Bitboard {
        self.left() | self.right() | self.up() | self.down()
    }

    /// The points diagonal to a point of the set.
    #[inline]
    pub fn diagonal(self) -> Bitboard {
        let sides = self.left() | self.right();
        sides.up() | sides.down()
    }

    /// These points and all that touch them, at a side or a corner. Some may be off the board.
    pub fn ringed(self) -> Bitboard {
        self | self.adjacent() | self.diagonal()
    }

    /// The set, grown through `within` by so many steps.
    #[inline]
    pub fn spread(self, within: Bitboard, steps: usize) -> Bitboard {
        (0..steps).fold(self, |set, _| set | (set.adjacent() & within))
    }

    /// The set, grown through `within` as far as it goes.
    #[inline]
    pub fn flood(mut self, within: Bitboard) -> Bitboard {
        loop {
            let grown = self | (self.adjacent() & within);
            if grown == self {
                return self;
            }
            self = grown;
        }
    }

    /// The connected pieces of the set.
    pub fn components(mut self) -> impl Iterator<Item = Bitboard> {
        std::iter::from_fn(move || {
            let piece = Bitboard::single(self.first()?).flood(self);
            self -= piece;
            Some(piece)
        })
    }

    /// The top left and bottom right corners of the smallest rectangle round the set.
    pub fn bounds(self) -> Option<(Point, Point)> {
        let columns = self.iter().map(Point::x);
        let top_left = Point::new(columns.clone().min()?, self.first()?.y());
        Some((
            top_left,
            Point::new(columns.max()?, self.iter().last()?.y()),
        ))
    }
}
