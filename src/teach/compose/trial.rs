//! Asking the judge what a draft is worth.

use super::aim::Aim;
use super::draft::Draft;
use super::plan::Plan;
use crate::audit::Verdict;
use crate::board::{Bitboard, Colour, Move};
use crate::format::Record;
use crate::hashing::FastSet;
use crate::problem::{Problem, Rank, Solution};
use crate::search::Budget;
use crate::solve::difficulty::surprise;
use crate::solve::{Judge, MOVES_WEIGHED, Options, Solver, then};
use crate::teach::{Breadth, write_tree};

/// Enough for the tree and the asides of any problem that has passed its tests.
pub const NODES_TO_WRITE: u64 = 3_000_000;
/// What it costs to make a draft, and to set its position up, in nodes.
const NODES_TO_DRAFT: u64 = 20;
const NODES_TO_START: u64 = 150;
/// With no target marked, a search may cost so many nodes and trials.
const BARE_SEARCH: (u64, u64) = (1500, 6);
/// The last tests may cost so many nodes and so many trials, and one move of them so many trials.
const LAST_TESTS: (u64, u64, u64) = (120_000, 40, 10);
/// In ranks: what a second solution, a missing theme and a missing bit of subtlety count.
const A_RIVAL: f32 = 2.0;
const A_THEME: f32 = 8.0;
const A_BIT: f32 = 1.5;
/// That of a problem, and that of a draft on the way to one.
const MOST_ODDNESS: [f32; 2] = [4.2, 7.0];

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
    /// It has one solution, the themes, and a key move that is new and hard enough to see.
    is_problem: bool,
    /// How far it is from the aim, in ranks.
    pub loss: f32,
}

impl Trial {
    pub fn fits(&self, aim: &Aim, leeway: f32) -> bool {
        self.is_problem
            && aim.ranks.contains(&Rank::nearest(self.difficulty))
            && ((self.difficulty - aim.rank).abs() <= leeway || aim.is_rare())
            && aim.oddness(&self.draft) <= MOST_ODDNESS[0]
    }
}

pub struct Tester<'a> {
    solver: &'a mut Solver,
    pub aim: Aim,
    /// In nodes.
    pub spent: u64,
    /// The hashes of the positions that have been tried.
    tried: FastSet<u64>,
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

    /// It stops once the loss is above `limit`.
    pub fn trial(&mut self, draft: Draft, limit: f32) -> Result<Trial, Fault> {
        self.spent += NODES_TO_DRAFT;
        let is_worth_it = self.aim.oddness(&draft) <= limit.min(MOST_ODDNESS[1])
            && self.tried.insert(draft.board.hash());
        let plan = is_worth_it.then(|| self.aim.plan(&draft)).flatten();
        let (plan, nodes) = (plan.ok_or(Fault::Poor)?, self.aim.nodes());
        // A draft whose first question is hard is seldom settled with the rest of the nodes.
        self.weighed(draft, nodes, |it| it.trial(&plan, limit, nodes / 3))
    }

    /// The target is marked, to spare the search for it.
    fn weighed(
        &mut self,
        draft: Draft,
        nodes: u64,
        weigh: impl FnOnce(&mut Weighing) -> Result<Trial, Fault>,
    ) -> Result<Trial, Fault> {
        let problem = Problem {
            target: Some(draft.target()),
            ..draft.problem().with_goal(draft.goal)
        };
        let judge = self.solver.judge(&problem, Budget::nodes(nodes));
        let (judge, aim) = (&mut judge.or(Err(Fault::Poor))?, &self.aim);
        let found = weigh(&mut Weighing { judge, aim, draft });
        self.spent += NODES_TO_START + judge.meter().nodes;
        found
    }

    /// Without the stones that neither the solution nor the wall needs. Each may cost so many `trials`.
    pub fn pruned(&mut self, mut trial: Trial, trials: u64) -> Trial {
        loop {
            let before = trial.draft.board.occupied();
            for stone in before {
                let less = trial.draft.with(Bitboard::single(stone), None);
                let plan = self.aim.plan(&less).unwrap_or_default();
                let key = trial.key;
                let is_alike = |it: &mut Weighing| match it.works(&[key])?
                    && it.rivals(&[], key, 0.0)? == 0.0
                {
                    true => it.trial(&plan, f32::INFINITY, u64::MAX),
                    false => Err(Fault::Poor),
                };
                if !trial.draft.needs_for_wall(stone)
                    && !less.target().is_empty()
                    && let Ok(less) = self.weighed(less, trials * self.aim.nodes(), is_alike)
                    && less.key == key
                    // Without a wall, it takes stones to show which string is meant.
                    && (less.draft.goal.is_life_and_death() || self.is_plain(&less))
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
        let budget = Budget::nodes(BARE_SEARCH.0 + BARE_SEARCH.1 * self.aim.nodes());
        let found = (self.solver).solve(&trial.draft.problem(), &Options::within(budget));
        found.is_ok_and(|it| {
            self.spent += NODES_TO_START + it.nodes;
            self.aim.is_met_by(&it, &trial.draft, trial.key)
        })
    }

    /// Whether the bare diagram is proven with the same answer, every other move on the board is
    /// proven to fail, and the tree passes its audit.
    pub fn is_sound(&mut self, trial: &Trial) -> bool {
        let (aim, mut record) = (&self.aim, Record::of(trial.draft.problem()));
        let budget = Budget::nodes(LAST_TESTS.0 + LAST_TESTS.1 * aim.nodes());
        let is_as_meant = |it: &Solution| {
            aim.is_met_by(it, &trial.draft, trial.key)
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
            && judge.with_patience(LAST_TESTS.2 * aim.nodes(), |judge| {
                let mut moves = judge.legal_moves(&[]).into_iter();
                moves.all(|it| judge.keeps(&[it]) == Some(it == trial.key))
            });
        self.spent += judge.meter().nodes;
        drop(judge);
        let ample = Budget::nodes(NODES_TO_WRITE);
        let lines = is_only.then(|| write_tree(self.solver, &record, &[], Breadth::ToRead, ample));
        // The search for the question may go another way with more nodes.
        let lines = lines
            .and_then(Result::ok)
            .filter(|it| it.1.complete && is_as_meant(&it.0));
        let Some((_, lines)) = lines else {
            return false;
        };
        self.spent += aim.nodes();
        record.variations = lines.tree;
        record.variations.root().children().any(|it| !it.right)
            && (self.solver.check(&record, budget)).is_ok_and(|it| it.verdict() == Verdict::Ok)
    }
}

struct Weighing<'j, 'a> {
    judge: &'j mut Judge<'a>,
    aim: &'j Aim,
    draft: Draft,
}

impl Weighing<'_, '_> {
    fn works(&mut self, line: &[Move]) -> Result<bool, Fault> {
        let (attacks, outcome) = (self.draft.goal.attacks(), self.aim.outcome(&self.draft));
        self.judge
            .reaches(line, attacks, outcome)
            .ok_or(Fault::Poor)
    }

    /// The cheapest questions come first.
    fn trial(&mut self, plan: &Plan, limit: f32, first_nodes: u64) -> Result<Trial, Fault> {
        let (aim, draft, outcome) = (self.aim, self.draft, self.aim.outcome(&self.draft));
        let reaches =
            |it: &mut Judge| it.reaches(plan.key.as_slice(), draft.goal.attacks(), outcome);
        if !(self.judge.with_patience(first_nodes, reaches)).ok_or(Fault::Poor)? {
            return Err(Fault::Hopeless);
        }
        if self.works(&[Move::Pass])? || self.judge.outcome(&[]).ok_or(Fault::Poor)? != outcome {
            return Err(Fault::Settled);
        }
        let solution = self.judge.solution(&[]).or(Err(Fault::Poor))?;
        let (key, difficulty) = (
            plan.key.or(solution.best_move).ok_or(Fault::Poor)?,
            solution.difficulty,
        );
        if !plan.sequel.is_empty() && !self.works(&then(&[key], &plan.sequel))? {
            return Err(Fault::Hopeless);
        }
        let (weakest, strongest) = match aim.is_rare() {
            true => (aim.ranks.start().0 as f32, aim.ranks.end().0 as f32),
            false => (aim.rank, aim.rank),
        };
        let least = aim.oddness(&draft) + (difficulty - difficulty.clamp(weakest, strongest)).abs();
        let mut faults = A_RIVAL * f32::from(key.point() == aim.old_key);
        if plan.is_empty() && aim.subtlety(difficulty) > 0.0 {
            faults += A_BIT * (aim.subtlety(difficulty) - self.subtlety(&solution.line)).max(0.0);
        }
        if !aim.themes.is_empty() && least + faults <= limit {
            faults += match (aim.lacks(&self.judge.themes()), &plan.sequel[..]) {
                (1.0.., &[reply, next]) => {
                    A_RIVAL + self.rivals(&[key, reply], next, limit - least)?
                }
                (lacks, _) => lacks * if plan.is_empty() { A_THEME } else { A_RIVAL },
            };
        }
        let rivals = self.rivals(&[], key, limit - least - faults)?;
        let trial = Trial {
            draft,
            key,
            difficulty,
            is_problem: faults + rivals == 0.0,
            loss: least + faults + rivals,
        };
        Some(trial).filter(|it| it.loss <= limit).ok_or(Fault::Poor)
    }

    /// The loss from the other natural moves that work after `line`, until it is above `limit`.
    fn rivals(&mut self, line: &[Move], meant: Move, limit: f32) -> Result<f32, Fault> {
        let mut loss = 0.0;
        for rival in self.judge.candidates(line, MOVES_WEIGHED) {
            if rival != meant && loss <= limit {
                loss += A_RIVAL * f32::from(self.works(&then(line, &[rival]))?);
            }
        }
        Ok(loss)
    }

    /// In bits: how hard a solution is to see. Its first move counts by how unlikely it looks, and each
    /// stone that is given up as one. Players try a contact play sooner than the network does.
    fn subtlety(&mut self, line: &[Move]) -> f32 {
        let (key, mut board) = (line.first().copied(), self.draft.board);
        let unlikely = surprise(&self.judge.natural(&[], MOVES_WEIGHED), key);
        let near = Bitboard::from_iter(key.and_then(Move::point)).adjacent();
        let is_contact = near.intersects(board.stones(Colour::White));
        let moves = Colour::Black.alternating(line).into_iter();
        let taken = moves.map_while(|(colour, played)| board.play(colour, played).ok());
        let lost: usize = taken.skip(1).step_by(2).map(|it| it.len()).sum();
        unlikely.min(3.0) + lost.min(3) as f32 - 2.0 * f32::from(is_contact)
    }
}
