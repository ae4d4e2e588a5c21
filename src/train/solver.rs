//! Teaching the network from the solver's own proofs.

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

use super::policy_value::{self, BATCH, Sample};
use super::proofs;
use crate::board::Move;
use crate::framing::Subject;
use crate::net::Row;
use crate::net::policy_value::{PolicyValueNet, ROWS};
use crate::problem::Problem;
use crate::prove::{AnyFight, SearchConfig, with_fight};
use crate::search::Budget;
use crate::solve::scores::NET;
use crate::solve::selector::TargetSelector;
use crate::solve::{Tables, turn_after};

const TABLE_BYTES: usize = 256 << 20;
/// The samples of one problem in this many are first used to measure the fit.
const VALIDATION_STRIDE: usize = 16;
const FIRST_TURN: u64 = 4000;
/// A question is drawn by this power of its chance, so that the unlikely ones are met too.
const FLATTENING: f32 = 0.6;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Schedule {
    /// Rounds of searching and then learning
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 8))]
    rounds: usize,
    /// Problems searched in a round
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 1000))]
    problems: usize,
    /// Nodes for each problem
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 100_000))]
    nodes: u64,
    /// The most positions taken from one turn of a problem's search
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 500))]
    samples: usize,
    /// How many of the newest positions are learned from
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 3_000_000))]
    window: usize,
    /// Positions shown to the network in a round
    #[cfg_attr(
        feature = "cli",
        arg(long = "lessons", value_name = "N", default_value_t = 3_000_000)
    )]
    shown: usize,
    /// The learning rate
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 0.004))]
    rate: f32,
    /// Search only questions of connection, which have networks of their own
    #[cfg_attr(feature = "cli", arg(long))]
    links: bool,
    /// The same seed and files give the same weights
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 1))]
    seed: u64,
}

pub struct Trainer {
    weights: Vec<Row>,
    /// From nothing, it finds all moves alike in the first round.
    net: PolicyValueNet,
    tables: Tables,
    rng: StdRng,
    samples: Vec<Sample>,
    schedule: Schedule,
}

impl Trainer {
    pub fn new(start: Option<Vec<Row>>, schedule: Schedule) -> Trainer {
        let mut rng = StdRng::seed_from_u64(schedule.seed);
        Trainer {
            net: PolicyValueNet::of(&start.clone().unwrap_or(vec![Row::ZERO; ROWS])),
            weights: start.unwrap_or_else(|| policy_value::random_weights(&mut rng)),
            tables: Tables::new(TABLE_BYTES),
            rng,
            samples: Vec::new(),
            schedule,
        }
    }

    /// Trains on `problems`, and yields each round's weights file and report.
    pub fn rounds(
        &mut self,
        mut problems: Vec<Problem>,
    ) -> impl Iterator<Item = (Vec<u8>, String)> {
        problems.shuffle(&mut self.rng);
        let (mut queue, schedule) = (problems.into_iter().cycle(), self.schedule);
        (1..=schedule.rounds).map(move |round| {
            let (mut proven, mut unseen, tried) = (0, Vec::new(), schedule.problems);
            for (number, problem) in (1..=tried).zip(&mut queue) {
                let (is_proven, samples) = self.search(&problem).unwrap_or_default();
                proven += usize::from(is_proven);
                match number % VALIDATION_STRIDE {
                    0 => unseen.extend(samples),
                    _ => self.samples.extend(samples),
                }
            }
            let (weights, samples) = (&mut self.weights, &mut self.samples);
            samples.drain(..samples.len().saturating_sub(schedule.window));
            let steps = schedule.shown / BATCH;
            let fit = policy_value::fit(weights, samples, schedule.rate, steps, &mut self.rng);
            let check = policy_value::measure(weights, &unseen);
            samples.append(&mut unseen);
            self.net = PolicyValueNet::of(weights);
            let counts = format!("{proven} of {tried} proven, {} samples", samples.len());
            let report = format!("round {round}: {counts}\n  fit:    {fit}\n  unseen: {check}");
            (policy_value::to_bytes(weights), report)
        })
    }

    /// Solves one of a problem's likely questions, half of the time after a few plausible moves.
    fn search(&mut self, problem: &Problem) -> Option<(bool, Vec<Sample>)> {
        let (rng, budget) = (&mut self.rng, Budget::nodes(self.schedule.nodes));
        let mut cx = self.tables.context(budget);
        cx.config = SearchConfig {
            net: &self.net,
            orientation: rng.random_range(0..2),
            lists_solved: true,
            ..cx.config
        };
        let mut selector = TargetSelector::new(&mut cx, problem).ok()?;
        let mut scores = selector.scores().ok()?;
        scores.weigh(&NET);
        let mut chances = Vec::from_iter(scores.chances.into_iter().enumerate());
        if self.schedule.links {
            chances.retain(|it| selector.candidates[it.0].subject == Subject::Link);
            chances.iter_mut().for_each(|it| it.1 = 1.0);
        }
        let chosen = chances.choose_weighted(rng, |it| it.1.powf(FLATTENING));
        let (question, cx) = selector.question(chosen.ok()?.0);
        let proof = &mut question.proof;
        let mut opening = Vec::new();
        if rng.random_bool(0.5) {
            opening.extend(rng.random_bool(0.2).then_some(Move::Pass));
            for _ in 0..rng.random_range(1..=3) {
                let moves = proof.natural_moves(cx, &opening);
                let chosen = moves.choose_weighted(rng, |(_, chance)| chance.sqrt());
                opening.push(chosen.map_or(Move::Pass, |&(played, _)| played));
            }
        }
        // In turns, since a region that widens takes its list of solved positions with it.
        let (mut samples, mut turn) = (Vec::new(), FIRST_TURN);
        loop {
            let start = cx.meter.nodes;
            let status = cx.within(turn, |cx| proof.status(cx, &opening));
            let (prover, engine, meter) = proof.prover(cx);
            let spent = meter.nodes - start;
            let count = self.schedule.samples.min(spent as usize / 10 + 20);
            samples.extend(with_fight!(&mut prover.fight, |fight| {
                proofs::samples(fight, engine, count, spent / 2 + 500, rng)
            }));
            if !status.is_unfinished() || meter.is_spent() {
                return Some((status.is_proven(), samples));
            }
            turn = turn_after(turn);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::policy_value::read_weights;
    use crate::solve::tests::starter::starter_problems;

    #[test]
    fn a_short_training_beats_no_knowledge() {
        let schedule = Schedule {
            rounds: 1,
            problems: 12,
            nodes: 3000,
            samples: 300,
            window: 1000,
            shown: 60 * BATCH,
            rate: 0.01,
            links: false,
            seed: 1,
        };
        let mut trainer = Trainer::new(None, schedule);
        let (file, _) = trainer
            .rounds(starter_problems()[..12].to_vec())
            .last()
            .unwrap();
        let error =
            |weights: &[Row]| policy_value::measure(weights, &trainer.samples).mean("winner loss");
        assert!(error(&read_weights(&file).unwrap()) < 0.8 * error(&vec![Row::ZERO; ROWS]));
    }
}
