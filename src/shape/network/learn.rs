//! Fitting the network to solved positions, by Adam.

use rand::Rng;

use super::forward::{POOLING, first_rows};
use super::{
    Activations, CONTEXT_KINDS, Input, MOST_CANDIDATES, Network, Row, WIDTH, Weights, block, head,
    with_best_instructions,
};

const VALUE_WEIGHT: f32 = 1.0;
const WORK_WEIGHT: f32 = 0.15;

/// A solved position.
#[derive(Clone)]
pub struct Sample {
    pub input: Input,
    pub mover_wins: bool,
    /// The winning candidate; one past the last for the pass.
    pub best: Option<usize>,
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

impl std::fmt::Display for Losses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "move loss {:.3}, first choice {:.1} %, winner loss {:.3}, work error {:.2}",
            self.policy / self.moves,
            100.0 * self.first_choice / self.moves,
            self.value / self.samples,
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
        if let Some(best) = sample.best {
            policy[..count].copy_from_slice(&out.policy[..count]);
            policy[count] = out.heads[head::PASS];
            let top = policy[..=count].iter().copied().fold(f32::MIN, f32::max);
            losses.first_choice += f64::from(policy[best] == top);
            policy[..=count]
                .iter_mut()
                .for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
            let total: f32 = policy[..=count].iter().sum();
            policy[..=count]
                .iter_mut()
                .for_each(|share| *share /= total);
            losses.moves += 1.0;
            losses.policy -= f64::from(policy[best].ln());
            policy[best] -= 1.0;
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
            let mut pass = BackwardPass {
                weights: &self.network.sides[side],
                transposed: &self.transposed.sides[side],
                gradient: &mut self.gradient.sides[side],
            };
            with_best_instructions(
                #[inline(always)]
                || pass.run(&sample.input, &self.activations, &policy, &heads),
            );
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

struct BackwardPass<'a> {
    weights: &'a Weights,
    transposed: &'a Weights,
    gradient: &'a mut Weights,
}

/// Stops the slope where the layer's output was cut off at zero.
#[inline(always)]
fn gate(slope: &mut Row, output: &Row) {
    slope.combine(
        output,
        |slope, output| if output > 0.0 { slope } else { 0.0 },
    );
}

impl BackwardPass<'_> {
    /// Goes back through one matrix, and returns the slope by its input.
    #[inline(always)]
    fn matrix(&mut self, start: usize, input: &Row, slope: &Row) -> Row {
        for i in 0..WIDTH {
            self.gradient[start + i].add_scaled(slope, input.0[i]);
        }
        let mut back = Row::ZERO;
        back.add_product(self.transposed, start, slope);
        back
    }

    #[inline(always)]
    fn run(&mut self, input: &Input, layers: &Activations, policy: &[f32], heads: &[f32; 4]) {
        let mut verdict = Row::ZERO;
        for (i, &slope) in heads.iter().enumerate() {
            self.gradient[block::HEADS + i].add_scaled(&layers.verdict, slope);
            verdict.add_scaled(&self.weights[block::HEADS + i], slope);
        }
        gate(&mut verdict, &layers.verdict);
        self.gradient[block::VERDICT_BIAS].add(&verdict);
        let second_total = self.matrix(block::SECOND_TO_VERDICT, &layers.second_total, &verdict);
        let mut overview = self.matrix(block::OVERVIEW_TO_VERDICT, &layers.overview, &verdict);

        let (mut first, mut shared) = ([Row::ZERO; MOST_CANDIDATES + 1], Row::ZERO);
        for (i, candidate) in input.candidates.iter().enumerate() {
            self.gradient[block::POLICY].add_scaled(&layers.second[i], policy[i]);
            let mut second = Row::ZERO;
            second.add_scaled(&self.weights[block::POLICY], policy[i]);
            second.add_scaled(&second_total, POOLING);
            gate(&mut second, &layers.second[i]);
            shared.add(&second);
            first[i].add(&self.matrix(block::OWN_TO_SECOND, &layers.first[i], &second));
            let near = self.matrix(block::NEAR_TO_SECOND, &layers.near[i], &second);
            for neighbour in candidate.beside {
                first[usize::from(neighbour)].add(&near);
            }
        }
        self.gradient[block::SECOND_BIAS].add(&shared);
        overview.add(&self.matrix(block::OVERVIEW_TO_SECOND, &layers.overview, &shared));
        gate(&mut overview, &layers.overview);
        for kind in input.context {
            self.gradient[block::CONTEXT + usize::from(kind) % CONTEXT_KINDS].add(&overview);
        }
        let total = self.matrix(block::TOTAL_TO_OVERVIEW, &layers.first_total, &overview);
        let peak = self.matrix(block::PEAK_TO_OVERVIEW, &layers.first_peak, &overview);

        for (i, candidate) in input.candidates.iter().enumerate() {
            let mut from_peak = layers.first[i];
            from_peak.combine(
                &layers.first_peak,
                |own, peak| if own == peak { 1.0 } else { 0.0 },
            );
            from_peak.combine(&peak, |is_peak, slope| is_peak * slope);
            let mut slope = first[i];
            slope.add(&from_peak);
            slope.add_scaled(&total, POOLING);
            gate(&mut slope, &layers.first[i]);
            first_rows(input, candidate, |row| self.gradient[row].add(&slope));
        }
    }
}
