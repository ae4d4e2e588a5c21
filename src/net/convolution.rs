//! 3×3 filters over boards, and their gradient.
//!
//! A layer holds each cell's channels in one or more rows, called groups. A filter's weights come in
//! blocks, one for each group of outputs and of inputs, with the inputs changing first.

use pulp::{Arch, Simd, WithSimd};

use super::accelerated;
use super::row::{Row, WIDTH};
use super::winograd::{Grid, Tiles, Tiling};

/// The rows of a block: one for each neighbour and input channel.
pub const FILTER_ROWS: usize = 9 * WIDTH;

/// Room to work in, kept from one use to the next.
#[derive(Default)]
pub struct Scratch([Tiles; 2]);

/// A filter, or its gradient, in the basis of one tiling.
#[derive(Clone, Debug)]
pub struct Filter {
    tiling: Tiling,
    /// A square matrix for each place and block.
    matrices: Vec<[Row; WIDTH]>,
}

impl Filter {
    pub fn zeros(tiling: Tiling, rows: usize) -> Filter {
        let matrices = vec![[Row::ZERO; WIDTH]; tiling.places() * rows / FILTER_ROWS];
        Filter { tiling, matrices }
    }

    pub fn new(tiling: Tiling, weights: &[Row]) -> Filter {
        let mut filter = Filter::zeros(tiling, weights.len());
        accelerated(
            #[inline(always)]
            || {
                for (at, first, share) in filter.shares() {
                    for (row, weight) in filter.matrices[at].iter_mut().zip(&weights[first..]) {
                        row.add_scaled(share, weight);
                    }
                }
            },
        );
        filter
    }

    /// Adds this gradient to that of the weights.
    pub fn add_to(&self, gradient: &mut [Row]) {
        accelerated(
            #[inline(always)]
            || {
                for (at, first, share) in self.shares() {
                    for (slope, row) in gradient[first..].iter_mut().zip(&self.matrices[at]) {
                        slope.add_scaled(share, row);
                    }
                }
            },
        );
    }

    /// Each matrix with the first row of each tap that it has a share of.
    fn shares(&self) -> impl Iterator<Item = (usize, usize, f32)> + use<> {
        let (tiling, blocks) = (self.tiling, self.matrices.len() / self.tiling.places());
        let taps = move |at: usize| {
            let first = move |tap| at % blocks * FILTER_ROWS + tap * WIDTH;
            (0..9).map(move |tap| (at, first(tap), tiling.share(at / blocks, tap)))
        };
        (0..self.matrices.len())
            .flat_map(taps)
            .filter(|it| it.2 != 0.0)
    }

    /// `sums = filter ∗ input`
    pub fn apply(&self, grid: Grid, input: &[Row], sums: &mut [Row], scratch: &mut Scratch) {
        assert_eq!(grid.tiling(), self.tiling);
        Arch::new().dispatch(Convolve(self, grid, input, sums, scratch));
    }

    /// Adds how a loss changes with the filter, given the `errors` of its sums.
    pub fn correlate(&mut self, grid: Grid, input: &[Row], errors: &[Row], scratch: &mut Scratch) {
        assert_eq!(grid.tiling(), self.tiling);
        Arch::new().dispatch(Correlate(self, grid, input, errors, scratch));
    }
}

/// Whether three rows of sums fit into the registers.
fn holds_three<S: Simd>() -> bool {
    3 * WIDTH / S::F32_LANES + 4 <= S::REGISTER_COUNT
}

struct Convolve<'a>(&'a Filter, Grid, &'a [Row], &'a mut [Row], &'a mut Scratch);

impl WithSimd for Convolve<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Convolve(filter, grid, input, sums, Scratch([tiles, products])) = self;
        tiles.read_input(simd, grid, input);
        products.shape(grid, sums.len() / grid.cells());
        for (at, matrices) in filter.matrices.chunks_exact(tiles.groups).enumerate() {
            let (place, group) = (at / products.groups, at % products.groups);
            let (sums, mut done) = (products.at_mut(place, group), 0);
            while done < sums.len() {
                let rest = &mut sums[done..];
                done += match rest.len() {
                    3 | 5.. if holds_three::<S>() => {
                        multiply::<S, 3>(simd, rest, tiles, place, matrices)
                    }
                    2.. if holds_three::<S>() => {
                        multiply::<S, 2>(simd, rest, tiles, place, matrices)
                    }
                    _ => multiply::<S, 1>(simd, rest, tiles, place, matrices),
                };
            }
        }
        products.write_sums(simd, grid, sums);
    }
}

/// Fills the first `RUN` of the products that are left.
#[inline(always)]
fn multiply<S: Simd, const RUN: usize>(
    simd: S,
    rest: &mut [Row],
    tiles: &Tiles,
    place: usize,
    matrices: &[[Row; WIDTH]],
) -> usize {
    let mut sums = [Row::ZERO; RUN];
    for (group, matrix) in matrices.iter().enumerate() {
        let inputs = tiles.at(place, group);
        let inputs = &inputs[inputs.len() - rest.len()..][..RUN];
        for (channel, weights) in matrix.iter().enumerate() {
            fetch(std::ptr::from_ref(weights).wrapping_add(matrices.len() * WIDTH));
            let mut factors = [0.0; RUN];
            for i in 0..RUN {
                factors[i] = inputs[i].0[channel];
            }
            add_products(simd, &mut sums, factors, weights);
        }
    }
    rest[..RUN].copy_from_slice(&sums);
    RUN
}

/// Asks for a row before it is needed, since a network's filters are too large for the near caches.
#[inline(always)]
fn fetch(row: *const Row) {
    #[cfg(target_arch = "x86_64")]
    for line in [0, 64] {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: every x86-64 has SSE, and a prefetch reads nothing, whatever its address.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(row.cast::<i8>().wrapping_add(line)) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = row;
}

struct Correlate<'a>(&'a mut Filter, Grid, &'a [Row], &'a [Row], &'a mut Scratch);

impl WithSimd for Correlate<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Correlate(filter, grid, input, errors, Scratch([tiles, slopes])) = self;
        tiles.read_input(simd, grid, input);
        slopes.read_errors(simd, grid, errors);
        for (at, matrix) in filter.matrices.iter_mut().enumerate() {
            let (place, output) = (
                at / tiles.groups / slopes.groups,
                at / tiles.groups % slopes.groups,
            );
            let pairs = (tiles.at(place, at % tiles.groups), slopes.at(place, output));
            for first in (0..WIDTH - 2).step_by(3) {
                accumulate::<S, 3>(simd, matrix, first, pairs);
            }
            accumulate::<S, 2>(simd, matrix, WIDTH - 2, pairs);
        }
    }
}

/// Adds to `RUN` rows of a gradient, from the `first`.
#[inline(always)]
fn accumulate<S: Simd, const RUN: usize>(
    simd: S,
    matrix: &mut [Row; WIDTH],
    first: usize,
    (inputs, errors): (&[Row], &[Row]),
) {
    let rows: &mut [Row; RUN] = matrix[first..].first_chunk_mut().expect("the run fits");
    let mut sums = *rows;
    for (input, error) in inputs.iter().zip(errors) {
        let factors = *input.0[first..].first_chunk().expect("the run fits");
        add_products(simd, &mut sums, factors, error);
    }
    *rows = sums;
}

#[inline(always)]
fn add_products<S: Simd, const RUN: usize>(
    simd: S,
    sums: &mut [Row; RUN],
    factors: [f32; RUN],
    row: &Row,
) {
    for part in 0..WIDTH / S::F32_LANES {
        let vector = row.vectors::<S>()[part];
        for i in 0..RUN {
            let sum = &mut sums[i].vectors_mut::<S>()[part];
            *sum = simd.mul_add_e_f32s(simd.splat_f32s(factors[i]), vector, *sum);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hashing::mix;

    fn digits(seed: usize, count: usize) -> Vec<Row> {
        let digit = |at: usize| (mix(at as u64) % 7) as f32 - 3.0;
        let row = |row: usize| Row(std::array::from_fn(|i| digit((seed + row) * WIDTH + i)));
        (0..count).map(row).collect()
    }

    fn are_near(found: &[Row], wanted: &[Row]) -> bool {
        let gaps = found
            .iter()
            .zip(wanted)
            .flat_map(|(a, b)| a.zip(b, |a, b| a - b).0);
        gaps.map(f32::abs).all(|gap| gap < 0.05)
    }

    #[test]
    fn every_kernel_and_tiling_matches_the_definition() {
        const INPUTS: usize = 2;
        const OUTPUTS: usize = 3;
        for (width, height, boards, tiling) in [
            (6, 5, 2, Tiling::Threes),
            (7, 4, 1, Tiling::Fours),
            (1, 2, 1, Tiling::Threes),
        ] {
            let grid = Grid {
                width,
                height,
                boards,
            };
            let (input, errors) = (
                digits(1 << 20, grid.cells() * INPUTS),
                digits(2 << 20, grid.cells() * OUTPUTS),
            );
            let weights = digits(0, INPUTS * OUTPUTS * FILTER_ROWS);
            let (mut sums, mut gradient) = (
                vec![Row::ZERO; errors.len()],
                vec![Row::ZERO; weights.len()],
            );
            for cell in 0..grid.cells() {
                for row in 0..weights.len() {
                    let (block, tap) = (row / FILTER_ROWS, row / WIDTH % 9);
                    let (x, y) = (cell % width + tap % 3, cell / width % height + tap / 3);
                    if (1..=width).contains(&x) && (1..=height).contains(&y) {
                        let near = cell / grid.area() * grid.area() + (y - 1) * width + x - 1;
                        let value = input[near * INPUTS + block % INPUTS].0[row % WIDTH];
                        let output = cell * OUTPUTS + block / INPUTS;
                        sums[output].add_scaled(value, &weights[row]);
                        gradient[row].add_scaled(value, &errors[output]);
                    }
                }
            }
            assert_eq!(grid.tiling(), tiling);
            let (filter, scratch) = (Filter::new(tiling, &weights), &mut Scratch::default());
            let widths = [
                Some(Arch::new()),
                #[cfg(target_arch = "x86_64")]
                pulp::x86::V3::try_new().map(Arch::V3),
                Some(Arch::Scalar),
            ];
            for arch in widths.into_iter().flatten() {
                let (mut output, mut found) =
                    (vec![Row::ZERO; sums.len()], vec![Row::ZERO; weights.len()]);
                let mut slopes = Filter::zeros(tiling, weights.len());
                arch.dispatch(Convolve(&filter, grid, &input, &mut output, scratch));
                arch.dispatch(Correlate(&mut slopes, grid, &input, &errors, scratch));
                slopes.add_to(&mut found);
                assert!(
                    are_near(&output, &sums) && are_near(&found, &gradient),
                    "{arch:?} {grid:?}"
                );
            }
        }
    }
}
