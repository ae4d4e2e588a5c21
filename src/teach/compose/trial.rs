//! Asking the judge what a draft is worth.

use std::ops::RangeInclusive;

use super::draft::Draft;
use crate::audit::Verdict;
use crate::board::{Bitboard, Move, Point};
use crate::format::Record;
use crate::hashing::FastSet;
use crate::problem::{Goal, Outcome, Problem, Rank, Solution, Theme};
use crate::search::Budget;
use crate::solve::difficulty::surprise;
use crate::solve::{Judge, MOVES_WEIGHED, Options, Solver};
use crate::teach::{Breadth, write_tree};

/// What it costs to set a position up, in nodes.
const NODES_TO_START: u64 = 150;
/// With no target marked, a search may cost so many nodes and trials.
const BARE_SEARCH: (u64, u64) = (5000, 3);
/// The last tests may cost so many nodes, and so many trials.
const LAST_TESTS: (u64, u64) = (120_000, 16);
/// In ranks: what a second solution, a missing theme and a missing bit of surprise count.
const A_RIVAL: f32 = 2.0;
const A_THEME: f32 = 8.0;
const A_BIT: f32 = 1.5;
const MOST_ODDNESS: f32 = 3.5;

/// What one attempt is after.
pub struct Aim {
    pub ranks: RangeInclusive<Rank>,
    pub rank: f32,
    pub goal: Goal,
    pub outcome: Outcome,
    /// All of them.
    pub themes: Vec<Theme>,
    /// That of the model, which must not be the answer.
    pub old_key: Option<Point>,
}

impl Aim {
    /// What a trial may cost. It doubles with every fifth rank.
    pub fn nodes(&self) -> u64 {
        let level = (self.rank as i32 - Rank::BEGINNER.0).clamp(0, 32);
        ((5 + level as u64 % 5) * 120) << (level / 5)
    }

    /// In bits: how unlikely the key move must look, as it does in books. Room and stones alone would
    /// raise the estimate, and not the difficulty.
    fn surprise(&self, difficulty: f32) -> f32 {
        let rank = if self.themes.is_empty() {
            self.rank
        } else {
            difficulty
        };
        (0.3 * (rank + 13.0)).clamp(0.0, 3.5)
    }

    /// In ranks. Hard problems need more cuts and more stones inside.
    fn oddness(&self, draft: &Draft) -> f32 {
        draft.oddness() * (0.6 - 0.04 * self.rank).clamp(0.5, 1.0)
    }

    fn is_met_by(&self, solution: &Solution, key: Move) -> bool {
        let Solution {
            goal,
            outcome,
            best_move,
            ..
        } = *solution;
        solution.proven
            && (outcome, best_move) == (self.outcome, Some(key))
            && (goal == self.goal || (goal, self.goal) == (Goal::Race, Goal::Capture))
            && solution.runner_up.is_none()
            && !solution.all_stones
    }

    /// How many of its themes are missing. The first step of one counts half.
    fn lacks(&self, themes: &[Theme]) -> f32 {
        let share = |wanted: &Theme| match wanted {
            _ if themes.contains(wanted) => 0.0,
            Theme::Snapback | Theme::Squeeze if themes.contains(&Theme::ThrowIn) => 0.5,
            Theme::UnderTheStones if themes.contains(&Theme::Sacrifice) => 0.5,
            _ => 1.0,
        };
        self.themes.iter().map(share).sum()
    }
}

pub enum Fault {
    /// No move does what is asked.
    Hopeless,
    /// No move is needed, or the player can get more than is asked.
    Settled,
    /// Unproven, or no gain.
    Poor,
}

/// A draft in which a move matters.
#[derive(Clone, Copy)]
pub struct Trial {
    pub draft: Draft,
    key: Move,
    difficulty: f32,
    is_unique: bool,
    /// It has the themes too, and a key move that is new and hard enough to see.
    is_problem: bool,
    /// How far it is from the aim, in ranks.
    pub loss: f32,
}

impl Trial {
    pub fn fits(&self, aim: &Aim, leeway: f32) -> bool {
        self.is_problem
            && aim.ranks.contains(&Rank::nearest(self.difficulty))
            && ((self.difficulty - aim.rank).abs() <= leeway || !aim.themes.is_empty())
            && aim.oddness(&self.draft) <= MOST_ODDNESS
    }
}

pub struct Tester<'a> {
    solver: &'a mut Solver,
    pub aim: Aim,
    /// In nodes.
    pub spent: u64,
    /// The hashes of the positions that have been tried.
    pub tried: FastSet<u64>,
}

impl<'a> Tester<'a> {
    pub fn new(solver: &'a mut Solver, aim: Aim) -> Tester<'a> {
        Tester {
            solver,
            aim,
            spent: 0,
            tried: FastSet::default(),
        }
    }

    /// The target is marked, to spare the search for it. It stops once the loss is above `limit`.
    pub fn trial(&mut self, draft: Draft, limit: f32) -> Result<Trial, Fault> {
        let (oddness, target) = (self.aim.oddness(&draft), Some(draft.target()));
        self.spent += NODES_TO_START;
        if oddness > limit.min(2.0 * MOST_ODDNESS) {
            return Err(Fault::Poor);
        }
        let problem = Problem {
            target,
            ..draft.problem().with_goal(draft.goal)
        };
        let judge = self.solver.judge(&problem, Budget::nodes(self.aim.nodes()));
        let mut judge = judge.or(Err(Fault::Poor))?;
        let found = weigh(&mut judge, &self.aim, draft, oddness, limit);
        self.spent += judge.meter().nodes;
        found
    }

    /// Without the stones that neither the solution nor the wall needs.
    pub fn pruned(&mut self, mut trial: Trial) -> Trial {
        loop {
            let before = trial.draft.board.occupied();
            for stone in before {
                if !trial.draft.needs_for_wall(stone)
                    && let Ok(less) = self.trial(trial.draft.with(Bitboard::single(stone), None), f32::INFINITY)
                    && less.key == trial.key
                    && less.is_unique
                    // Without a wall, it takes stones to show which string is meant.
                    && (self.aim.goal.is_life_and_death() || self.is_plain(&less))
                {
                    trial = less;
                }
            }
            if before == trial.draft.board.occupied() {
                return trial;
            }
        }
    }

    /// Whether a short search finds that the bare diagram asks what is meant.
    pub fn is_plain(&mut self, trial: &Trial) -> bool {
        let options = Options::within(Budget::nodes(
            BARE_SEARCH.0 + BARE_SEARCH.1 * self.aim.nodes(),
        ));
        self.solver
            .solve(&trial.draft.problem(), &options)
            .is_ok_and(|it| {
                self.spent += NODES_TO_START + it.nodes;
                self.aim.is_met_by(&it, trial.key)
            })
    }

    /// Whether the bare diagram is proven with the same answer, every other move on the board is
    /// proven to fail, and the tree passes its audit.
    pub fn is_sound(&mut self, trial: &Trial) -> bool {
        let (aim, mut record) = (&self.aim, Record::of(trial.draft.problem()));
        let budget = Budget::nodes(LAST_TESTS.0 + LAST_TESTS.1 * aim.nodes());
        let is_as_meant = |it: &Solution| {
            aim.is_met_by(it, trial.key)
                && it.why.is_some()
                && aim.lacks(&it.themes) == 0.0
                && aim.ranks.contains(&Rank::nearest(it.difficulty))
        };
        let Ok(mut judge) = self.solver.judge(&record.problem, budget) else {
            return false;
        };
        let is_only = judge
            .explained(&Default::default())
            .is_ok_and(|it| is_as_meant(&it))
            && judge.with_patience(2 * aim.nodes(), |judge| {
                let mut moves = judge.legal_moves(&[]).into_iter();
                moves.all(|it| judge.keeps(&[it]) == Some(it == trial.key))
            });
        self.spent += judge.meter().nodes;
        drop(judge);
        let lines = is_only.then(|| write_tree(self.solver, &record, &[], Breadth::ToRead, budget));
        let Some((_, lines)) = lines.and_then(Result::ok).filter(|it| it.1.complete) else {
            return false;
        };
        self.spent += aim.nodes();
        record.variations = lines.tree;
        record.variations.root().children().any(|it| !it.right)
            && (self.solver.check(&record, budget)).is_ok_and(|it| it.verdict() == Verdict::Ok)
    }
}

/// The cheapest questions come first.
fn weigh(
    judge: &mut Judge,
    aim: &Aim,
    draft: Draft,
    mut loss: f32,
    limit: f32,
) -> Result<Trial, Fault> {
    let attacks = aim.goal.attacks();
    let reaches = |judge: &mut Judge, line: &[Move]| {
        judge.reaches(line, attacks, aim.outcome).ok_or(Fault::Poor)
    };
    if !reaches(judge, &[])? {
        return Err(Fault::Hopeless);
    }
    if reaches(judge, &[Move::Pass])? || judge.outcome(&[]).ok_or(Fault::Poor)? != aim.outcome {
        return Err(Fault::Settled);
    }
    let Solution {
        best_move,
        difficulty,
        ..
    } = judge.solution(&[]).or(Err(Fault::Poor))?;
    let key = best_move.ok_or(Fault::Poor)?;
    let natural = judge.natural(&[], MOVES_WEIGHED);
    // A theme is rare enough without a rank of its own.
    let (weakest, strongest) = match aim.themes.is_empty() {
        true => (aim.rank, aim.rank),
        false => (aim.ranks.start().0 as f32, aim.ranks.end().0 as f32),
    };
    loss += (difficulty - difficulty.clamp(weakest, strongest)).abs();
    let least = loss;
    loss += A_BIT * (aim.surprise(difficulty) - surprise(&natural, best_move)).max(0.0);
    loss += A_RIVAL * f32::from(key.point() == aim.old_key);
    if !aim.themes.is_empty() && loss <= limit {
        loss += A_THEME * aim.lacks(&judge.themes());
    }
    let without_rivals = loss;
    for (rival, _) in natural.into_iter().filter(|it| it.0 != key) {
        if loss > limit {
            break;
        }
        loss += A_RIVAL * f32::from(reaches(judge, &[rival])?);
    }
    let trial = Trial {
        draft,
        key,
        difficulty,
        is_unique: loss == without_rivals,
        is_problem: loss == least,
        loss,
    };
    Some(trial).filter(|_| loss <= limit).ok_or(Fault::Poor)
}
