//! New problems. A first shape is changed a stone at a time until it has one solution, of the rank
//! and the theme that are wanted.

mod draft;
mod shapes;
#[cfg(test)]
mod tests;
mod trial;
mod variety;

use std::ops::RangeInclusive;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};

use crate::board::{Bitboard, Colour, Point, Symmetry};
use crate::problem::{Goal, Outcome, Problem, Rank, Theme};
use crate::search::Budget;
use crate::solve::{Options, Solver};
use draft::Draft;
use trial::{Aim, Fault, Tester, Trial};
pub use variety::Variety;

const USUAL_RANKS: RangeInclusive<Rank> = Rank(-19)..=Rank(0);
/// A variation may be so many ranks from its model.
const RANKS_FROM_A_MODEL: i32 = 4;
const NODES_FOR_A_MODEL: u64 = 1_000_000;
/// Below the first of these ranks every problem is about one string, and above the second none.
const TACTICS: std::ops::Range<f32> = -21.0..-12.0;
/// An attempt may cost as much as so many of its hardest trials.
const TRIALS_AN_ATTEMPT: u64 = 400;
/// How many changes may be needed to make a move matter: in a first shape, and after one change.
const REPAIRS: [usize; 2] = [10, 2];
/// A shape is given up after so many changes without a gain.
const PATIENCE: usize = 40;
/// In ranks: how much worse a change is, in the mean, that is still kept.
const TEMPERATURE: f32 = 0.6;

/// What is wanted. An empty list allows all, and any one member of a list will do.
#[derive(Clone, Default)]
pub struct Request {
    pub ranks: Option<RangeInclusive<Rank>>,
    pub goals: Vec<Goal>,
    /// Without one, the result is clean.
    pub outcomes: Vec<Outcome>,
    pub themes: Vec<Theme>,
    pub models: Vec<Model>,
}

/// A problem to be varied.
#[derive(Clone)]
pub struct Model {
    draft: Draft,
    key: Point,
    outcome: Outcome,
    themes: Vec<Theme>,
    rank: Rank,
}

impl Model {
    /// The error says why there can be no variation.
    pub fn of(solver: &mut Solver, problem: &Problem) -> Result<Model, String> {
        let options = Options::within(Budget::nodes(NODES_FOR_A_MODEL));
        let solution = solver
            .explain(problem, &options)
            .map_err(|it| it.to_string())?;
        if !solution.proven {
            return Err("it is not proven".into());
        }
        if solution.goal.is_connection() {
            return Err("it is about a connection".into());
        }
        let fails = solution.outcome == Outcome::best_for(!solution.goal.attacks());
        let key = solution.best_move.and_then(|it| it.point());
        let key = key.filter(|_| !fails).ok_or("no move matters in it")?;
        Ok(Model {
            draft: Draft::cut_out(problem, &solution),
            key,
            outcome: solution.outcome,
            themes: solution.themes,
            rank: Rank::nearest(solution.difficulty),
        })
    }
}

impl Request {
    /// One attempt, which takes a bounded number of nodes. The same `seed` gives the same problem,
    /// with Black to play. It ends early once it `is_stopped`.
    pub fn compose(
        &self,
        solver: &mut Solver,
        seed: u64,
        is_stopped: impl Fn() -> bool,
    ) -> Option<Problem> {
        let rng = &mut StdRng::seed_from_u64(seed);
        let (model, way) = (self.models.choose(rng), Symmetry::all().choose(rng)?);
        let mut tester = Tester::new(solver, self.aim(model, way, rng)?);
        let most = TRIALS_AN_ATTEMPT * tester.aim.nodes();
        let is_over = |it: &Tester| it.spent >= most || is_stopped();
        while !is_over(&tester) {
            let start = match model {
                Some(model) => model.draft.reshaped(rng),
                None => shapes::first(&tester.aim, rng),
            };
            let Some(mut now) = repaired(
                &mut tester,
                start.turned(way),
                REPAIRS[0],
                f32::INFINITY,
                rng,
            ) else {
                continue;
            };
            let (mut best, mut idle) = (f32::INFINITY, 0);
            while idle < PATIENCE && !is_over(&tester) {
                idle += 1;
                if now.loss < best {
                    (best, idle) = (now.loss, 0);
                }
                // A rank near the one that was drawn will do, and in the end any that was asked for.
                let leeway = 1.0 + 8.0 * tester.spent as f32 / most as f32;
                if now.fits(&tester.aim, leeway) {
                    if !tester.is_plain(&now) {
                        break;
                    }
                    now = tester.pruned(now);
                    if now.fits(&tester.aim, leeway + 1.0) {
                        match tester.is_sound(&now) {
                            true => return Some(now.draft.problem()),
                            false => break,
                        }
                    }
                }
                let limit = now.loss - TEMPERATURE * rng.random::<f32>().ln();
                let changed = now.draft.changed(*Colour::BOTH.choose(rng)?, rng);
                now = repaired(&mut tester, changed, REPAIRS[1], limit, rng).unwrap_or(now);
            }
        }
        None
    }

    fn aim(&self, model: Option<&Model>, way: Symmetry, rng: &mut StdRng) -> Option<Aim> {
        let near = |it: &Model| {
            Rank(it.rank.0 - RANKS_FROM_A_MODEL)..=Rank(it.rank.0 + RANKS_FROM_A_MODEL)
        };
        let ranks = self
            .ranks
            .clone()
            .or(model.map(near))
            .unwrap_or(USUAL_RANKS);
        let rank = rng
            .random_range(ranks.start().0.max(Rank::BEGINNER.0).min(ranks.end().0)..=ranks.end().0)
            as f32;
        let mut themes = Vec::from_iter(self.themes.choose(rng).copied());
        let outcome = self.outcomes.choose(rng).copied();
        if let Some(model) = model {
            themes.extend(&model.themes);
            let old_key = Some(way.point(model.draft.board.size(), model.key));
            return Some(Aim {
                ranks,
                rank,
                goal: model.draft.goal,
                outcome: outcome.unwrap_or(model.outcome),
                themes,
                old_key,
            });
        }
        let is_tactical = match themes.first() {
            Some(Theme::Net | Theme::Ladder) => true,
            Some(Theme::Snapback | Theme::Squeeze) => rng.random_ratio(2, 3),
            Some(_) => false,
            None => {
                outcome.is_none() && rank < rng.random_range(TACTICS).min(rng.random_range(TACTICS))
            }
        };
        let usual: &[Goal] = match (is_tactical, themes.first()) {
            (true, _) => &[Goal::Capture],
            (_, Some(Theme::Nakade | Theme::Placement)) => &[Goal::Kill],
            _ => &[Goal::Kill, Goal::Live],
        };
        // A problem asks for something that its player wants.
        let suits = |goal: &&Goal| match outcome {
            Some(Outcome::Dead) => goal.attacks(),
            Some(Outcome::Alive | Outcome::Seki) => !goal.attacks(),
            _ => true,
        };
        let goals = if self.goals.is_empty() {
            usual
        } else {
            &self.goals
        };
        let goal = *goals.iter().filter(suits).choose(rng)?;
        let outcome = outcome.unwrap_or(Outcome::best_for(goal.attacks()));
        Some(Aim {
            ranks,
            rank,
            goal,
            outcome,
            themes,
            old_key: None,
        })
    }
}

/// Helps whichever side needs it until a move matters. `None` if the loss is then above `limit`.
fn repaired(
    tester: &mut Tester,
    mut draft: Draft,
    changes: usize,
    limit: f32,
    rng: &mut StdRng,
) -> Option<Trial> {
    for _ in 0..=changes {
        if !tester.tried.insert(draft.board.hash()) {
            tester.spent += 1 + tester.aim.nodes() / 100;
            break;
        }
        draft = match tester.trial(draft, limit) {
            Ok(trial) => return Some(trial),
            Err(Fault::Hopeless) => draft.changed(Colour::Black, rng),
            Err(Fault::Settled) => draft.changed(Colour::White, rng),
            Err(Fault::Poor) => break,
        };
    }
    None
}

/// One of the points, or none.
fn any(points: Bitboard, rng: &mut StdRng) -> Bitboard {
    Bitboard::from_iter(points.iter().choose(rng))
}
