//! Fitting the network to solved positions, by Adam.

use rand::Rng;
use smallvec::SmallVec;

use super::backward::BackwardPass;
use super::{Activations, Input, MOST_CANDIDATES, Network, Row, WIDTH, block, head};

const VALUE_WEIGHT: f32 = 1.0;
const WORK_WEIGHT: f32 = 0.15;

/// A solved position.
#[derive(Clone)]
pub struct Sample {
    pub input: Input,
    pub mover_wins: bool,
    /// The winning candidates with their shares; one past the last is the pass.
    pub best: SmallVec<[(u8, f32); 4]>,
    pub log_work: f32,
}

/// Sums of errors over samples.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    samples: f64,
    moves: f64,
    policy: f64,
    first_choice: f64,
    value: f64,
    work: f64,
}

impl Losses {
    /// The mean cross-entropy of the guess at who wins.
    pub fn of_winner(&self) -> f64 {
        self.value / self.samples
    }
}

impl std::fmt::Display for Losses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "move loss {:.3}, first choice {:.1} %, winner loss {:.3}, work error {:.2}",
            self.policy / self.moves,
            100.0 * self.first_choice / self.moves,
            self.of_winner(),
            (self.work / self.samples).sqrt()
        )
    }
}

pub struct Learner {
    pub network: Network,
    /// The square matrices of `network`, transposed.
    transposed: Network,
    gradient: Network,
    momentum: Network,
    variance: Network,
    steps: i32,
    activations: Box<Activations>,
}

impl Network {
    pub fn random(rng: &mut impl Rng) -> Network {
        let mut network = Network::blank();
        for (index, row) in network
            .sides
            .iter_mut()
            .flat_map(|side| side.iter_mut().enumerate())
        {
            let spread = if index < block::TOTAL_TO_OVERVIEW {
                0.1
            } else {
                0.2
            };
            row.0.fill_with(|| rng.random_range(-spread..spread));
        }
        network
    }
}

impl Learner {
    pub fn new(network: Network) -> Learner {
        let blank = Network::blank;
        Learner {
            network,
            transposed: blank(),
            gradient: blank(),
            momentum: blank(),
            variance: blank(),
            steps: 0,
            activations: Activations::new(),
        }
    }

    /// Adds the errors on `sample` to `losses`, and returns their slopes by each logit and head.
    pub fn assess(
        &mut self,
        sample: &Sample,
        losses: &mut Losses,
    ) -> ([f32; MOST_CANDIDATES + 1], [f32; 4]) {
        self.network.evaluate(&sample.input, &mut self.activations);
        let (out, count) = (&self.activations, sample.input.candidates.len());
        let (mut policy, mut heads) = ([0.0; MOST_CANDIDATES + 1], [0.0; 4]);
        if !sample.best.is_empty() {
            policy[..count].copy_from_slice(&out.policy[..count]);
            policy[count] = out.heads[head::PASS];
            let top = policy[..=count].iter().copied().fold(f32::MIN, f32::max);
            losses.first_choice += f64::from(
                sample
                    .best
                    .iter()
                    .any(|&(best, _)| policy[usize::from(best)] == top),
            );
            policy[..=count]
                .iter_mut()
                .for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
            let total: f32 = policy[..=count].iter().sum();
            policy[..=count]
                .iter_mut()
                .for_each(|share| *share /= total);
            losses.moves += 1.0;
            for &(best, share) in &sample.best {
                losses.policy -= f64::from(share * policy[usize::from(best)].ln());
                policy[usize::from(best)] -= share;
            }
            heads[head::PASS] = policy[count];
        }
        let miss = 1.0 / (1.0 + (-out.heads[head::WIN]).exp()) - f32::from(sample.mover_wins);
        heads[head::WIN] = VALUE_WEIGHT * miss;
        let work_head = if sample.mover_wins {
            head::WIN_WORK
        } else {
            head::LOSS_WORK
        };
        let work_miss = out.heads[work_head] - sample.log_work;
        heads[work_head] = WORK_WEIGHT * work_miss;
        losses.samples += 1.0;
        losses.value -= f64::from((1.0 - miss.abs()).max(1e-6).ln());
        losses.work += f64::from(work_miss * work_miss);
        (policy, heads)
    }

    /// Takes one step of Adam on a batch.
    pub fn learn(&mut self, batch: &[&Sample], rate: f32, losses: &mut Losses) {
        for (from, to) in self
            .network
            .sides
            .iter()
            .zip(self.transposed.sides.iter_mut())
        {
            for start in (block::TOTAL_TO_OVERVIEW..block::SECOND_BIAS).step_by(WIDTH) {
                for i in 0..WIDTH {
                    to[start + i].0 = std::array::from_fn(|j| from[start + j].0[i]);
                }
            }
        }
        for sample in batch {
            let (policy, heads) = self.assess(sample, losses);
            let side = sample.input.side;
            pulp::Arch::new().dispatch(BackwardPass {
                weights: &self.network.sides[side],
                transposed: &self.transposed.sides[side],
                gradient: &mut self.gradient.sides[side],
                input: &sample.input,
                layers: &self.activations,
                policy: &policy,
                heads,
            });
        }
        self.steps += 1;
        let rate =
            rate * (1.0 - 0.995f32.powi(self.steps)).sqrt() / (1.0 - 0.9f32.powi(self.steps));
        for side in 0..2 {
            for index in 0..block::END {
                let slope = std::mem::replace(&mut self.gradient.sides[side][index], Row::ZERO);
                let (momentum, variance) = (
                    &mut self.momentum.sides[side][index],
                    &mut self.variance.sides[side][index],
                );
                // The tiny terms keep unused rows out of the slow subnormal range.
                momentum.combine(&slope, |m, g| 0.9 * m + 0.1 * g + 1e-20);
                variance.combine(&slope, |v, g| 0.995 * v + 0.005 * g * g + 1e-20);
                let mut change = *momentum;
                change.combine(variance, |m, v| m / (v.sqrt() + 1e-3));
                self.network.sides[side][index].combine(&change, |w, c| w - rate * (c + 0.01 * w));
            }
        }
    }
}
