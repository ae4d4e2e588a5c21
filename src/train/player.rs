//! Fitting the player's weights to the owner of each point, the lead, and the move played.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::backward::Backward;
use super::games::{Sample, any_symmetry};
use super::losses::Losses;
use super::optimiser::{FILTER_STEP, Optimiser, random_rows};
use crate::board::{Move, Size};
use crate::judge::features::Facing;
use crate::judge::{Map, Outlook};
use crate::net::WIDTH;
use crate::net::convolution::{FILTER_ROWS, Grid};
use crate::net::residual::{Activations, BIASES, FIRST_TERM, LAYERS, Weights, has_short_cut};
use crate::player::modules;

const BATCH: usize = 128;
/// The weights of the losses on the owners of empty points and of stones, and on the lead, against
/// the loss on the move.
const OWNER_WEIGHT: f32 = 2.0;
const STONE_WEIGHT: f32 = 6.0;
const LEAD_WEIGHT: f32 = 0.05;
/// An error in the lead beyond this many points pulls no harder.
const LARGE_ERROR: f32 = 8.0;

pub fn random_weights(random: &mut impl Rng) -> Weights {
    let is_quiet = |row| row >= BIASES || has_short_cut(row / FILTER_ROWS);
    let reach = |row| if is_quiet(row) { 0.03 } else { 0.14 };
    let mut weights = Weights::zeros();
    weights.0[..FIRST_TERM].copy_from_slice(&random_rows(FIRST_TERM, reach, random));
    weights
}

/// The errors of `weights` on `samples`, each turned at random. Their gradient goes to `backward`.
pub fn assess<'a>(
    weights: &Weights,
    samples: impl IntoIterator<Item = &'a Sample>,
    random: &mut impl Rng,
    losses: &mut Losses,
    mut backward: Option<Backward>,
) {
    let mut pass = Activations::new(Grid(Size::FULL));
    for sample in samples {
        let (size, symmetry, points) = (
            sample.board.size(),
            any_symmetry(random),
            sample.board.points(),
        );
        let outlook = Outlook::traced(weights, &sample.board, sample.to_play, symmetry, &mut pass);
        let errors = || {
            (points.iter().zip(sample.owners()))
                .map(|(point, label)| (point, outlook.owner.at(point) - label))
        };
        let (area, lead_error) = (points.len() as f32, errors().map(|it| it.1).sum::<f32>());
        losses.add(
            "owner error",
            errors().map(|it| it.1 * it.1).sum::<f32>() / area,
        );
        losses.add("lead error", lead_error.abs());

        let proposals = modules::propose(&outlook);
        let (moves, mut slopes): (Vec<_>, Vec<_>) =
            proposals.scores(&outlook, weights).into_iter().unzip();
        // The survey has no move modules, so the network must also do without them.
        let uses_terms = backward.is_none() || random.random_bool(0.5);
        if !uses_terms {
            slopes = moves
                .iter()
                .map(|&played| outlook.look_of(played))
                .collect();
        }
        let chance = |played: &Move| {
            sample
                .moves
                .iter()
                .find(|it| it.0 == *played)
                .map_or(0.0, |it| it.1)
        };
        let chances = Vec::from_iter(moves.iter().map(chance));
        let total: f32 = chances.iter().sum();
        if total > 0.5 {
            losses.judge_choice(&mut slopes, |option| chances[option] / total);
        } else {
            slopes.clear();
        }
        let Some(backward) = &mut backward else {
            continue;
        };
        let (mut shape_slopes, mut pass_slope) = (Map::new(points, |_| 0.0), 0.0);
        for (played, slope) in moves.into_iter().zip(slopes) {
            match played {
                Move::Play(point) => shape_slopes.set_at(point, slope),
                Move::Pass => pass_slope = slope / area,
            }
            if uses_terms {
                proposals.merit(played).for_each_term(|term, strength| {
                    backward.gradient[FIRST_TERM + term / WIDTH].0[term % WIDTH] +=
                        slope * strength;
                });
            }
        }
        let lead_slope = LEAD_WEIGHT * lead_error.clamp(-LARGE_ERROR, LARGE_ERROR);
        let slopes = errors().map(|(point, error)| {
            let weight = if sample.board.at(point).is_some() {
                STONE_WEIGHT
            } else {
                OWNER_WEIGHT
            };
            let slope = weight * error + lead_slope * (1.0 - outlook.owner.at(point).powi(2));
            let by_head = [
                slope / 2.0 / area.sqrt(),
                shape_slopes.at(point),
                pass_slope,
            ];
            (Facing { size, symmetry }.cell(point), by_head)
        });
        backward.add(&pass, slopes);
    }
}

/// Improves `weights` by so many batches, and reports the errors ten times on the way.
/// `rate` is the first step of the filters.
pub fn fit(
    weights: &mut Weights,
    samples: &[Sample],
    (rate, steps): (f32, usize),
    random: &mut impl Rng,
    mut report: impl FnMut(usize, Losses),
) {
    let mut optimiser = Optimiser::new(&weights.0, LAYERS, rate / FILTER_STEP, steps);
    let mut losses = Losses::default();
    for step in 1..=steps {
        let mut batch: Vec<_> = samples.choose_multiple(random, BATCH).collect();
        // The buffers are made anew for each change of size.
        batch.sort_by_key(|sample| sample.board.size().width());
        let backward = Backward::new(weights, &mut optimiser.gradient);
        assess(weights, batch, random, &mut losses, Some(backward));
        optimiser.step(&mut weights.0);
        if step.is_multiple_of(steps.div_ceil(10)) {
            report(step, std::mem::take(&mut losses));
        }
    }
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
        let (mut weights, mut before, mut after) =
            (random_weights(random), Losses::default(), Losses::default());
        assess(&weights, &samples, random, &mut before, None);
        fit(&mut weights, &samples, (0.05, 30), random, |_, _| {});
        assess(&weights, &samples, random, &mut after, None);
        let change = |name| after.mean(name) / before.mean(name);
        assert!(
            change("owner error") < 0.5 && change("choice loss") < 1.0,
            "{after}"
        );
    }
}
