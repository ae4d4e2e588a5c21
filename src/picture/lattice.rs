//! The points of one grid. Each is foretold from its neighbours alone, so the page may bend.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use hayro::kurbo::{Affine, Point, Vec2};

use super::edges::End;
use super::point::Reading;
use super::pyramid::{Pyramid, pitch};

/// A column and a row, counted from the seed's.
pub type Node = [i32; 2];

/// To the left, right, top and bottom.
pub const STEPS: [Node; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];
/// Well past the largest board, so that squared paper is seen to be none.
const FARTHEST: i32 = 24;
/// The lines on each side of a point that have a say in its frame.
const REACH: i32 = 3;
/// The pixels to a cell below which nothing can be read.
const SMALLEST_PITCH: f64 = 6.0;
/// Growth stops at a side where the grid has less of a chance to go on, since another may adjoin it.
const CLOSED: f32 = 0.03;

pub struct Lattice {
    seed: Affine,
    /// Each with its place in pixels, and what was first seen there.
    pub points: BTreeMap<Node, (Point, Reading)>,
}

impl Lattice {
    /// `None` if the seed is no point of a grid.
    pub fn grow(pyramid: &Pyramid, seed: Affine) -> Option<Lattice> {
        let points = BTreeMap::new();
        let mut lattice = Lattice { seed, points };
        let mut queue = VecDeque::from([[0, 0]]);
        while let Some(node @ [x, y]) = queue.pop_front() {
            if lattice.points.contains_key(&node) || x.abs().max(y.abs()) > FARTHEST {
                continue;
            }
            if let Some(reading) = lattice.look(pyramid, node, lattice.frame(node)) {
                let open = (STEPS.iter().zip(reading.ends)).filter(|(_, end)| end[0] > CLOSED);
                queue.extend(open.map(|([dx, dy], _)| [x + dx, y + dy]));
            }
        }
        (lattice.points.len() > 4).then_some(lattice)
    }

    /// The grid with these corners, and the number of lines that fits the picture best.
    #[cfg(any(feature = "web", test))]
    pub fn within(pyramid: &Pyramid, corners: [[f32; 2]; 4]) -> Option<Lattice> {
        use imageproc::geometric_transformations::Projection;

        let square = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
        let projection = Projection::from_control_points(square, corners.map(Into::into))?;
        let frame = |[width, height]: Node, [x, y]: Node| {
            let [at, right, below] = [(x, y), (x + 1, y), (x, y + 1)].map(|(x, y)| {
                let (x, y) = projection * (x as f32 / width as f32, y as f32 / height as f32);
                Vec2::new(x.into(), y.into())
            });
            let (across, down) = (right - at, below - at);
            Affine::new([across.x, across.y, down.x, down.y, at.x, at.y])
        };
        let fit = |cells @ [width, height]: Node| {
            let steps = width.max(height);
            let diagonal = (0..=steps).map(|it| [it * width / steps, it * height / steps]);
            let readings = diagonal.map(|node| Reading::of(pyramid, frame(cells, node)));
            let flaws = readings.map(|it| f64::from(it.content[0]) + it.offset.to_vec2().hypot());
            (flaws.sum::<f64>() / f64::from(steps + 1), cells)
        };
        let is_squarish = |&cells: &Node| {
            let [a, b, c, d, ..] = frame(cells, cells.map(|it| it / 2)).as_coeffs();
            (0.7..1.43).contains(&(a.hypot(b) / c.hypot(d)))
        };
        let counts = nodes([2..=18, 2..=18]).filter(is_squarish);
        let (_, cells) = counts.map(fit).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (seed, points) = (frame(cells, [0, 0]), BTreeMap::new());
        let mut lattice = Lattice { seed, points };
        for node in nodes(cells.map(|it| 0..=it)) {
            // The user says that there is a point here, even if the network sees none.
            let frame = frame(cells, node);
            if lattice.look(pyramid, node, frame).is_none() {
                lattice
                    .points
                    .insert(node, (frame * Point::ZERO, Reading::of(pyramid, frame)));
            }
        }
        Some(lattice)
    }

    /// Adds the point, if there is one near the frame's.
    fn look(&mut self, pyramid: &Pyramid, node: Node, frame: Affine) -> Option<Reading> {
        let reading = (pitch(frame) >= SMALLEST_PITCH).then(|| Reading::of(pyramid, frame));
        let reading = reading.filter(Reading::is_point)?;
        self.points.insert(node, (frame * reading.offset, reading));
        Some(reading)
    }

    /// The affine map that best fits the points nearby. The seed's stands in where they are too few.
    pub fn frame(&self, [x, y]: Node) -> Affine {
        let columns = (x - REACH..=x + REACH).map(|x| [x, y - REACH]..=[x, y + REACH]);
        let near = Vec::from_iter(columns.flat_map(|it| self.points.range(it)).map(
            |(node, point)| {
                let step = Vec2::new((node[0] - x).into(), (node[1] - y).into());
                (1.0 / (1.0 + step.hypot2()), step, point.0.to_vec2())
            },
        ));
        if near.is_empty() {
            return self.seed * Affine::translate((f64::from(x), f64::from(y)));
        }
        let total: f64 = near.iter().map(|it| it.0).sum();
        let mean_step = near.iter().map(|it| it.0 * it.1).sum::<Vec2>() / total;
        let mean_place = near.iter().map(|it| it.0 * it.2).sum::<Vec2>() / total;
        let [a, b, c, d, ..] = self.seed.as_coeffs();
        let assumed =
            [((1.0, 0.0), (a, b)), ((0.0, 1.0), (c, d))].map(|it| (0.03, it.0.into(), it.1.into()));
        let centred = near
            .iter()
            .map(|it| (it.0, it.1 - mean_step, it.2 - mean_place));
        let (mut steps, mut places) = ([Vec2::ZERO; 2], [Vec2::ZERO; 2]);
        for (weight, step, place) in centred.chain(assumed) {
            for (axis, share) in [step.x, step.y].into_iter().enumerate() {
                steps[axis] += weight * share * step;
                places[axis] += weight * share * place;
            }
        }
        let matrix = |[u, v]: [Vec2; 2]| Affine::new([u.x, u.y, v.x, v.y, 0.0, 0.0]);
        let linear = matrix(places) * matrix(steps).inverse();
        Affine::translate(mean_place) * linear * Affine::translate(-mean_step)
    }

    /// Whether a seed would only grow this grid again.
    pub fn has(&self, seed: Affine) -> bool {
        let (spot, size) = (seed * Point::ZERO, pitch(seed));
        (0.75..1.33).contains(&(size / pitch(self.seed)))
            && (self.points.values()).any(|it| it.0.distance_squared(spot) < 0.1 * size * size)
    }

    /// How a line that is so many `beyond` the outermost of a side ends on that side.
    pub fn end(&self, extent: &[RangeInclusive<i32>; 2], side: usize, beyond: i32) -> End {
        let line = nodes(outer_line(extent, side, beyond));
        End::of(
            line.filter_map(|node| Some(&self.points.get(&node)?.1)),
            side,
        )
    }

    /// Its columns and its rows, less the outer ones that are mostly missing, or lie beyond an edge
    /// as a frame does.
    pub fn extent(&self) -> [RangeInclusive<i32>; 2] {
        let along = |axis: usize| self.points.keys().map(move |node| node[axis]);
        let bounds = |axis| along(axis).min().unwrap_or(0)..=along(axis).max().unwrap_or(0);
        let mut extent = [0, 1].map(bounds);
        while extent.iter().all(|lines| !lines.is_empty()) {
            let share = |side: usize| {
                let line = Vec::from_iter(nodes(outer_line(&extent, side, 0)));
                let found = line.iter().filter(|&it| self.points.contains_key(it));
                let is_frame = self.end(&extent, side, -1).closed > 0.8;
                (
                    100 * found.count() * usize::from(!is_frame) / line.len(),
                    side,
                )
            };
            let Some((..=50, side)) = (0..4).map(share).min() else {
                break;
            };
            let (lines, cut) = (&mut extent[side / 2], side as i32 % 2);
            *lines = lines.start() + 1 - cut..=lines.end() - cut;
        }
        extent
    }
}

/// In reading order.
pub fn nodes([columns, rows]: [RangeInclusive<i32>; 2]) -> impl Iterator<Item = Node> {
    rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
}

/// The line that is so many `beyond` the outermost of one side.
pub fn outer_line(
    extent: &[RangeInclusive<i32>; 2],
    side: usize,
    beyond: i32,
) -> [RangeInclusive<i32>; 2] {
    let mut line = extent.clone();
    let lines = &mut line[side / 2];
    let at = [lines.start() - beyond, lines.end() + beyond][side % 2];
    *lines = at..=at;
    line
}
