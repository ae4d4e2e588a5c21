//! Searching the questions that a diagram may ask, in turns, until one can be answered.

use super::Status;
use super::context::SearchContext;
use super::evidence::{Claim, Evidence};
use super::region_proof::RegionProof;
use super::scores::{NET, TargetScores};
use super::solution::NODES_FOR_A_PASS;
use super::stats::{CandidateStats, MOST_SOLUTIONS, Stage};
use crate::board::{Bitboard, Move, Point};
use crate::framing::{Candidate, FramingError, Subject};
use crate::problem::{Doubt, Objective, Outcome, Problem, RunnerUp};
use crate::prove::{KoCondition, Open};

/// What the test of one more solution may cost beyond an eighth of the question's nodes.
const NODES_A_SOLUTION: u64 = 800;
/// The same for one of the file's first moves.
const NODES_A_CLAIM: u64 = 3000;
/// What the reading of a line's end may cost: this share of a turn, within these bounds.
const ENDING_SHARE: u64 = 16;
const NODES_AN_ENDING: (u64, u64) = (400, 5000);
/// Once a question has had so many nodes, any other that fits the file's lines gets its turns.
const NODES_BEFORE_RIVALS: u64 = 6000;
/// The count of solutions ends when so many moves have failed.
const MOST_FAILURES: usize = 3;

/// A question, and what has been found of it.
#[derive(Clone)]
pub struct Selection {
    pub candidate: Candidate,
    pub proof: RegionProof,
    pub status: Status,
    /// Why it may not be the one that is meant.
    pub doubt: Option<Doubt>,
    /// It is more likely than not that its move answers the question that is meant.
    pub is_probable: bool,
    pub runner_up: Option<RunnerUp>,
    /// With more nodes another question might have been taken.
    pub was_cut_short: bool,
}

impl Selection {
    pub fn of(cx: &mut SearchContext, problem: &Problem, candidate: Candidate) -> Selection {
        Selection {
            proof: RegionProof::open(cx, problem, &candidate),
            candidate,
            status: Status::UNKNOWN.doubted(Doubt::OutOfBudget),
            doubt: None,
            is_probable: true,
            runner_up: None,
            was_cut_short: false,
        }
    }

    /// Where the side to play reaches the outcome, with the exits against it.
    fn condition(&self) -> Option<KoCondition> {
        let attacks = self.proof.attacker_moves(&[]);
        Some(KoCondition::to_reach(self.status.outcome, attacks)?.running(attacks))
    }

    /// Whether a first move reaches the outcome.
    pub fn solves(&self, cx: &mut SearchContext, point: Point, nodes: u64) -> Option<bool> {
        match (self.proof).prove_untested(cx, &[Move::Play(point)], self.condition()?, nodes) {
            Err(Open::OutOfBudget(_)) => None,
            answer => Some(answer.is_ok_and(|it| !it.mover_wins)),
        }
    }

    /// Whether a first move misses it, although the target may run.
    fn fails(&self, cx: &mut SearchContext, played: Move, nodes: u64) -> Option<bool> {
        let answer =
            (self.proof).prove_untested(cx, &[played], self.condition()?.running(true), nodes);
        Some(answer.ok()?.mover_wins)
    }

    fn count_solutions(&self, cx: &mut SearchContext, stats: &mut CandidateStats) {
        let (nodes, mut failures) = (stats.nodes / 8 + NODES_A_SOLUTION, 0);
        let natural = self.proof.natural_moves(cx, &[]).into_iter();
        for point in natural.filter_map(|it| it.0.point()) {
            if stats.solutions.len() == MOST_SOLUTIONS || failures == MOST_FAILURES {
                break;
            }
            if stats.solutions.contains(point) || self.solves(cx, point, nodes) == Some(true) {
                stats.solutions.insert(point);
            } else {
                failures += 1;
                stats.failures +=
                    usize::from(self.fails(cx, Move::Play(point), nodes / 2) == Some(true));
            }
        }
        stats.pass_fails = self.fails(cx, Move::Pass, nodes);
        // A count that the budget cut short would flatter the question.
        if cx.has_nodes_left() {
            stats.stage = Stage::Counted;
        }
    }

    fn stats(&self, cx: &mut SearchContext, nodes: u64) -> CandidateStats {
        let Selection { proof, status, .. } = self;
        let natural = proof.natural_moves(cx, &[]);
        let (stage, best) = match status.doubt() {
            None if self.doubt.is_some() => (Stage::Pointless, None),
            None => (Stage::Proven, status.best),
            Some(Doubt::OutOfBudget) => {
                (Stage::Open, status.best.or(natural.first().map(|it| it.0)))
            }
            Some(_) => (Stage::Abandoned, status.best),
        };
        let (point, assumes) = (best.and_then(Move::point), status.basis.unwrap_or_default());
        let answer = self
            .condition()
            .filter(|_| stage == Stage::Proven)
            .and_then(|it| proof.probe(cx, &[], it));
        let mut ranked = Outcome::ranked(proof.attacker_moves(&[])).into_iter();
        CandidateStats {
            stage,
            nodes,
            rank: ranked.position(|it| it == status.outcome),
            best: point,
            obviousness: (natural.iter().find(|it| Some(it.0) == best)).map_or(0.0, |it| it.1),
            solutions: Bitboard::from_iter(point.filter(|_| stage == Stage::Proven)),
            failures: 0,
            pass_fails: None,
            size: answer.map_or(0.0, |it| it.size),
            target: proof.region.target,
            is_group: !matches!(self.candidate.subject, Subject::String | Subject::Link),
            room: (proof.region.points & proof.board.empty()).len(),
            break_outs: proof.break_outs,
            gets_out: assumes.escape || assumes.safe.intersects(proof.region.friends),
        }
    }
}

pub struct TargetSelector<'s, 'a> {
    pub cx: &'s mut SearchContext<'a>,
    problem: &'s Problem,
    pub candidates: Vec<Candidate>,
    /// Of those that have been searched.
    searched: Vec<Option<Selection>>,
    may_look_again: bool,
}

impl<'s, 'a> TargetSelector<'s, 'a> {
    pub fn new(cx: &'s mut SearchContext<'a>, problem: &'s Problem) -> Result<Self, FramingError> {
        let candidates = Candidate::all(problem)?;
        Ok(TargetSelector {
            cx,
            problem,
            searched: vec![None; candidates.len()],
            candidates,
            may_look_again: (problem.target, problem.goal, problem.region) == (None, None, None),
        })
    }

    pub fn scores(&self) -> Result<TargetScores, FramingError> {
        let looks = Candidate::looks(self.problem, &self.candidates)?;
        Ok(TargetScores::new(looks, self.problem.goal.is_some()))
    }

    pub fn question(&mut self, index: usize) -> (&mut Selection, &mut SearchContext<'a>) {
        let new = || Selection::of(self.cx, self.problem, self.candidates[index].clone());
        (self.searched[index].get_or_insert_with(new), self.cx)
    }

    /// Picks a question. A marked target is taken without a search.
    pub fn select(mut self, claims: &[Claim]) -> Result<Selection, FramingError> {
        let (problem, first) = (self.problem, self.question(0).0.proof.region);
        let is_plain =
            first.target == problem.board.stones(!first.attacker) && first.exits.is_empty();
        let is_marked = problem.target.is_some_and(|it| it.intersects(first.target));
        let mut selection = if self.candidates.len() > 1 {
            self.weigh(claims)?
        } else {
            while !is_marked
                && self.search(0, 0, u64::MAX).stage == Stage::Open
                && self.cx.has_nodes_left()
            {}
            self.question(0).0.clone()
        };
        // Where nothing else can be meant, that no move matters is an answer.
        let is_sure = is_marked || is_plain && selection.candidate.subject == Subject::Main;
        if is_sure && selection.doubt == Some(Doubt::NoMoveMatters) {
            (selection.doubt, selection.status.best) = (None, None);
        }
        Ok(selection)
    }

    fn weigh(&mut self, claims: &[Claim]) -> Result<Selection, FramingError> {
        let mut scores = self.scores()?;
        scores.weigh(&NET);
        let mut evidence = Vec::from_iter(self.candidates.iter().map(|_| Evidence::new(claims)));
        let mut convincing = None;
        while let Some(next) = scores.next()
            && convincing.is_none()
            && self.cx.has_nodes_left()
        {
            let index = self.easier_than(next, &scores, &mut evidence);
            let (evidence, before) = (&mut evidence[index], scores.stats[index]);
            let nodes = (before.turn() / ENDING_SHARE).clamp(NODES_AN_ENDING.0, NODES_AN_ENDING.1);
            // What the endings show may give the turn to another question.
            if !evidence.read_endings(self.cx, self.problem, &self.candidates[index], nodes) {
                let (stats, (question, cx)) = (self.advance(index, before), self.question(index));
                let is_new = stats.stage == Stage::Proven && before.stage != Stage::Proven;
                if let Some(condition) = question.condition().filter(|_| is_new) {
                    evidence.try_first_moves(
                        cx,
                        &question.proof,
                        condition,
                        stats.nodes / 8 + NODES_A_CLAIM,
                    );
                }
                convincing = (stats.is_proven() && evidence.is_convincing()).then_some(index);
                scores.stats[index] = stats;
            }
            scores.likelihoods[index] = evidence.likelihood();
            scores.weigh(&NET);
        }
        let answer = convincing.or(scores.answer());
        let index = answer.unwrap_or_else(|| scores.fallback());
        let mut selection = self.question(index).0.clone();
        if answer.is_none() && selection.status.is_proven() {
            selection.doubt.get_or_insert(Doubt::OtherTarget);
        }
        selection.is_probable = answer.is_some() || scores.is_probable(index);
        selection.was_cut_short = answer.is_none() && !self.cx.has_nodes_left();
        selection.runner_up = scores.runner_up(index).map(|other| {
            let Selection {
                candidate, proof, ..
            } = self.question(other).0;
            RunnerUp {
                goal: candidate.goal(&proof.board, proof.to_play, proof.region.points),
                target: candidate.roles.stones(),
                all_stones: candidate.roles.objective == Objective::AllStones,
                best_move: scores.stats[other].best.map(Move::Play),
            }
        });
        Ok(selection)
    }

    /// A tesuji often answers several questions, of which one may be far easier to prove than the
    /// likeliest. This gives the one that fits and has had the fewest nodes, or else `next`.
    fn easier_than(
        &mut self,
        next: usize,
        scores: &TargetScores,
        evidence: &mut [Evidence],
    ) -> usize {
        let CandidateStats { stage, nodes, .. } = scores.stats[next];
        if stage != Stage::Open || nodes < NODES_BEFORE_RIVALS {
            return next;
        }
        for (evidence, candidate) in evidence.iter_mut().zip(&self.candidates) {
            evidence.read_endings(self.cx, self.problem, candidate, NODES_AN_ENDING.0);
        }
        let rivals = scores.stats.iter().enumerate().filter(|&(index, it)| {
            matches!(it.stage, Stage::Untried | Stage::Open)
                && it.nodes + it.turn() < nodes
                && evidence[index].fits()
        });
        rivals.min_by_key(|it| it.1.nodes).map_or(next, |it| it.0)
    }

    /// Gives a question its next turn.
    pub fn advance(&mut self, index: usize, mut stats: CandidateStats) -> CandidateStats {
        if stats.stage != Stage::Proven {
            return self.search(index, stats.nodes, stats.turn());
        }
        let (question, cx) = self.question(index);
        question.count_solutions(cx, &mut stats);
        stats
    }

    /// Searches a question, which has `spent` some nodes, for so many more.
    fn search(&mut self, index: usize, mut spent: u64, nodes: u64) -> CandidateStats {
        let (start, may_look_again) = (self.cx.meter.nodes, self.may_look_again);
        let (question, cx) = self.question(index);
        let Selection {
            proof,
            status,
            doubt,
            ..
        } = question;
        *status = cx
            .within(nodes, |cx| proof.status(cx, &[]))
            .or_earlier(*status);
        spent += cx.meter.nodes - start;
        let is_pointless = status.is_proven()
            && !proof.move_matters(cx, &[], *status, spent / 3 + NODES_FOR_A_PASS);
        *doubt = is_pointless.then_some(Doubt::NoMoveMatters);
        // A book that says "to live" has seen a way, so the whole wall is doubted before it is denied.
        let (exits, brittle) = (proof.region.exits, proof.region.brittle[0]);
        let is_denied =
            is_pointless && status.outcome == Outcome::Dead && !proof.attacker_moves(&[]);
        let looks_again =
            may_look_again && index == 0 && is_denied && !(exits | brittle).is_empty();
        if looks_again {
            let widened = proof.take_in(
                cx,
                exits.spread(proof.board.empty(), 1),
                brittle,
                Bitboard::EMPTY,
            );
            (*status, *doubt) = (
                status.doubted(widened.err().map_or(Doubt::OutOfBudget, Open::doubt)),
                None,
            );
        }
        let stats = question.stats(cx, spent);
        self.may_look_again &= !looks_again;
        stats
    }
}
