//! The convolutional network that reads one point of a diagram from the pixels round it.

use std::sync::LazyLock;

use super::{Row, WIDTH, accelerated};

/// The side of the patch of pixels that it is shown.
pub const SIDE: usize = 30;
pub type Patch = [[f32; SIDE]; SIDE];

/// The first layer looks through windows of 6×6 pixels less their corners, which fill a row.
const WINDOW: usize = 6;
const WINDOW_STRIDE: usize = 3;
const WINDOWS: usize = (SIDE - WINDOW) / WINDOW_STRIDE + 1;

/// Each layer's kernel, its stride, its rows of channels, and the first of its square matrices.
/// The 3×3 filters come first among the weights, where the optimiser wants them.
const LAYERS: [[usize; 4]; 4] = [[1, 1, 1, 78], [3, 2, 2, 0], [3, 1, 2, 18], [2, 1, 3, 54]];
const MATRICES: usize = 79;
const BIASES: usize = 8;
/// The rows of the last layer.
pub const LAST: usize = 3;
pub const FIRST_OUTPUT_ROW: usize = MATRICES * WIDTH + BIASES;
pub const ROWS: usize = FIRST_OUTPUT_ROW + OUTPUTS * LAST;
/// A file holds each weight in two bytes, where this stands for 1.
pub const UNIT: f32 = 4096.0;

/// Where the outputs are: the logits of no point, an empty one, a black stone and a white one;
pub const CONTENT: usize = 0;
/// how far the point is from the middle of the patch, across and down, in tenths of a cell;
pub const OFFSET: usize = 4;
/// the logits of a plain point and a star point;
pub const STAR: usize = 6;
/// and for left, right, top and bottom, those of a grid that goes on, ends in a thin line, or in a thick one.
pub const ENDS: usize = 8;
pub const OUTPUTS: usize = 20;

/// A row of channels at one place of a layer.
pub struct Unit {
    pub bias: usize,
    /// Each a window or an earlier unit, counted in that order, and the first row of its matrix.
    pub inputs: Vec<(usize, usize)>,
}

pub static UNITS: LazyLock<Vec<Unit>> = LazyLock::new(|| {
    let (mut units, mut bias) = (Vec::new(), MATRICES * WIDTH);
    let (mut below, mut side, mut depth) = (0, WINDOWS, 1);
    for [kernel, stride, rows, matrix] in LAYERS {
        let (first, places) = (
            WINDOWS * WINDOWS + units.len(),
            (side - kernel) / stride + 1,
        );
        let taps = kernel * kernel * depth;
        for unit in 0..places * places * rows {
            let (x, y, row) = (unit / rows % places, unit / rows / places, unit % rows);
            let input = |tap: usize| {
                let (dx, dy) = (tap / depth % kernel, tap / depth / kernel);
                let place = (y * stride + dy) * side + x * stride + dx;
                let weights = (matrix + row * taps + tap) * WIDTH;
                (below + place * depth + tap % depth, weights)
            };
            units.push(Unit {
                bias: bias + row,
                inputs: (0..taps).map(input).collect(),
            });
        }
        (below, side, depth, bias) = (first, places, rows, bias + rows);
    }
    units
});

pub fn windows(patch: &Patch) -> impl Iterator<Item = Row> {
    (0..WINDOWS * WINDOWS).map(|at| {
        let (x, y) = (at % WINDOWS * WINDOW_STRIDE, at / WINDOWS * WINDOW_STRIDE);
        let mut row = Row::ZERO;
        row.0[..4].copy_from_slice(&patch[y][x + 1..x + 5]);
        for (line, pixels) in row.0[4..28].chunks_exact_mut(WINDOW).zip(&patch[y + 1..]) {
            line.copy_from_slice(&pixels[x..x + WINDOW]);
        }
        row.0[28..].copy_from_slice(&patch[y + 5][x + 1..x + 5]);
        row
    })
}

pub static WEIGHTS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let (pairs, _) = include_bytes!("weights/pictures.bin").as_chunks();
    let weight = |pair: [u8; 2]| f32::from(i16::from_le_bytes(pair)) / UNIT;
    let rows = pairs.as_chunks().0.iter();
    rows.map(|row| Row(row.map(weight))).collect()
});

pub fn outputs(patch: &Patch) -> [f32; OUTPUTS] {
    let (weights, units) = (&WEIGHTS[..ROWS], &*UNITS);
    let mut values = Vec::with_capacity(WINDOWS * WINDOWS + units.len());
    values.extend(windows(patch));
    accelerated(
        #[inline(always)]
        || {
            for unit in units {
                let mut sum = weights[unit.bias];
                for &(from, row) in &unit.inputs {
                    sum.add_scaled(1.0, &Row::combined(&values[from].0, &weights[row..]));
                }
                values.push(sum.gated(&sum));
            }
        },
    );
    std::array::from_fn(|output| {
        let rows = &weights[FIRST_OUTPUT_ROW + output * LAST..];
        let last = values[values.len() - LAST..].iter();
        last.zip(rows).map(|(value, row)| value.dot(row)).sum()
    })
}
