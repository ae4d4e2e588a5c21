//! Gradient descent on the owner of each point, the lead, and the move played.

use std::fmt;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::samples::{Sample, any_symmetry};
use crate::board::{Move, Size, Symmetry};
use crate::player::Weights;
use crate::player::features::Facing;
use crate::player::modules::Proposals;
use crate::player::network::{Activations, Backward, Grid, Optimiser};
use crate::player::outlook::{Map, Outlook};

const BATCH: usize = 128;
const WARM_UP_STEPS: f32 = 50.0;
/// The weights of the two losses on ownership, against the loss on the move.
const OWNER_WEIGHT: f32 = 1.2;
const LEAD_WEIGHT: f32 = 0.1;
/// An error in the lead beyond this many points pulls no harder.
const LARGE_ERROR: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub steps: usize,
    /// The first learning rate, which falls evenly to nothing.
    pub rate: f32,
}

/// Sums of errors over some samples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    samples: f32,
    pub owner: f32,
    lead: f32,
    pub surprise: f32,
    first_choices: f32,
    among_eight: f32,
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mean = |sum: f32| sum / self.samples.max(1.0);
        write!(
            f,
            "owner error {:.4}, lead error {:.2}, move loss {:.3}, move first {:.1} %, among eight {:.1} %",
            mean(self.owner),
            mean(self.lead),
            mean(self.surprise),
            100.0 * mean(self.first_choices),
            100.0 * mean(self.among_eight)
        )
    }
}

/// The weights' view of one sample.
struct Trial {
    outlook: Outlook,
    proposals: Proposals,
    /// Each move's chance less its label.
    move_errors: Vec<(Move, f32)>,
    lead_error: f32,
}

impl Trial {
    fn new(
        weights: &Weights,
        sample: &Sample,
        symmetry: Symmetry,
        pass: &mut Activations,
        losses: &mut Losses,
    ) -> Trial {
        let outlook = Outlook::traced(weights, &sample.board, sample.to_play, symmetry, pass);
        let points = sample.board.points();
        let lead_error = outlook.lead() - sample.owners().sum::<f32>();
        let errors = points
            .iter()
            .zip(sample.owners())
            .map(|(p, label)| outlook.owner.at(p) - label);
        losses.samples += 1.0;
        losses.owner += errors.map(|error| error * error).sum::<f32>() / points.len() as f32;
        losses.lead += lead_error.abs();

        let proposals = Proposals::new(&outlook);
        let mut moves = proposals.scores(&outlook, weights);
        if let Some(&(_, label)) = moves.iter().find(|scored| scored.0 == sample.played) {
            let rank = moves.iter().filter(|scored| scored.1 > label).count();
            let top = moves.iter().map(|scored| scored.1).fold(label, f32::max);
            moves
                .iter_mut()
                .for_each(|(_, score)| *score = (*score - top).exp());
            let total: f32 = moves.iter().map(|scored| scored.1).sum();
            for (played, odds) in &mut moves {
                *odds = *odds / total - f32::from(*played == sample.played);
            }
            losses.surprise += total.ln() + top - label;
            losses.first_choices += f32::from(rank == 0);
            losses.among_eight += f32::from(rank < 8);
        } else {
            moves.clear();
        }
        Trial {
            outlook,
            proposals,
            move_errors: moves,
            lead_error,
        }
    }

    fn learn(&self, sample: &Sample, facing: Facing, pass: &Activations, backward: &mut Backward) {
        let points = sample.board.points();
        let area = points.len() as f32;
        let (mut shape_slopes, mut pass_slope) = (Map::new(points, |_| 0.0), 0.0);
        for &(played, error) in &self.move_errors {
            match played {
                Move::Play(point) => shape_slopes.set_at(point, error),
                Move::Pass => pass_slope = error / area,
            }
            let add = |term, strength| *backward.gradient.term_mut(term) += error * strength;
            self.proposals.merit(played).for_each_term(add);
        }
        let lead_slope = LEAD_WEIGHT * self.lead_error.clamp(-LARGE_ERROR, LARGE_ERROR);
        let slopes = points.iter().zip(sample.owners()).map(|(point, label)| {
            let owner = self.outlook.owner.at(point);
            let slope = OWNER_WEIGHT * (owner - label) + lead_slope * (1.0 - owner * owner);
            let owner_slope = slope / 2.0 / area.sqrt();
            (
                facing.cell(point),
                [owner_slope, shape_slopes.at(point), pass_slope],
            )
        });
        backward.add(pass, slopes);
    }
}

/// The errors of `weights` on `samples`.
pub fn measure(weights: &Weights, samples: &[Sample], random: &mut impl Rng) -> Losses {
    let (mut losses, mut pass) = (Losses::default(), Activations::new(Grid(Size::FULL)));
    for sample in samples {
        Trial::new(
            weights,
            sample,
            any_symmetry(random),
            &mut pass,
            &mut losses,
        );
    }
    losses
}

/// Improves `weights`, and reports the errors ten times on the way.
pub fn fit(
    weights: &mut Weights,
    samples: &[Sample],
    schedule: Schedule,
    random: &mut impl Rng,
    mut report: impl FnMut(usize, Losses),
) {
    let mut optimiser = Optimiser::new();
    let (mut losses, mut pass) = (Losses::default(), Activations::new(Grid(Size::FULL)));
    for step in 1..=schedule.steps {
        let mut batch: Vec<_> = samples.choose_multiple(random, BATCH).collect();
        // The buffers are made anew for each change of size.
        batch.sort_by_key(|sample| sample.board.size().width());
        let mut backward = Backward::new(weights);
        for sample in batch {
            let (size, symmetry) = (sample.board.size(), any_symmetry(random));
            let trial = Trial::new(weights, sample, symmetry, &mut pass, &mut losses);
            trial.learn(sample, Facing { size, symmetry }, &pass, &mut backward);
        }
        let gradient = backward.gradient;
        let left = 1.0 - (step - 1) as f32 / schedule.steps as f32;
        optimiser.step(
            weights,
            &gradient,
            schedule.rate * left.min(step as f32 / WARM_UP_STEPS),
        );
        if step.is_multiple_of(schedule.steps.div_ceil(10)) {
            report(step, std::mem::take(&mut losses));
        }
    }
}
