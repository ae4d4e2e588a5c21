//! Gradient descent: orthogonalised momentum (Muon) for filters, and Adam for all other weights.

use rand::Rng;

use crate::net::convolution::FILTER_ROWS;
use crate::net::{Row, WIDTH, accelerated};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.99;
/// A filter's step, as a multiple of Adam's.
pub const FILTER_STEP: f32 = 1.0 / 0.15;
const WEIGHT_DECAY: f32 = 0.02;
const WARM_UP_STEPS: f32 = 50.0;
/// Keeps rows that no sample uses out of the slow subnormal range.
const TINY: f32 = 1e-20;

/// Where fitting from nothing starts. `reach` bounds the weights of a row.
pub fn random_rows(count: usize, reach: impl Fn(usize) -> f32, random: &mut impl Rng) -> Vec<Row> {
    let mut row = |reach: f32| Row(std::array::from_fn(|_| random.random_range(-reach..reach)));
    (0..count).map(|index| row(reach(index))).collect()
}

/// One run of steps, whose rate falls evenly to nothing.
pub struct Optimiser {
    /// The sum of the slopes of a batch, which each step uses up.
    pub gradient: Vec<Row>,
    momentum: Vec<Row>,
    variance: Vec<Row>,
    filters: usize,
    rate: f32,
    steps: f32,
    taken: f32,
}

impl Optimiser {
    /// For weights that begin with so many blocks of `filters`.
    pub fn new(weights: &[Row], filters: usize, rate: f32, steps: usize) -> Optimiser {
        let [gradient, momentum, variance] = [(); 3].map(|()| vec![Row::ZERO; weights.len()]);
        let (steps, taken) = (steps as f32, 0.0);
        Optimiser {
            gradient,
            momentum,
            variance,
            filters,
            rate,
            steps,
            taken,
        }
    }

    pub fn step(&mut self, weights: &mut [Row]) {
        let rate =
            self.rate * (1.0 - self.taken / self.steps).min((self.taken + 1.0) / WARM_UP_STEPS);
        self.taken += 1.0;
        let blend = |old: f32, new: f32| MOMENTUM * old + (1.0 - MOMENTUM) * new + TINY;
        let spread = |old: f32, new: f32| VARIANCE_MOMENTUM * (old - new * new) + new * new + TINY;
        let mut directions = Vec::with_capacity(weights.len());
        accelerated(
            #[inline(always)]
            || {
                for (row, slope) in self.gradient.iter().enumerate() {
                    let (momentum, variance) = (&mut self.momentum[row], &mut self.variance[row]);
                    (*momentum, *variance) =
                        (momentum.zip(slope, blend), variance.zip(slope, spread));
                    directions.push(match row < self.filters * FILTER_ROWS {
                        true => momentum.zip(slope, blend),
                        false => momentum.zip(variance, |m, v| m / (v.sqrt() + 1e-3)),
                    });
                }
            },
        );
        for filter in directions.chunks_mut(FILTER_ROWS).take(self.filters) {
            accelerated(
                #[inline(always)]
                || orthogonalise(filter),
            );
        }
        for (row, (weight, direction)) in weights.iter_mut().zip(&directions).enumerate() {
            let is_filter = row < self.filters * FILTER_ROWS;
            let rate = if is_filter { rate * FILTER_STEP } else { rate };
            *weight = weight.zip(direction, |w, d| w - rate * (d + WEIGHT_DECAY * w));
        }
        self.gradient.fill(Row::ZERO);
    }
}

/// Brings every singular value of a matrix near 1, by Newton-Schulz iteration.
#[inline(always)]
fn orthogonalise(rows: &mut [Row]) {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let length = rows.iter().map(|row| row.dot(row)).sum::<f32>().sqrt() + 1e-12;
    rows.iter_mut()
        .flat_map(|row| &mut row.0)
        .for_each(|value| *value /= length);
    for _ in 0..4 {
        let mut gram = [Row::ZERO; WIDTH];
        for row in rows.iter() {
            for (sum, &factor) in gram.iter_mut().zip(&row.0) {
                sum.add_scaled(factor, row);
            }
        }
        let mut polynomial = gram;
        for (i, row) in polynomial.iter_mut().enumerate() {
            let square = Row::combined(&row.0, &gram);
            *row = row.zip(&square, |g, s| COEFFICIENTS[1] * g + COEFFICIENTS[2] * s);
            row.0[i] += COEFFICIENTS[0];
        }
        for row in rows.iter_mut() {
            *row = Row::combined(&row.0, &polynomial);
        }
    }
}
