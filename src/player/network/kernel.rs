//! The two loops in which the network spends its time, for each width of vector instructions.

use super::lanes::{CHANNELS, Grid, Lanes};

/// The rows of a 3×3 filter: one for each neighbour and input channel.
pub const FILTER_ROWS: usize = 9 * CHANNELS;

/// What a convolution does to each sum before it stores it.
#[derive(Clone, Copy)]
pub enum Finish<'a> {
    /// Negative sums become zero.
    Rectify,
    /// The sum is kept where this layer was active: the derivative of `Rectify`.
    Gate(&'a [Lanes]),
}

/// `output = finish(bias + carried + filter ∗ input)`
#[derive(Clone, Copy)]
pub struct Convolution<'a> {
    pub grid: Grid,
    pub input: &'a [Lanes],
    pub filter: &'a [Lanes],
    pub bias: &'a Lanes,
    pub carried: Option<&'a [Lanes]>,
    pub finish: Finish<'a>,
}

/// Defines the kernels for one vector type. `RUN` cells, or `ROWS` filter rows, are summed at
/// once: as many as the registers hold.
macro_rules! kernels {
    ($(#[$feature:meta])? $Vector:ty, RUN = $run:expr, ROWS = $rows:expr,
     $splat:expr, $multiply_add:expr) => {
        use super::{CHANNELS, Convolution, Finish, Grid, Lanes};

        type Vectors = [$Vector; size_of::<Lanes>() / size_of::<$Vector>()];

        #[inline(always)]
        fn load(lanes: &Lanes) -> Vectors {
            // SAFETY: both are 32 floats, and `transmute` checks the size.
            unsafe { std::mem::transmute(*lanes) }
        }

        #[inline(always)]
        fn store(vectors: Vectors) -> Lanes {
            // SAFETY: as in `load`.
            unsafe { std::mem::transmute(vectors) }
        }

        #[inline]
        $(#[$feature])?
        fn add_product(sum: &mut Vectors, factor: f32, row: &Vectors) {
            let factor = $splat(factor);
            for i in 0..sum.len() {
                sum[i] = $multiply_add(factor, row[i], sum[i]);
            }
        }

        $(#[$feature])?
        pub fn convolve(task: Convolution, output: &mut [Lanes]) {
            let Convolution { grid, input, filter, .. } = task;
            for corner in (0..grid.span()).step_by($run) {
                let mut sums = [load(task.bias); $run];
                for (tap, rows) in filter.chunks_exact(CHANNELS).enumerate() {
                    let cells = &input[corner + tap / 3 * grid.stride() + tap % 3..][..$run];
                    for channel in 0..CHANNELS {
                        let row = load(&rows[channel]);
                        for i in 0..$run {
                            add_product(&mut sums[i], cells[i].0[channel], &row);
                        }
                    }
                }
                let start = corner + grid.first();
                let run = &mut output[start..][..$run];
                for i in 0..$run {
                    run[i] = store(sums[i]);
                }
                for (cell, sum) in (start..).zip(run) {
                    if let Some(carried) = task.carried {
                        sum.add_scaled(1.0, &carried[cell]);
                    }
                    let gate = match task.finish {
                        Finish::Rectify => *sum,
                        Finish::Gate(active) => active[cell],
                    };
                    *sum = sum.zip(&gate, |sum, gate| if gate > 0.0 { sum } else { 0.0 });
                }
            }
        }

        $(#[$feature])?
        pub fn correlate(grid: Grid, input: &[Lanes], errors: &[Lanes], gradient: &mut [Lanes]) {
            let errors = &errors[grid.first()..][..grid.span()];
            for (tap, rows) in gradient.chunks_exact_mut(CHANNELS).enumerate() {
                let cells = &input[tap / 3 * grid.stride() + tap % 3..][..grid.span()];
                for first in (0..CHANNELS / $rows).map(|block| block * $rows) {
                    let mut sums = [load(&Lanes::ZERO); $rows];
                    for (cell, error) in cells.iter().zip(errors) {
                        let error = load(error);
                        for i in 0..$rows {
                            add_product(&mut sums[i], cell.0[first + i], &error);
                        }
                    }
                    for i in 0..$rows {
                        rows[first + i].add_scaled(1.0, &store(sums[i]));
                    }
                }
            }
        }
    };
}

mod portable {
    kernels!(
        f32,
        RUN = 1,
        ROWS = 1,
        std::convert::identity,
        |a, b, sum| a * b + sum
    );
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{__m256, _mm256_fmadd_ps, _mm256_set1_ps};
    kernels!(
        #[target_feature(enable = "avx2,fma")]
        __m256,
        RUN = 2,
        ROWS = 2,
        _mm256_set1_ps,
        _mm256_fmadd_ps
    );
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::{__m512, _mm512_fmadd_ps, _mm512_set1_ps};
    kernels!(
        #[target_feature(enable = "avx512f")]
        __m512,
        RUN = 10,
        ROWS = 8,
        _mm512_set1_ps,
        _mm512_fmadd_ps
    );
}

/// Instructions that this processor has: only [`Instructions::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Instructions(Width);

#[derive(Clone, Copy, Debug)]
enum Width {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

macro_rules! dispatch {
    ($instructions:expr, $kernel:ident $arguments:tt) => {
        match $instructions.0 {
            // SAFETY: `available` saw the features that these kernels enable.
            #[cfg(target_arch = "x86_64")]
            Width::Avx512 => unsafe { avx512::$kernel $arguments },
            #[cfg(target_arch = "x86_64")]
            Width::Avx2 => unsafe { avx2::$kernel $arguments },
            Width::Portable => portable::$kernel $arguments,
        }
    };
}

impl Instructions {
    /// The widest first.
    fn available() -> impl Iterator<Item = Instructions> {
        [
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512f").then_some(Width::Avx512),
            #[cfg(target_arch = "x86_64")]
            (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma"))
                .then_some(Width::Avx2),
            Some(Width::Portable),
        ]
        .into_iter()
        .flatten()
        .map(Instructions)
    }

    pub fn best() -> Instructions {
        let widest = Instructions::available().next();
        widest.unwrap_or(Instructions(Width::Portable))
    }

    pub fn convolve(self, task: Convolution, output: &mut [Lanes]) {
        dispatch!(self, convolve(task, output));
        task.grid.clear_margin(output);
    }

    /// Adds to `gradient` how the loss changes with each weight of a filter.
    pub fn correlate(self, grid: Grid, input: &[Lanes], errors: &[Lanes], gradient: &mut [Lanes]) {
        dispatch!(self, correlate(grid, input, errors, gradient));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Bitboard, Size};
    use crate::hashing::mix;

    /// Small whole numbers, whose sums are exact in any order.
    fn digits(seed: usize) -> Lanes {
        Lanes(std::array::from_fn(|i| {
            (mix((seed * CHANNELS + i) as u64) % 7) as f32 - 3.0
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
        let filter: Vec<Lanes> = (0..FILTER_ROWS).map(digits).collect();
        let (mut sums, mut gradient) = (grid.zeros(), vec![Lanes::ZERO; FILTER_ROWS]);
        for point in points {
            for row in 0..FILTER_ROWS {
                let tap = (row / CHANNELS) as isize;
                if let Some(near) = size.offset(point, tap % 3 - 1, tap / 3 - 1) {
                    let value = input[grid.cell(near)].0[row % CHANNELS];
                    sums[grid.cell(point)].add_scaled(value, &filter[row]);
                    gradient[row].add_scaled(value, &input[grid.cell(point)]);
                }
            }
        }
        let rectified: Vec<_> = sums
            .iter()
            .map(|sum| sum.zip(&Lanes::ZERO, f32::max))
            .collect();
        let task = Convolution {
            grid,
            input: &input,
            filter: &filter,
            bias: &Lanes::ZERO,
            carried: None,
            finish: Finish::Rectify,
        };
        for instructions in Instructions::available() {
            let (mut output, mut found) = (grid.zeros(), vec![Lanes::ZERO; FILTER_ROWS]);
            instructions.convolve(task, &mut output);
            instructions.correlate(grid, &input, &input, &mut found);
            assert!(output == rectified && found == gradient, "{instructions:?}");
        }
    }
}
