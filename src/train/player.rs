//! Fitting the player's weights to the owner of each point, the lead, and the move played.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::backward::Backward;
use super::games::{Sample, any_symmetry};
use super::losses::Losses;
use super::optimiser::{FILTER_STEP, Optimiser, random_rows};
use crate::analysis::network::{Evaluation, View};
use crate::board::Move;
use crate::net::WIDTH;
use crate::net::convolution::FILTER_ROWS;
use crate::net::residual::{Activations, Head, Layout, Weights, has_short_cut};
use crate::player::modules;

const BATCH: usize = 128;
/// Small boards share a pass, up to about this many cells, and so share the reading of the filters.
const CELLS_IN_A_PASS: usize = 400;
/// The weights of the losses on the owners of empty points and of stones, and on the lead, against
/// the loss on the move.
const OWNER_WEIGHT: f32 = 1.5;
const STONE_WEIGHT: f32 = 4.0;
const LEAD_WEIGHT: f32 = 0.55;
/// An error in the lead pulls no harder beyond this many points for each line of the board.
const LARGE_ERROR: f32 = 0.25;

pub fn random_weights(layout: Layout, random: &mut impl Rng) -> Weights {
    let reach = |row| {
        let layer = (0..layout.layers()).find(|&layer| layout.filter(layer).contains(&row));
        let loud = layer.filter(|&layer| !has_short_cut(layer));
        loud.map_or(0.025, |layer| 0.14 / (layout.inputs(layer) as f32).sqrt())
    };
    Weights::new(layout, random_rows(layout.rows(), reach, random))
}

/// The errors of `weights` on `samples`, each turned at random. Their gradient goes to `backward`.
pub fn assess<'a>(
    weights: &Weights,
    samples: impl IntoIterator<Item = &'a Sample>,
    random: &mut impl Rng,
    losses: &mut Losses,
    mut backward: Option<&mut Backward>,
) {
    let turned = |sample: &'a Sample| {
        let (board, to_play) = (&sample.board, sample.to_play);
        (
            sample,
            View {
                board,
                to_play,
                symmetry: any_symmetry(random),
            },
        )
    };
    let mut all = Vec::from_iter(samples.into_iter().map(turned));
    let shown = |view: View| {
        (
            view.facing().shown().width(),
            view.facing().shown().height(),
        )
    };
    all.sort_by_key(|it| shown(it.1));
    let alike = all.chunk_by(|a, b| shown(a.1) == shown(b.1));
    let mut pass = Activations::default();
    for together in alike.flat_map(|it| it.chunks(CELLS_IN_A_PASS / it[0].0.board.points().len())) {
        let views = Vec::from_iter(together.iter().map(|it| it.1));
        let outlooks = Evaluation::traced(weights, &views, &mut pass);
        let mut slopes = vec![[0.0; Head::ALL.len()]; pass.grid.cells()];
        let boards = slopes.chunks_exact_mut(pass.grid.area());
        for ((&(sample, view), evaluation), slopes) in together.iter().zip(&outlooks).zip(boards) {
            let mut comparison = Comparison {
                sample,
                view,
                evaluation,
                slopes,
                losses,
            };
            comparison.owners_and_lead();
            // The survey has no move modules, so the network must also do without them.
            let uses_terms = backward.is_none() || random.random_bool(0.5);
            comparison.moves(weights, uses_terms, backward.as_deref_mut());
        }
        if let Some(backward) = &mut backward {
            backward.add(&pass, &slopes);
        }
    }
}

/// What the network says of a position, held against its label.
struct Comparison<'a> {
    sample: &'a Sample,
    view: View<'a>,
    evaluation: &'a Evaluation,
    /// For each cell, the loss's slope by each head.
    slopes: &'a mut [[f32; Head::ALL.len()]],
    losses: &'a mut Losses,
}

impl Comparison<'_> {
    fn owners_and_lead(&mut self) {
        let (board, facing) = (self.view.board, self.view.facing());
        let side = (board.points().len() as f32).sqrt();
        let lead_error = self.evaluation.lead() - self.sample.lead;
        let by_lead = LEAD_WEIGHT / side * (lead_error / (LARGE_ERROR * side)).clamp(-1.0, 1.0);
        let mut squares = 0.0;
        for (point, label) in board.points().iter().zip(self.sample.owners()) {
            let owner = self.evaluation.owner.at(point);
            let weight = board.at(point).map_or(OWNER_WEIGHT, |_| STONE_WEIGHT);
            let slopes = &mut self.slopes[facing.cell(point)];
            slopes[Head::Owner as usize] =
                (weight * (owner - label) / side + by_lead * (1.0 - owner * owner)) / 2.0;
            slopes[Head::Lead as usize] = by_lead * self.view.lead_share();
            squares += (owner - label).powi(2);
        }
        self.losses.add("owner error", squares / (side * side));
        self.losses.add("lead error", lead_error.abs());
    }

    fn moves(&mut self, weights: &Weights, uses_terms: bool, mut backward: Option<&mut Backward>) {
        let proposals = modules::propose(self.evaluation);
        let scored = proposals.scores(self.evaluation, weights).into_iter();
        let score = |(played, score)| {
            if uses_terms {
                score
            } else {
                self.evaluation.policy_of(played)
            }
        };
        let (moves, mut slopes): (Vec<_>, Vec<_>) = scored.map(|it| (it.0, score(it))).unzip();
        let label = |played: &Move| self.sample.moves.iter().find(|it| it.0 == *played);
        let chances = Vec::from_iter(
            moves
                .iter()
                .map(|played| label(played).map_or(0.0, |it| it.1)),
        );
        let total: f32 = chances.iter().sum();
        if total <= 0.5 {
            return;
        }
        self.losses
            .judge_choice(&mut slopes, |option| chances[option] / total);
        let (facing, area) = (self.view.facing(), self.slopes.len() as f32);
        let first_term = weights.layout().first_term();
        for (played, slope) in moves.into_iter().zip(slopes) {
            match played {
                Move::Play(point) => self.slopes[facing.cell(point)][Head::Shape as usize] = slope,
                Move::Pass => {
                    (self.slopes.iter_mut()).for_each(|it| it[Head::Pass as usize] = slope / area)
                }
            }
            if let Some(backward) = backward.as_mut().filter(|_| uses_terms) {
                proposals.merit(played).for_each_term(|term, strength| {
                    backward.gradient[first_term + term / WIDTH].0[term % WIDTH] +=
                        slope * strength;
                });
            }
        }
    }
}

/// Improves `weights` by so many batches, and shows them with their errors ten times on the way.
/// `rate` is the first step of the filters.
pub fn fit<E>(
    mut weights: Weights,
    samples: &[Sample],
    (rate, steps): (f32, usize),
    random: &mut impl Rng,
    mut report: impl FnMut(usize, &Weights, Losses) -> Result<(), E>,
) -> Result<Weights, E> {
    let (layout, mut rows) = (weights.layout(), weights.rows().to_vec());
    let blocks = layout.bias(0).start / FILTER_ROWS;
    let mut optimiser = Optimiser::new(&rows, blocks, rate / FILTER_STEP, steps);
    let mut losses = Losses::default();
    for step in 1..=steps {
        let batch = Vec::from_iter(samples.choose_multiple(random, BATCH));
        let mut backward = Backward::new(&weights, &mut optimiser.gradient);
        assess(&weights, batch, random, &mut losses, Some(&mut backward));
        backward.finish();
        optimiser.step(&mut rows);
        weights = Weights::new(layout, rows.clone());
        if (steps - step).is_multiple_of(steps.div_ceil(10)) {
            report(step, &weights, std::mem::take(&mut losses))?;
        }
    }
    Ok(weights)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::player::tests::{quick, self_play};

    #[test]
    fn fitting_learns_a_game() {
        let random = &mut StdRng::seed_from_u64(0);
        let samples = crate::train::games::samples(&self_play(quick(), 5, 5).record, None, random);
        let weights = random_weights(
            Layout {
                groups: 1,
                blocks: 2,
            },
            random,
        );
        let (mut before, mut after) = (Losses::default(), Losses::default());
        assess(&weights, &samples, random, &mut before, None);
        let weights = fit(weights, &samples, (0.05, 30), random, |_, _, _| {
            Ok::<_, ()>(())
        })
        .unwrap();
        assess(&weights, &samples, random, &mut after, None);
        let change = |name| after.mean(name) / before.mean(name);
        assert!(
            change("owner error") < 0.5 && change("choice loss") < 1.0,
            "{after}"
        );
    }
}
