//! Small diagrams that suggest moves. They are data: see `patterns.txt`.

mod parse;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use smallvec::SmallVec;

use crate::board::{Bitboard, Colour, Point, Size, Strings};

/// How far a diagram may reach from its move.
const REACH: usize = 3;
const SIDE: usize = 2 * REACH + 1;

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

type Offset = (isize, isize);

/// Its numbers count into the pattern's named stones; `None` is the move.
#[derive(Clone, Copy, Debug)]
enum Condition {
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
    conditions: Vec<Condition>,
}

/// Sets of the points round a move, one bit each: friends, enemies, empty, off the board.
type Window = [u64; 4];

const fn bit((dx, dy): Offset) -> u64 {
    1 << ((dy + REACH as isize) * SIDE as isize + dx + REACH as isize)
}

/// A pattern's diagram, turned one way.
#[derive(Clone, Debug, PartialEq)]
struct Orientation {
    pattern: usize,
    /// Where each kind of point must not be.
    forbidden: Window,
    named: SmallVec<[Offset; 2]>,
}

impl Orientation {
    fn fits(&self, window: &Window) -> bool {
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

pub struct Patterns {
    patterns: Vec<Pattern>,
    /// For each state of a move's four neighbours, the orientations that allow it.
    by_neighbours: Vec<Vec<Orientation>>,
}

const NEIGHBOURS: [Offset; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];

impl Patterns {
    pub fn built_in() -> &'static Patterns {
        static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
            Patterns::parse(include_str!("patterns.txt")).expect("the built-in patterns are sound")
        });
        &PATTERNS
    }

    fn new(patterns: Vec<Pattern>, orientations: &[Orientation]) -> Patterns {
        let allowed = |state: usize| {
            let mut window = [0; 4];
            for (i, offset) in NEIGHBOURS.into_iter().enumerate() {
                window[state >> (2 * i) & 3] |= bit(offset);
            }
            orientations
                .iter()
                .filter(|o| o.fits(&window))
                .cloned()
                .collect()
        };
        Patterns {
            patterns,
            by_neighbours: (0..256).map(allowed).collect(),
        }
    }

    /// Calls `found` for each match whose move, for `colour`, is among the empty `points`.
    pub fn find<'a>(
        &'a self,
        table: &Strings,
        colour: Colour,
        points: Bitboard,
        health: impl Fn(Point) -> Health,
        mut found: impl FnMut(Match<'a>),
    ) {
        let board = table.board();
        let rows = [board.stones(colour), board.stones(!colour), board.empty()].map(padded_rows);
        for point in points {
            let [friends, enemies, empty] = rows.each_ref().map(|rows| cut_out(rows, point));
            let window = [friends, enemies, empty, !(friends | enemies | empty)];
            let state = NEIGHBOURS.iter().rev().fold(0, |state, &offset| {
                4 * state
                    + window
                        .iter()
                        .take_while(|&set| set & bit(offset) == 0)
                        .count()
            });
            for orientation in self.by_neighbours[state].iter().filter(|o| o.fits(&window)) {
                let place = |&(dx, dy): &Offset| board.size().offset(point, dx, dy);
                let candidate = Match {
                    pattern: &self.patterns[orientation.pattern],
                    point,
                    named: orientation.named.iter().filter_map(place).collect(),
                };
                if candidate.meets_conditions(table, colour, &health) {
                    found(candidate);
                }
            }
        }
    }
}

impl Match<'_> {
    fn meets_conditions(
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

type Rows = [u32; Size::MAX + 2 * REACH];

fn padded_rows(points: Bitboard) -> Rows {
    let mut rows = [0; Size::MAX + 2 * REACH];
    for point in points {
        rows[point.y() + REACH] |= 1 << (point.x() + REACH);
    }
    rows
}

fn cut_out(rows: &Rows, centre: Point) -> u64 {
    rows[centre.y()..][..SIDE]
        .iter()
        .rev()
        .fold(0, |window, row| {
            window << SIDE | u64::from(row >> centre.x()) & ((1 << SIDE) - 1)
        })
}
