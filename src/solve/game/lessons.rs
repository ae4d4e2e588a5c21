//! Turning solved positions into samples for the network.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use smallvec::SmallVec;

use super::{Arena, Scratch, State};
use crate::search::proof::{Engine, Game, PASS, Proof, Step};
use crate::search::{Budget, Meter};
use crate::shape::network::{Input, Sample};

/// The moves tried in search of a smaller proof than the one found.
const RIVALS: usize = 3;
const RIVAL_CHANCE: f32 = 0.005;
/// Each empty point of a zone is a move that the loser must try higher up.
const COST_OF_A_ZONE_POINT: f32 = 0.1;

/// A position that the search solved, and the nodes that it took.
#[derive(Clone, Copy)]
pub struct Solved<const N: usize>(pub State<N>, pub Proof<N>, pub u64);

impl<const N: usize> Arena<'_, N> {
    /// Up to `count` samples, the costlier positions for choice, using `nodes` to improve on their moves.
    pub fn lessons(
        &self,
        engine: &mut Engine,
        scratch: &mut Scratch<N>,
        count: usize,
        nodes: u64,
        rng: &mut StdRng,
    ) -> Vec<Sample> {
        let solved = scratch.solved.take().unwrap_or_default();
        let Ok(chosen) =
            solved.choose_multiple_weighted(rng, count, |solved| (solved.2 as f64).powf(0.75))
        else {
            return Vec::new();
        };
        let mut meter = Meter::start(Budget::nodes(nodes));
        let mut lesson = |&Solved(state, proof, work): &Solved<N>| {
            let mut wins: SmallVec<[(Step, f32); 4]> = proof
                .step
                .map(|step| (step, self.merit(&state, &proof)))
                .into_iter()
                .collect();
            if proof.mover_wins && 8 * work < nodes {
                let policy = self.policy(&state, &mut scratch.notebook);
                let rivals = policy
                    .into_iter()
                    .filter(|&(step, chance)| Some(step) != proof.step && chance > RIVAL_CHANCE);
                for (step, _) in rivals.take(RIVALS) {
                    let after = engine.prove(
                        self,
                        std::slice::from_mut(scratch),
                        &self.play(&state, step),
                        &mut meter,
                        work + 6,
                    );
                    let win = after
                        .ok()
                        .filter(|after| !after.mover_wins)
                        .map(|after| self.win(&state, step, &after));
                    wins.extend(win.map(|win| (step, self.merit(&state, &win))));
                }
            }
            self.sample(&state, &proof, &wins)
        };
        chosen.map(&mut lesson).collect()
    }

    /// The logarithm of how much a winning move is to be preferred.
    fn merit(&self, state: &State<N>, proof: &Proof<N>) -> f32 {
        -2.0 * (proof.size.ln()
            + COST_OF_A_ZONE_POINT * (proof.zone & self.empty(state)).len() as f32)
    }

    fn sample(&self, state: &State<N>, proof: &Proof<N>, wins: &[(Step, f32)]) -> Sample {
        let mut input = Input::default();
        let candidates = self.describe(state, self.moves(state), &mut input);
        let place = |step: Step| match step {
            PASS => Some(candidates.len()),
            _ => candidates
                .iter()
                .position(|index| index == usize::from(step)),
        };
        let top = wins
            .iter()
            .map(|&(_, merit)| merit)
            .fold(f32::MIN, f32::max);
        let mut best: SmallVec<[(u8, f32); 4]> = wins
            .iter()
            .filter_map(|&(step, merit)| Some((place(step)? as u8, (merit - top).exp())))
            .collect();
        let total: f32 = best.iter().map(|(_, share)| share).sum();
        best.iter_mut()
            .for_each(|(_, share)| *share /= total.max(f32::MIN_POSITIVE));
        Sample {
            input,
            mover_wins: proof.mover_wins,
            best,
            log_work: proof.size.ln(),
        }
    }
}
