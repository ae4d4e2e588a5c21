//! Sets of points, a word for each row.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use crate::problem::certificate::Vertex;

const SIDE: usize = 19;
const FULL_ROW: u32 = (1 << SIDE) - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points([u32; SIDE]);

impl Points {
    pub const NONE: Points = Points([0; SIDE]);

    /// `None` if there is no such board.
    pub fn board(width: usize, height: usize) -> Option<Points> {
        let fits = |length| (2..=SIDE).contains(&length);
        let row = |row| if row < height { (1 << width) - 1 } else { 0 };
        (fits(width) && fits(height)).then(|| Points(array::from_fn(row)))
    }

    pub fn of(vertices: &[Vertex]) -> Points {
        vertices.iter().copied().collect()
    }

    pub fn insert(&mut self, vertex: Vertex) {
        self.0[vertex.row()] |= 1 << vertex.column();
    }

    pub fn has(self, vertex: Vertex) -> bool {
        self.0[vertex.row()] >> vertex.column() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Points::NONE
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn meets(self, other: Points) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_within(self, other: Points) -> bool {
        (self - other).is_empty()
    }

    pub fn first(self) -> Option<Vertex> {
        let row = self.0.iter().position(|&row| row != 0)?;
        Vertex::new(self.0[row].trailing_zeros() as usize, row)
    }

    pub fn iter(mut self) -> impl Iterator<Item = Vertex> {
        std::iter::from_fn(move || {
            let vertex = self.first()?;
            self.0[vertex.row()] ^= 1 << vertex.column();
            Some(vertex)
        })
    }

    /// Each point as a set of its own.
    pub fn singles(self) -> impl Iterator<Item = Points> {
        self.iter().map(Points::from)
    }

    pub fn filter(self, keep: impl Fn(Points) -> bool) -> Points {
        self.iter().filter(|&vertex| keep(vertex.into())).collect()
    }

    fn sideways(self) -> Points {
        Points(self.0.map(|row| (row << 1 | row >> 1) & FULL_ROW))
    }

    fn up_and_down(self) -> Points {
        let row = |row: usize| self.0.get(row).copied().unwrap_or(0);
        Points(array::from_fn(|i| row(i.wrapping_sub(1)) | row(i + 1)))
    }

    /// The points next to a member, on the largest board.
    pub fn neighbours(self) -> Points {
        self.sideways() | self.up_and_down()
    }

    pub fn diagonals(self) -> Points {
        self.sideways().up_and_down()
    }

    pub fn with_neighbours(self) -> Points {
        self | self.neighbours()
    }

    /// The points of `within` that are members, or are connected to one inside `within`.
    pub fn spread(self, within: Points) -> Points {
        let mut reached = self & within;
        loop {
            let further = reached.with_neighbours() & within;
            if further == reached {
                return reached;
            }
            reached = further;
        }
    }

    pub fn connected_parts(mut self) -> impl Iterator<Item = Points> {
        std::iter::from_fn(move || {
            let part = Points::from(self.first()?).spread(self);
            self = self - part;
            Some(part)
        })
    }
}

impl From<Vertex> for Points {
    fn from(vertex: Vertex) -> Points {
        Points::of(&[vertex])
    }
}

impl FromIterator<Vertex> for Points {
    fn from_iter<I: IntoIterator<Item = Vertex>>(vertices: I) -> Points {
        let mut points = Points::NONE;
        for vertex in vertices {
            points.insert(vertex);
        }
        points
    }
}

impl BitOr for Points {
    type Output = Points;

    fn bitor(self, other: Points) -> Points {
        Points(array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl BitAnd for Points {
    type Output = Points;

    fn bitand(self, other: Points) -> Points {
        Points(array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl Sub for Points {
    type Output = Points;

    fn sub(self, other: Points) -> Points {
        Points(array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}
