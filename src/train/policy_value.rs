//! Fitting the solver's guide to solved positions.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::losses::Losses;
use super::optimiser::{Optimiser, random_rows};
use super::tape::Tape;
use super::tape::Term::{Peak, Product, Share, Weights};
use crate::net::policy_value::{Input, POOLING, QUANTUM, ROWS, block, head};
use crate::net::{Row, logistic};

pub const BATCH: usize = 512;
const WORK_WEIGHT: f32 = 0.15;

/// A solved position.
pub struct Sample {
    pub input: Input,
    pub mover_wins: bool,
    /// The winning candidates with their shares; one past the last is the pass.
    pub best: Vec<(usize, f32)>,
    pub log_work: f32,
}

pub fn random_weights(random: &mut impl Rng) -> Vec<Row> {
    let is_summed = |row| row % block::END < block::TOTAL_TO_OVERVIEW;
    random_rows(ROWS, |row| if is_summed(row) { 0.1 } else { 0.2 }, random)
}

pub fn to_bytes(weights: &[Row]) -> Vec<u8> {
    let stored = |weight: f32| ((weight / QUANTUM).round() as i16).to_le_bytes();
    weights
        .iter()
        .flat_map(|row| row.0)
        .flat_map(stored)
        .collect()
}

/// A logit for each candidate, and then the heads, the first of which is the logit of the pass.
fn evaluate(tape: &mut Tape, input: &Input) -> Vec<f32> {
    let at = |row: usize| input.side * block::END + row;
    let rows = |candidate| input.first_rows(candidate).map(|row| Weights(at(row)));
    let first = Vec::from_iter(input.candidates.iter().map(|it| tape.rectified(rows(it))));
    let total = tape.sum(first.iter().map(|&layer| Share(layer, POOLING)));
    let peak = tape.sum(first.iter().copied().map(Peak));
    let context = (input.context).map(|kind| Weights(at(block::CONTEXT + usize::from(kind))));
    let overview = tape.rectified(context.into_iter().chain([
        Product(total, at(block::TOTAL_TO_OVERVIEW)),
        Product(peak, at(block::PEAK_TO_OVERVIEW)),
    ]));
    let shared = tape.sum([
        Weights(at(block::SECOND_BIAS)),
        Product(overview, at(block::OVERVIEW_TO_SECOND)),
    ]);
    let (mut outputs, mut pooled) = (Vec::new(), Vec::new());
    for (candidate, &own) in input.candidates.iter().zip(&first) {
        let beside = candidate.beside.map(|place| first.get(usize::from(place)));
        let near = tape.sum(beside.into_iter().flatten().map(|&layer| Share(layer, 1.0)));
        let second = tape.rectified([
            Share(shared, 1.0),
            Product(own, at(block::OWN_TO_SECOND)),
            Product(near, at(block::NEAR_TO_SECOND)),
        ]);
        outputs.push(tape.output(second, at(block::POLICY)));
        pooled.push(Share(second, POOLING));
    }
    let total = tape.sum(pooled);
    let verdict = tape.rectified([
        Weights(at(block::VERDICT_BIAS)),
        Product(total, at(block::SECOND_TO_VERDICT)),
        Product(overview, at(block::OVERVIEW_TO_VERDICT)),
    ]);
    outputs.extend((block::HEADS..block::END).map(|row| tape.output(verdict, at(row))));
    outputs
}

/// Notes the errors on `sample`, and gives their slope by each output.
fn assess(tape: &mut Tape, sample: &Sample, losses: &mut Losses) -> Vec<f32> {
    let (mut outputs, count) = (evaluate(tape, &sample.input), sample.input.candidates.len());
    let work = count + [head::LOSS_WORK, head::WIN_WORK][usize::from(sample.mover_wins)];
    let miss = logistic(outputs[count + head::WIN]) - f32::from(sample.mover_wins);
    let work_miss = outputs[work] - sample.log_work;
    losses.add("winner loss", -(1.0 - miss.abs()).max(1e-6).ln());
    losses.add("work error", work_miss.abs());
    let choices = if sample.best.is_empty() { 0 } else { count + 1 };
    outputs[choices..].fill(0.0);
    if choices > 0 {
        let share = |option| {
            sample
                .best
                .iter()
                .find(|it| it.0 == option)
                .map_or(0.0, |it| it.1)
        };
        losses.judge_choice(&mut outputs[..choices], share);
    }
    (outputs[count + head::WIN], outputs[work]) = (miss, WORK_WEIGHT * work_miss);
    outputs
}

pub fn measure(weights: &[Row], samples: &[Sample]) -> Losses {
    let mut losses = Losses::default();
    for sample in samples {
        assess(&mut Tape::new(weights), sample, &mut losses);
    }
    losses
}

/// Improves `weights` by so many batches. A network that has no samples stays as it is.
pub fn fit(
    weights: &mut [Row],
    samples: &[Sample],
    rate: f32,
    steps: usize,
    random: &mut impl Rng,
) -> Losses {
    let (mut optimiser, mut losses) = (Optimiser::new(weights, 0, rate, steps), Losses::default());
    let before = weights.to_vec();
    for _ in 0..steps {
        let mut tape = Tape::new(weights);
        for sample in (0..BATCH).filter_map(|_| samples.choose(random)) {
            let slopes = assess(&mut tape, sample, &mut losses);
            tape.rewind(slopes, &mut optimiser.gradient);
        }
        optimiser.step(weights);
    }
    let networks = weights
        .chunks_mut(block::END)
        .zip(before.chunks(block::END));
    for (side, (now, before)) in networks.enumerate() {
        if samples.iter().all(|it| it.input.side != side) {
            now.copy_from_slice(before);
        }
    }
    losses
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::policy_value::{NetOutput, PolicyValueNet, built_in_weights, random_input};

    #[test]
    fn integers_stay_close_to_the_network_that_was_trained() {
        let (input, mut advice) = (random_input(), NetOutput::new());
        PolicyValueNet::built_in().evaluate(&input, &mut advice);
        let rough = advice.policy[..input.candidates.len()]
            .iter()
            .chain(&advice.heads);
        for (rough, exact) in rough.zip(evaluate(&mut Tape::new(&built_in_weights()), &input)) {
            assert!((rough - exact).abs() < 0.25, "{rough} for {exact}");
        }
    }

    #[test]
    fn the_tape_gives_the_gradient() {
        let (input, weights) = (random_input(), built_in_weights());
        let (mut tape, mut gradient) = (Tape::new(&weights), vec![Row::ZERO; ROWS]);
        evaluate(&mut tape, &input);
        tape.rewind(std::iter::repeat(1.0), &mut gradient);
        let blocks = [
            0..block::TOTAL_TO_OVERVIEW,
            block::TOTAL_TO_OVERVIEW..block::END,
        ];
        let total = |weights: &[Row]| evaluate(&mut Tape::new(weights), &input).iter().sum();
        crate::train::tests::check_gradient(&weights, &gradient, blocks, total);
    }
}
