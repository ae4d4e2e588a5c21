//! New problems. A first shape is changed a stone at a time until it has one solution, of the rank
//! and the theme that are wanted.

mod aim;
mod draft;
mod model;
mod plan;
mod shapes;
#[cfg(test)]
mod tests;
mod trial;
mod variety;

use std::ops::RangeInclusive;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};

use crate::board::{Bitboard, Colour, Symmetry};
use crate::problem::{Goal, Outcome, Problem, Rank, Theme};
use crate::solve::Solver;
use aim::Aim;
use draft::Draft;
pub use model::Model;
pub use trial::NODES_TO_WRITE;
use trial::{Fault, Tester, Trial};
pub use variety::Variety;

/// How many changes may be needed to make a move matter: in a first shape, and after one change.
const REPAIRS: [usize; 2] = [10, 2];
/// What it may cost to show that a stone can be spared. Few drafts outlast the first, cheap round.
const TRIALS_A_STONE: [u64; 2] = [1, 8];
/// Of so many changes, one must keep the plan.
const CHANGES_TRIED: usize = 12;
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
        let mut tester = Tester::new(solver, Aim::drawn(self, model, way, rng)?);
        let most = tester.aim.most_nodes();
        let is_over = |it: &Tester| it.spent >= most || is_stopped();
        while !is_over(&tester) {
            let start = match model {
                Some(model) => model.start(rng),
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
            let (mut best, mut idle) = (now.loss, 0);
            while idle < patience(best) && !is_over(&tester) {
                idle += 1;
                if now.loss < best {
                    (best, idle) = (now.loss, 0);
                }
                // A rank near the one that was drawn will do, and in the end any that was asked for.
                let leeway = 1.0 + 14.0 * tester.spent as f32 / most as f32;
                if now.fits(&tester.aim, leeway) {
                    if !tester.is_plain(&now) {
                        break;
                    }
                    let still_fits = TRIALS_A_STONE.into_iter().all(|trials| {
                        now = tester.pruned(now, trials);
                        now.fits(&tester.aim, leeway + 1.0)
                    });
                    if still_fits {
                        match tester.is_sound(&now) {
                            true => return Some(now.draft.problem()),
                            false => break,
                        }
                    }
                }
                let limit = now.loss - TEMPERATURE * rng.random::<f32>().ln();
                let changed = changed(&tester.aim, &now.draft, *Colour::BOTH.choose(rng)?, rng);
                now = repaired(&mut tester, changed, REPAIRS[1], limit, rng).unwrap_or(now);
            }
        }
        None
    }
}

/// A shape is given up after so many changes without a gain: the nearer to the aim, the later.
fn patience(loss: f32) -> usize {
    (160 >> (loss as usize / 2).saturating_sub(1).min(5)).max(6)
}

/// With a change that tends to help `side`, and that keeps the plan.
fn changed(aim: &Aim, draft: &Draft, side: Colour, rng: &mut StdRng) -> Draft {
    let mut changes = (0..CHANGES_TRIED).map(|_| draft.changed(side, rng));
    changes.find(|it| aim.plan(it).is_some()).unwrap_or(*draft)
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
        draft = match tester.trial(draft, limit) {
            Ok(trial) => return Some(trial),
            Err(Fault::Hopeless) => changed(&tester.aim, &draft, Colour::Black, rng),
            Err(Fault::Settled) => changed(&tester.aim, &draft, Colour::White, rng),
            Err(Fault::Poor) => break,
        };
    }
    None
}

/// One of the points, or none.
fn any(points: Bitboard, rng: &mut StdRng) -> Bitboard {
    Bitboard::from_iter(points.iter().choose(rng))
}
