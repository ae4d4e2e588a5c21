//! Gradient steps: orthogonalised momentum (Muon) for the filters, and Adam for the rest.

use super::kernel::FILTER_ROWS;
use super::{BIASES, CHANNELS, Lanes, Weights};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.99;
/// Adam's step, as a share of the filters'.
const ADAM_SHARE: f32 = 0.15;
const WEIGHT_DECAY: f32 = 0.02;

pub struct Optimiser {
    momentum: Weights,
    variance: Weights,
}

impl Optimiser {
    pub fn new() -> Optimiser {
        Optimiser {
            momentum: Weights::zeros(),
            variance: Weights::zeros(),
        }
    }

    /// Moves `weights` against `gradient`, whose scale does not matter.
    pub fn step(&mut self, weights: &mut Weights, gradient: &Weights, rate: f32) {
        let blend = |old: f32, new: f32| MOMENTUM * old + (1.0 - MOMENTUM) * new;
        for (momentum, gradient) in self.momentum.0.iter_mut().zip(&gradient.0) {
            *momentum = momentum.zip(gradient, blend);
        }
        for first in (0..BIASES).step_by(FILTER_ROWS) {
            let rows = first..first + FILTER_ROWS;
            let ahead = |row: usize| self.momentum.0[row].zip(&gradient.0[row], blend);
            let direction = orthogonalise(rows.clone().map(ahead).collect());
            for (weight, direction) in weights.0[rows].iter_mut().zip(&direction) {
                *weight = weight.zip(direction, |w, d| w - rate * (d + WEIGHT_DECAY * w));
            }
        }
        for row in BIASES..weights.0.len() {
            let variance = &mut self.variance.0[row];
            *variance = variance.zip(&gradient.0[row], |old, new| {
                VARIANCE_MOMENTUM * old + (1.0 - VARIANCE_MOMENTUM) * new * new
            });
            let step = self.momentum.0[row].zip(variance, |m, v| m / (v.sqrt() + 1e-8));
            weights.0[row].add_scaled(-rate * ADAM_SHARE, &step);
        }
    }
}

/// Brings every singular value of a matrix near 1, by Newton-Schulz iteration.
fn orthogonalise(mut rows: Vec<Lanes>) -> Vec<Lanes> {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let length = rows.iter().map(|row| row.dot(row)).sum::<f32>().sqrt() + 1e-12;
    rows.iter_mut()
        .flat_map(|row| &mut row.0)
        .for_each(|value| *value /= length);
    for _ in 0..4 {
        let gram: [Lanes; CHANNELS] =
            std::array::from_fn(|i| combine(rows.iter().map(|row| row.0[i]), &rows));
        let polynomial: [Lanes; CHANNELS] = std::array::from_fn(|i| {
            let square = combine(gram[i].0, &gram);
            let mut row = gram[i].zip(&square, |g, s| COEFFICIENTS[1] * g + COEFFICIENTS[2] * s);
            row.0[i] += COEFFICIENTS[0];
            row
        });
        for row in &mut rows {
            *row = combine(row.0, &polynomial);
        }
    }
    rows
}

fn combine(factors: impl IntoIterator<Item = f32>, rows: &[Lanes]) -> Lanes {
    let mut sum = Lanes::ZERO;
    for (factor, row) in factors.into_iter().zip(rows) {
        sum.add_scaled(factor, row);
    }
    sum
}
