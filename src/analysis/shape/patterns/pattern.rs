//! One pattern: its diagram, its conditions and its use.

use smallvec::SmallVec;

use crate::board::{Colour, Point, Strings};

/// How far a diagram may reach from its move.
pub(super) const REACH: usize = 3;
pub(super) const SIDE: usize = 2 * REACH + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Urgent,
    Important,
    Normal,
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Connect,
    Cut,
    Expand,
    Press,
    MakeShape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Solid,
    Diagonal,
    Jump,
    Knight,
    Extension,
    Hane,
    TigersMouth,
}

/// What the caller thinks of the group that a stone is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    Alive,
    Weak,
    Dead,
}

pub(super) type Offset = (isize, isize);

/// Its numbers count into the pattern's named stones; `None` is the move.
#[derive(Clone, Copy, Debug)]
pub(super) enum Condition {
    Liberties(Option<usize>, usize, usize),
    Is(usize, Health, bool),
    Apart(usize, usize),
    FromLine(usize),
}

#[derive(Debug)]
pub struct Pattern {
    pub description: &'static str,
    pub level: Level,
    pub purpose: Purpose,
    pub shape: Shape,
    pub(super) conditions: Vec<Condition>,
}

/// Sets of the points round a move, one bit each: friends, enemies, empty, off the board.
pub(super) type Window = [u64; 4];

pub(super) const fn bit((dx, dy): Offset) -> u64 {
    1 << ((dy + REACH as isize) * SIDE as isize + dx + REACH as isize)
}

/// A pattern's diagram, turned one way.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Orientation {
    pub(super) pattern: usize,
    /// Where each kind of point must not be.
    pub(super) forbidden: Window,
    pub(super) named: SmallVec<[Offset; 2]>,
}

impl Orientation {
    pub(super) fn fits(&self, window: &Window) -> bool {
        (0..4).fold(0, |clashes, kind| {
            clashes | window[kind] & self.forbidden[kind]
        }) == 0
    }
}

pub struct Match<'a> {
    pub pattern: &'a Pattern,
    pub point: Point,
    /// The stones that the diagram names, in alphabetical order.
    pub named: SmallVec<[Point; 2]>,
}

impl Match<'_> {
    pub(super) fn meets_conditions(
        &self,
        table: &Strings,
        colour: Colour,
        health: impl Fn(Point) -> Health,
    ) -> bool {
        let liberties = |name: Option<usize>| match name {
            Some(name) => table
                .at(self.named[name])
                .map_or(0, |string| string.liberty_count),
            None => table.liberties_after(colour, self.point),
        };
        self.pattern
            .conditions
            .iter()
            .all(|&condition| match condition {
                Condition::Liberties(name, least, most) => {
                    (least..=most).contains(&liberties(name))
                }
                Condition::Is(name, state, wanted) => (health(self.named[name]) == state) == wanted,
                Condition::Apart(a, b) => table.cell(self.named[a]) != table.cell(self.named[b]),
                Condition::FromLine(line) => table.board().size().line(self.point) >= line,
            })
    }
}
