//! Small diagrams that suggest moves. They are data: see `patterns.txt`.

mod parse;
mod pattern;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::board::{Bitboard, Colour, Point, Size, Strings};
pub use pattern::{Health, Level, Match, Pattern, Purpose};
use pattern::{Offset, Orientation, REACH, SIDE, bit};

pub struct Patterns {
    patterns: Vec<Pattern>,
    /// For each state of a move's four neighbours, the orientations that allow it.
    by_neighbours: Vec<Vec<Orientation>>,
}

const NEIGHBOURS: [Offset; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];

impl Patterns {
    pub fn built_in() -> &'static Patterns {
        static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
            let parsed = parse::parse(include_str!("patterns.txt"));
            let (patterns, orientations) = parsed.expect("the built-in patterns are sound");
            Patterns::new(patterns, &orientations)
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
