//! Which sides of a diagram are edges of the board, and which are cut.

use super::diagram::Intersection;
use super::point::Reading;
use crate::board::Size;

pub const FULL: usize = Size::MAX;
const BOARDS: [usize; 3] = [9, 13, FULL];
/// A stone hides the lines, so its point says less of them than an empty one.
const SAY_OF_A_STONE: f32 = 0.25;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Side {
    pub is_edge: bool,
    pub is_unsure: bool,
}

/// How one side is drawn.
#[derive(Clone, Copy)]
pub struct End {
    /// The chance that no lines stick out of it.
    pub closed: f32,
    /// The chance, if so, that its line is thicker than the others.
    thick: f32,
}

impl End {
    pub fn of<'a>(line: impl Iterator<Item = &'a Reading>, side: usize) -> End {
        let mut sums = [1e-3, 1e-9, 1e-9];
        for reading in line {
            let say =
                reading.content[1] + SAY_OF_A_STONE * (reading.content[2] + reading.content[3]);
            (sums.iter_mut().zip(reading.ends[side]))
                .for_each(|(sum, chance)| *sum += say * chance);
        }
        let [open, thin, thick] = sums;
        End {
            closed: (thin + thick) / (open + thin + thick),
            thick: thick / (thin + thick),
        }
    }
}

/// Most books let the lines stick out of a cut side. The others draw the edges thicker. Where
/// neither tells two opposite sides apart, and they make no board, the stones are by the edge.
pub fn sides(ends: [End; 4], columns: usize, points: &[Intersection]) -> [Side; 4] {
    let lines = [columns, points.len() / columns];
    let closed = ends.map(|end| end.closed > 0.5);
    let thickest =
        (ends.iter().filter(|it| it.closed > 0.5)).fold(0.0, |most, it| it.thick.max(most));
    let is_square = closed == [true; 4] && lines[0] == lines[1];
    let mut sides = ends.map(|end| {
        let thinner = thickest - end.thick;
        Side {
            is_edge: end.closed > 0.5 && thinner < 0.5,
            is_unsure: (0.25..0.75).contains(&end.closed) && thinner < 0.75
                || end.closed > 0.5 && (0.35..0.65).contains(&thinner),
        }
    });
    let edges = sides.map(|side| side.is_edge);
    for (axis, pair) in sides.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let (count, other) = (lines[axis], 1 - axis);
        let is_bounded = |axis: usize| edges[2 * axis] && edges[2 * axis + 1];
        let is_board =
            BOARDS.contains(&count) && (is_square || lines[other] < count && !is_bounded(other));
        if count == FULL {
            *pair = [Side {
                is_edge: true,
                is_unsure: false,
            }; 2];
        } else if is_bounded(axis) && !is_board {
            let stones = (0..points.len()).filter(|&at| points[at].stone.is_some());
            let places = stones.map(|at| [at % columns, at / columns][axis]);
            let lean: isize = places
                .map(|it| (2 * it + 1) as isize - count as isize)
                .sum();
            // A small board has a thick line all round, and so has a framed corner.
            let is_small_board = is_square && is_bounded(other) && thickest > 0.5;
            let cut = &mut pair[usize::from(lean <= 0)];
            (cut.is_edge, cut.is_unsure) = (is_small_board, true);
        }
    }
    // Thickness has no say against a whole board that is closed all round, but it raises a doubt.
    if is_square && BOARDS.contains(&lines[0]) && edges.iter().filter(|&&it| it).count() == 3 {
        (sides.iter_mut().filter(|it| !it.is_edge))
            .for_each(|it| (it.is_edge, it.is_unsure) = (true, true));
    }
    sides
}
