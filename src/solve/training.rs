//! Teaching the network from the solver's own proofs.

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

use super::prover::Equipment;
use super::trust::Finding;
use super::{Solver, Study};
use crate::board::Move;
use crate::problem::Problem;
use crate::search::Budget;
use crate::shape::network::{Guide, Learner, Losses, Network, Sample};

const BATCH: usize = 512;
const TABLE_BYTES: usize = 256 << 20;
/// The samples of one problem in this many are first used to measure the fit.
const VALIDATION_STRIDE: usize = 16;

pub struct Schedule {
    pub rounds: usize,
    /// The problems searched in a round.
    pub problems: usize,
    pub nodes: u64,
    pub samples_a_problem: usize,
    /// The newest samples that are learned from.
    pub window: usize,
    /// The samples shown to the network in a round.
    pub lessons: usize,
    pub rate: f32,
    pub seed: u64,
}

pub struct Trainer {
    learner: Learner,
    /// Blank until the first lesson.
    guide: Guide,
    solver: Solver,
    rng: StdRng,
    samples: Vec<Sample>,
    schedule: Schedule,
}

impl Trainer {
    pub fn new(start: Option<Network>, schedule: Schedule) -> Trainer {
        let mut rng = StdRng::seed_from_u64(schedule.seed);
        let learner = Learner::new(start.clone().unwrap_or_else(|| Network::random(&mut rng)));
        Trainer {
            learner,
            guide: Guide::of(&start.unwrap_or_else(Network::blank)),
            solver: Solver::new(TABLE_BYTES),
            rng,
            samples: Vec::new(),
            schedule,
        }
    }

    /// Trains on `problems`, handing each round's network and report to `keep`.
    pub fn run<E>(
        &mut self,
        problems: &[Problem],
        mut keep: impl FnMut(&Network, String) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut order: Vec<&Problem> = problems.iter().collect();
        order.shuffle(&mut self.rng);
        let mut queue = order.into_iter().cycle();
        for round in 1..=self.schedule.rounds {
            let (mut proven, mut unseen) = (0, Vec::new());
            for (index, problem) in queue.by_ref().take(self.schedule.problems).enumerate() {
                let (is_proven, samples) = self.search(problem);
                proven += usize::from(is_proven);
                if (index + 1) % VALIDATION_STRIDE == 0 {
                    &mut unseen
                } else {
                    &mut self.samples
                }
                .extend(samples);
            }
            self.samples
                .drain(..self.samples.len().saturating_sub(self.schedule.window));

            let fit = self.teach();
            let mut check = Losses::default();
            unseen
                .iter()
                .for_each(|sample| _ = self.learner.assess(sample, &mut check));
            self.samples.append(&mut unseen);
            self.guide = Guide::of(&self.learner.network);
            let (tried, count) = (self.schedule.problems, self.samples.len());
            keep(
                &self.learner.network,
                format!(
                    "round {round}: {proven} of {tried} proven, {count} samples\n  fit:    {fit}\n  unseen: {check}"
                ),
            )?;
        }
        Ok(())
    }

    /// Solves a problem, or half of the time its position after a few plausible moves.
    fn search(&mut self, problem: &Problem) -> (bool, Vec<Sample>) {
        let equipment = Equipment {
            guide: &self.guide,
            orientation: self.rng.random_range(0..2),
            gathers_samples: true,
        };
        let budget = Budget::nodes(self.schedule.nodes);
        let Ok(mut study) = Study::open(&mut self.solver, problem, budget, equipment) else {
            return (false, Vec::new());
        };
        let mut opening = Vec::new();
        if self.rng.random_bool(0.5) {
            opening.extend(self.rng.random_bool(0.2).then_some(Move::Pass));
            for _ in 0..self.rng.random_range(1..=3) {
                let moves = study.natural_moves(&opening);
                let chosen = moves.choose_weighted(&mut self.rng, |(_, chance)| chance.sqrt());
                opening.push(chosen.map_or(Move::Pass, |&(played, _)| played));
            }
        }
        let is_proven = matches!(
            study.find(&opening),
            Finding::Proven(_) | Finding::Pointless(_)
        );
        let spent = study.tools.meter.nodes;
        let count = (self.schedule.samples_a_problem).min(spent as usize / 10 + 20);
        let samples =
            (study.siege.prover).lessons(study.tools.engine, count, spent + 500, &mut self.rng);
        (is_proven, samples)
    }

    fn teach(&mut self) -> Losses {
        let (steps, mut losses) = (self.schedule.lessons / BATCH, Losses::default());
        for step in 0..steps {
            let batch: Vec<&Sample> = (0..BATCH)
                .filter_map(|_| self.samples.choose(&mut self.rng))
                .collect();
            let left = 1.0 - step as f32 / steps as f32;
            self.learner.learn(
                &batch,
                self.schedule.rate * left.min(0.5) * 2.0,
                &mut losses,
            );
        }
        losses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::tests::starter::starter_problems;

    #[test]
    fn a_short_training_beats_no_knowledge() {
        let problems = &starter_problems()[..12];
        let schedule = Schedule {
            rounds: 1,
            problems: 12,
            nodes: 3000,
            samples_a_problem: 300,
            window: 1000,
            lessons: 60 * BATCH,
            rate: 0.01,
            seed: 1,
        };
        let mut trainer = Trainer::new(None, schedule);
        trainer.run(problems, |_, _| Ok::<(), ()>(())).unwrap();
        let error = |network: Network| {
            let (mut learner, mut losses) = (Learner::new(network), Losses::default());
            trainer
                .samples
                .iter()
                .for_each(|sample| _ = learner.assess(sample, &mut losses));
            losses.of_winner()
        };
        let stored = Network::from_bytes(&trainer.learner.network.to_bytes()).unwrap();
        assert!(error(stored) < 0.8 * error(Network::blank()));
    }
}
