//! 3×3 filters over a board and their gradient, for each width of vector instructions.

use pulp::{Arch, Simd, WithSimd};

use super::row::{Row, WIDTH};
use crate::board::{Point, Size};

/// The rows of a 3×3 filter: one for each neighbour and input channel.
pub const FILTER_ROWS: usize = 9 * WIDTH;

/// A board as one row of cells, with zeros all round it. Rows share one cell of margin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid(pub Size);

impl Grid {
    /// The kernels work on runs of cells whose length divides this.
    const RUN: usize = 10;

    fn stride(self) -> usize {
        self.0.width() + 1
    }

    pub fn cell(self, point: Point) -> usize {
        self.first() + point.y() * self.stride() + point.x()
    }

    pub fn first(self) -> usize {
        self.stride() + 1
    }

    /// How far one of a filter's nine taps lies from its top left one.
    #[inline(always)]
    pub fn tap(self, tap: usize) -> usize {
        tap / 3 * self.stride() + tap % 3
    }

    /// How many cells from the first a kernel covers.
    pub fn span(self) -> usize {
        (self.0.height() * self.stride()).next_multiple_of(Grid::RUN)
    }

    pub fn cells(self) -> usize {
        self.span() + 2 * self.first()
    }

    pub fn zeros(self) -> Vec<Row> {
        vec![Row::ZERO; self.cells()]
    }

    /// Clears the cells off the board that a kernel wrote.
    pub fn clear_margin(self, cells: &mut [Row]) {
        let end = self.first() + self.0.height() * self.stride();
        for cell in (self.first() + self.0.width()..end).step_by(self.stride()) {
            cells[cell] = Row::ZERO;
        }
        cells[end..self.first() + self.span()].fill(Row::ZERO);
    }
}

/// What a convolution does to each sum before it stores it.
#[derive(Clone, Copy)]
pub enum Finish<'a> {
    /// Negative sums become zero.
    Rectify,
    /// The sum is kept where this layer was active: the derivative of `Rectify`.
    Gate(&'a [Row]),
}

/// `output = finish(bias + carried + filter ∗ input)`
#[derive(Clone, Copy)]
pub struct Convolution<'a> {
    pub grid: Grid,
    pub input: &'a [Row],
    pub filter: &'a [Row],
    pub bias: &'a Row,
    pub carried: Option<&'a [Row]>,
    pub finish: Finish<'a>,
}

impl Convolution<'_> {
    pub fn apply(self, output: &mut [Row]) {
        Arch::new().dispatch(Convolve(self, output));
    }

    /// Sums `RUN` cells at once.
    #[inline(always)]
    fn in_runs<S: Simd, const RUN: usize>(self, simd: S, output: &mut [Row]) {
        let grid = self.grid;
        for corner in (0..grid.span()).step_by(RUN) {
            let mut sums = [*self.bias; RUN];
            for (tap, rows) in self.filter.chunks_exact(WIDTH).enumerate() {
                let cells = &self.input[corner + grid.tap(tap)..][..RUN];
                for (channel, row) in rows.iter().enumerate() {
                    for i in 0..RUN {
                        add_product(simd, &mut sums[i], cells[i].0[channel], row);
                    }
                }
            }
            let start = corner + grid.first();
            let run = &mut output[start..][..RUN];
            run.copy_from_slice(&sums);
            for (cell, sum) in (start..).zip(run) {
                if let Some(carried) = self.carried {
                    sum.add_scaled(1.0, &carried[cell]);
                }
                let gate = match self.finish {
                    Finish::Rectify => *sum,
                    Finish::Gate(active) => active[cell],
                };
                *sum = sum.gated(&gate);
            }
        }
        grid.clear_margin(output);
    }
}

struct Convolve<'a>(Convolution<'a>, &'a mut [Row]);

impl WithSimd for Convolve<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Convolve(task, output) = self;
        // As many sums as the registers hold.
        match S::F32_LANES {
            16 => task.in_runs::<S, 10>(simd, output),
            8 => task.in_runs::<S, 2>(simd, output),
            _ => task.in_runs::<S, 1>(simd, output),
        }
    }
}

/// Adds to `gradient` how the loss changes with each weight of a filter.
pub struct Correlation<'a> {
    pub grid: Grid,
    pub input: &'a [Row],
    pub errors: &'a [Row],
    pub gradient: &'a mut [Row],
}

impl Correlation<'_> {
    pub fn apply(self) {
        Arch::new().dispatch(self);
    }

    /// Sums `ROWS` rows of the filter at once.
    #[inline(always)]
    fn in_blocks<S: Simd, const ROWS: usize>(self, simd: S) {
        let grid = self.grid;
        let errors = &self.errors[grid.first()..][..grid.span()];
        for (tap, rows) in self.gradient.chunks_exact_mut(WIDTH).enumerate() {
            let cells = &self.input[grid.tap(tap)..][..grid.span()];
            for first in (0..WIDTH / ROWS).map(|block| block * ROWS) {
                let mut sums = [Row::ZERO; ROWS];
                for (cell, error) in cells.iter().zip(errors) {
                    for (i, sum) in sums.iter_mut().enumerate() {
                        add_product(simd, sum, cell.0[first + i], error);
                    }
                }
                for i in 0..ROWS {
                    rows[first + i].add_scaled(1.0, &sums[i]);
                }
            }
        }
    }
}

impl WithSimd for Correlation<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        match S::F32_LANES {
            16 => self.in_blocks::<S, 8>(simd),
            8 => self.in_blocks::<S, 2>(simd),
            _ => self.in_blocks::<S, 1>(simd),
        }
    }
}

#[inline(always)]
fn add_product<S: Simd>(simd: S, sum: &mut Row, factor: f32, row: &Row) {
    let factor = simd.splat_f32s(factor);
    let (sum, row) = (S::as_mut_simd_f32s(&mut sum.0).0, S::as_simd_f32s(&row.0).0);
    for i in 0..WIDTH / S::F32_LANES {
        sum[i] = simd.mul_add_e_f32s(factor, row[i], sum[i]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Bitboard, Size};
    use crate::hashing::mix;

    /// Small whole numbers, whose sums are exact in any order.
    fn digits(seed: usize) -> Row {
        Row(std::array::from_fn(|i| {
            (mix((seed * WIDTH + i) as u64) % 7) as f32 - 3.0
        }))
    }

    #[test]
    fn every_kernel_matches_the_definition() {
        let size = Size::new(6, 4).unwrap();
        let (grid, points) = (Grid(size), Bitboard::full(size));
        let mut input = grid.zeros();
        for point in points {
            input[grid.cell(point)] = digits(1000 + point.index());
        }
        let filter: Vec<Row> = (0..FILTER_ROWS).map(digits).collect();
        let (mut sums, mut gradient) = (grid.zeros(), vec![Row::ZERO; FILTER_ROWS]);
        for point in points {
            for row in 0..FILTER_ROWS {
                let tap = (row / WIDTH) as isize;
                if let Some(near) = size.offset(point, tap % 3 - 1, tap / 3 - 1) {
                    let value = input[grid.cell(near)].0[row % WIDTH];
                    sums[grid.cell(point)].add_scaled(value, &filter[row]);
                    gradient[row].add_scaled(value, &input[grid.cell(point)]);
                }
            }
        }
        let rectified: Vec<_> = sums
            .iter()
            .map(|sum| sum.zip(&Row::ZERO, f32::max))
            .collect();
        let task = Convolution {
            grid,
            input: &input,
            filter: &filter,
            bias: &Row::ZERO,
            carried: None,
            finish: Finish::Rectify,
        };
        let widths = [
            Some(Arch::new()),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Arch::V3),
            Some(Arch::Scalar),
        ];
        for arch in widths.into_iter().flatten() {
            let (mut output, mut found) = (grid.zeros(), vec![Row::ZERO; FILTER_ROWS]);
            arch.dispatch(Convolve(task, &mut output));
            arch.dispatch(Correlation {
                grid,
                input: &input,
                errors: &input,
                gradient: &mut found,
            });
            assert!(output == rectified && found == gradient, "{arch:?}");
        }
    }
}
