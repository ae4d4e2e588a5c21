//! Turning solved positions into samples for the network.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::policy_value::Sample;
use crate::net::policy_value::Input;
use crate::prove::{Fight, Rules, State, estimates, features};
use crate::search::proof::{Engine, Game, PASS, Proof, Step};
use crate::search::{Budget, Meter};

/// The moves tried in search of a smaller proof than the one found.
const RIVALS: usize = 3;
const RIVAL_CHANCE: f32 = 0.005;
/// Each empty point of a zone is a move that the loser must try higher up.
const COST_OF_A_ZONE_POINT: f64 = 0.1;

/// Up to `count` samples, the costlier positions for choice, using `nodes` to improve on their moves.
pub fn samples<const N: usize>(
    fight: &mut Fight<N>,
    engine: &mut Engine,
    count: usize,
    nodes: u64,
    rng: &mut StdRng,
) -> Vec<Sample> {
    let (rules, scratches) = (&fight.rules, &mut fight.scratches);
    let solved = scratches[0].solved.take().unwrap_or_default();
    let chosen = solved.choose_multiple_weighted(rng, count, |it| (it.2 as f64).powf(0.75));
    let (mut meter, mut samples) = (Meter::start(Budget::nodes(nodes)), Vec::new());
    for &(state, proof, work) in chosen.into_iter().flatten() {
        let mut wins = Vec::from_iter(proof.step.map(|step| (step, proof)));
        if proof.mover_wins && 8 * work < nodes {
            let policy =
                estimates::policy(rules, &state, &mut scratches[0].net_scratch).into_iter();
            let rivals =
                policy.filter(|&(step, chance)| Some(step) != proof.step && chance > RIVAL_CHANCE);
            for (step, _) in rivals.take(RIVALS) {
                let after = engine.prove(
                    rules,
                    scratches,
                    &rules.play(&state, step),
                    &mut meter,
                    work + 6,
                );
                let loss = after.ok().filter(|after| !after.mover_wins);
                wins.extend(loss.map(|loss| (step, rules.win(&state, step, &loss))));
            }
        }
        samples.push(sample(rules, &state, &proof, &wins));
    }
    scratches[0].solved = Some(Vec::new());
    samples
}

/// The smaller a winning move's proof and zone, the more it is preferred.
fn sample<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    proof: &Proof<N>,
    wins: &[(Step, Proof<N>)],
) -> Sample {
    let mut input = Input::default();
    let candidates = features::describe(rules, state, rules.moves(state), &mut input);
    let steps = Vec::from_iter(candidates.iter().map(|index| index as Step).chain([PASS]));
    let merit = |(step, win): &(Step, Proof<N>)| {
        let zone = COST_OF_A_ZONE_POINT * (win.zone & rules.empty(state)).len() as f64;
        let place = steps.iter().position(|other| other == step)?;
        Some((place, (f64::from(win.size) * zone.exp()).powi(-2)))
    };
    let total: f64 = wins.iter().filter_map(merit).map(|it| it.1).sum();
    let shares = wins
        .iter()
        .filter_map(merit)
        .map(|(place, merit)| (place, (merit / total) as f32));
    Sample {
        input,
        mover_wins: proof.mover_wins,
        best: shares.collect(),
        log_work: proof.size.ln(),
    }
}
