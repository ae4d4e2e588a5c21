//! Fitting a [`Net`](crate::net::facts::Net) to choices.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::losses::Losses;
use super::optimiser::{Optimiser, random_rows};
use super::tape::{Tape, Term};
use crate::net::facts::{HIDDEN, ROWS, STEP, Stated, UNIT, VERSION};
use crate::net::{Row, WIDTH};

const BATCH: usize = 128;
const RATE: f32 = 0.01;
const LEAST_STEPS: usize = 200;
/// The rows that make up the hidden layer. The output layer's come first, and then each input's.
const PARTS: usize = HIDDEN / WIDTH;

/// A choice of one option or none. A yes-or-no question has one option.
pub struct Example {
    pub shared: Stated,
    pub options: Vec<Stated>,
    /// The chance that each option is right. What is left of 1 is the chance that none is.
    pub chances: Vec<f32>,
}

/// A fitted net's file, and how it does on examples that it was not fitted to.
pub struct Fitted {
    pub bytes: Vec<u8>,
    pub examples: usize,
    pub held_out: Losses,
}

/// Notes the error on `example`, and gives its slope by each output.
fn assess(
    tape: &mut Tape,
    example: &Example,
    losses: &mut Losses,
) -> impl Iterator<Item = f32> + use<> {
    fn rows(facts: &Stated, part: usize) -> impl Iterator<Item = Term> {
        (facts.inputs.iter()).map(move |&it| Term::Weights((1 + usize::from(it)) * PARTS + part))
    }
    let shared: [_; PARTS] = std::array::from_fn(|part| tape.sum(rows(&example.shared, part)));
    let mut logits = vec![0.0; example.options.len() + 1];
    for (option, logit) in example.options.iter().zip(&mut logits) {
        for (part, shared) in shared.into_iter().enumerate() {
            let hidden = tape.rectified(rows(option, part).chain([Term::Share(shared, 1.0)]));
            *logit += tape.output(hidden, part);
        }
    }
    let none = 1.0 - example.chances.iter().sum::<f32>();
    losses.judge_choice(&mut logits, |it| *example.chances.get(it).unwrap_or(&none));
    logits.into_iter().flat_map(|slope| [slope; PARTS])
}

/// Goes through the examples about so many times. The same ones always give the same net.
pub fn fit(examples: &[Example], held_out: &[Example], passes: usize) -> Fitted {
    let (mut random, mut losses) = (StdRng::seed_from_u64(1), Losses::default());
    let all_facts = examples.iter().flat_map(|it| &it.options).map(|it| it.free);
    let used = (1 + all_facts.max().unwrap_or(0)) * PARTS;
    let reach = |row| if row < PARTS { 0.5 } else { 0.05 };
    let mut weights = random_rows((1 + ROWS) * PARTS, reach, &mut random);
    let steps = (passes * examples.len() / BATCH).max(LEAST_STEPS);
    let mut optimiser = Optimiser::new(&weights[..used], 0, RATE, steps);
    for _ in 0..steps {
        let mut tape = Tape::new(&weights);
        for example in (0..BATCH).filter_map(|_| examples.choose(&mut random)) {
            let slopes = assess(&mut tape, example, &mut losses);
            tape.rewind(slopes, &mut optimiser.gradient);
        }
        optimiser.step(&mut weights);
    }
    let mut losses = Losses::default();
    for example in held_out {
        let _ = assess(&mut Tape::new(&weights), example, &mut losses);
    }
    let byte = |weight: f32| (weight * UNIT / f32::from(STEP)).round() as i8 as u8;
    let body = weights[..used].iter().flat_map(|row: &Row| row.0).map(byte);
    Fitted {
        bytes: [VERSION].into_iter().chain(body).collect(),
        examples: examples.len(),
        held_out: losses,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::facts::{Facts, Net};

    #[test]
    fn a_stored_net_knows_what_no_sum_of_weights_could() {
        let pairs = [(0, 0), (0, 1), (1, 0), (1, 1)];
        fn state<F: Facts>(mut facts: F, (a, b): (usize, usize)) -> F {
            facts.state(a, 2);
            facts.state(b, 2);
            facts
        }
        let example = |&pair: &(usize, usize)| Example {
            shared: Stated::default(),
            options: vec![state(Stated::default(), pair)],
            chances: vec![f32::from(pair.0 != pair.1)],
        };
        let examples: Vec<Example> = pairs.iter().cycle().take(400).map(example).collect();
        let net = Net::from_bytes(&fit(&examples, &[], 5).bytes);
        for pair in pairs {
            let wanted = f32::from(pair.0 != pair.1);
            assert!((state(net.sum(), pair).chance() - wanted).abs() < 0.1);
        }
    }
}
