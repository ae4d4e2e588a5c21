//! What one grid shows.

use hayro::kurbo::{Point, Rect};

use super::edges::{self, Side};
use super::lattice::{Lattice, Node, nodes, outer_line};
use super::point::Reading;
use super::pyramid::Pyramid;
use crate::board::Colour;

/// A point with a lower chance than this is unsure.
const SURE: f32 = 0.9;
/// A point beyond a diagram counts only if it has less of a chance to be none, since a caption can look like one.
const STRAY: f32 = 0.03;
/// A grid with a greater share of unsure points is no diagram.
const MOST_UNSURE: f32 = 0.4;
const FEWEST_LINES: usize = 3;
/// A few more than a board has, so that a larger board is refused by name and not overlooked.
const MOST_LINES: usize = 25;

/// A board or a part of one, as a picture shows it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Diagram {
    pub columns: usize,
    /// In reading order.
    pub points: Vec<Intersection>,
    /// Left, right, top and bottom.
    pub sides: [Side; 4],
    /// The text beside it in a PDF.
    pub caption: String,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Intersection {
    pub pixel: [f64; 2],
    pub stone: Option<Colour>,
    pub is_star: bool,
    pub is_unsure: bool,
}

impl Diagram {
    pub(super) fn read(pyramid: &Pyramid, lattice: &Lattice) -> Option<Diagram> {
        let extent = lattice.extent();
        let [columns, rows] = extent.clone().map(Iterator::count);
        if columns.min(rows) < FEWEST_LINES || columns.max(rows) > MOST_LINES {
            return None;
        }
        let frames = Vec::from_iter(nodes(extent.clone()).map(|node| lattice.frame(node)));
        let readings = Vec::from_iter(frames.iter().map(|&it| Reading::careful(pyramid, it)));
        let point = |(frame, reading): (&_, &Reading)| {
            let (Point { x, y }, (stone, chance)) = (*frame * Point::ZERO, reading.stone());
            // Beside a black stone, an edge can look like a frame round the board.
            let is_hidden = reading.content[0] > stone.map_or(SURE, |_| 0.5);
            Intersection {
                pixel: [x, y],
                stone,
                is_star: reading.is_star && stone.is_none(),
                is_unsure: chance < SURE || is_hidden,
            }
        };
        let points = Vec::from_iter(frames.iter().zip(&readings).map(point));
        if points.iter().filter(|it| it.is_unsure).count() as f32
            > MOST_UNSURE * points.len() as f32
        {
            return None;
        }
        let index = |[x, y]: Node| {
            (y - extent[1].start()) as usize * columns + (x - extent[0].start()) as usize
        };
        let line = |side, beyond| nodes(outer_line(&extent, side, beyond));
        let ends = std::array::from_fn(|side| lattice.end(&extent, side, 0));
        let mut diagram = Diagram {
            sides: edges::sides(ends, columns, &points),
            caption: String::new(),
            columns,
            points,
        };
        for (at, side) in diagram
            .sides
            .iter_mut()
            .enumerate()
            .filter(|it| !it.1.is_edge)
        {
            // More of the diagram may lie beyond a cut side: half hidden, or outside the picture.
            let beyond = line(at, 1).filter_map(|it| lattice.points.get(&it));
            let beyond = Vec::from_iter(beyond.filter(|it| it.1.content[0] < STRAY));
            let is_cropped = |node: Node| {
                let next = outer_line(&node.map(|it| it..=it), at, 1).map(|it| *it.start());
                diagram.points[index(node)].stone.is_some()
                    && !pyramid.contains(lattice.frame(next) * Point::ZERO)
            };
            side.is_unsure |= beyond.len() > 2
                || beyond.iter().any(|it| it.1.stone().0.is_some())
                || line(at, 0).any(is_cropped);
        }
        Some(diagram)
    }

    pub fn rows(&self) -> usize {
        self.points.len() / self.columns
    }

    pub(super) fn has_stones(&self) -> bool {
        self.points.iter().any(|it| it.stone.is_some())
    }

    /// The pixels of its corners, clockwise from the top left.
    pub(super) fn corners(&self) -> [Point; 4] {
        let count = self.points.len();
        let corners = [0, self.columns - 1, count - 1, count - self.columns];
        corners.map(|at| Point::new(self.points[at].pixel[0], self.points[at].pixel[1]))
    }

    pub(super) fn bounds(&self) -> Rect {
        let [a, b, c, d] = self.corners();
        Rect::from_points(a, c).union(Rect::from_points(b, d))
    }

    /// The pixels to a cell.
    pub(super) fn pitch(&self) -> f64 {
        let [a, b, ..] = self.corners();
        a.distance(b) / (self.columns - 1) as f64
    }

    /// Whether a pixel lies within half a cell of its lines.
    pub(super) fn covers(&self, pixel: Point) -> bool {
        let (corners, margin) = (self.corners(), self.pitch() / 2.0);
        (0..4).all(|at| {
            let side = corners[(at + 1) % 4] - corners[at];
            side.cross(pixel - corners[at]) > -margin * side.hypot()
        })
    }

    pub(super) fn overlaps(&self, other: &Diagram) -> bool {
        self.covers(other.bounds().center()) || other.covers(self.bounds().center())
    }

    /// The lines of a full board before its first column or row, by its star points. Of the places
    /// that they allow, it is the one nearest the middle.
    pub fn lines_before(&self, axis: usize) -> Option<usize> {
        let stars = (0..self.points.len()).filter(|&at| self.points[at].is_star);
        let lines = Vec::from_iter(stars.map(|at| [at % self.columns, at / self.columns][axis]));
        let spare = edges::FULL.saturating_sub([self.columns, self.rows()][axis]);
        let fits =
            |before: &usize| !lines.is_empty() && lines.iter().all(|it| (before + it) % 6 == 3);
        (1..spare)
            .filter(fits)
            .min_by_key(|it| it.abs_diff(spare / 2))
    }
}
