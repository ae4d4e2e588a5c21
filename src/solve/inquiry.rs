//! Searching the questions that a diagram may ask, in turns, until one can be answered.

use super::ballot::{Ballot, NET};
use super::evidence::{Claim, Evidence};
use super::progress::{MOST_SOLUTIONS, Progress, Stage};
use super::siege::{Front, Siege};
use super::status::Status;
use super::tools::Tools;
use super::trust::{self, Finding};
use crate::board::{Bitboard, Move, Point};
use crate::framing::{Candidate, FramingError, Subject};
use crate::problem::{Outcome, Problem, RunnerUp};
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

/// The question that was taken, and what was found.
pub struct Reading {
    pub candidate: Candidate,
    pub finding: Finding,
    pub runner_up: Option<RunnerUp>,
}

pub struct Inquiry<'a> {
    /// Its front is that of the current question.
    pub siege: Siege<'a>,
    pub candidates: Vec<Candidate>,
    current: usize,
    /// The fronts of the others that have been searched.
    parked: Vec<Option<Front<'a>>>,
    findings: Vec<Option<Finding>>,
    stated_region: Option<Bitboard>,
    may_look_again: bool,
}

impl<'a> Inquiry<'a> {
    pub fn open(tools: Tools<'a>, problem: &Problem) -> Result<Inquiry<'a>, FramingError> {
        let candidates = Candidate::all(problem)?;
        let siege = Siege::open(tools, problem, &candidates[0]);
        Ok(Inquiry {
            may_look_again: siege.is_unmarked,
            siege,
            current: 0,
            parked: candidates.iter().map(|_| None).collect(),
            findings: vec![None; candidates.len()],
            stated_region: problem.region,
            candidates,
        })
    }

    pub fn ballot(&self, problem: &Problem) -> Result<Ballot, FramingError> {
        let looks = Candidate::looks(problem, &self.candidates)?;
        Ok(Ballot::new(looks, problem.goal.is_some()))
    }

    /// Picks a question, and leaves the siege with it.
    pub fn read(&mut self, problem: &Problem, claims: &[Claim]) -> Result<Reading, FramingError> {
        if let [candidate] = &self.candidates[..] {
            let (candidate, mut spent) = (candidate.clone(), 0);
            while self.search(&mut spent, u64::MAX).is_unfinished()
                && self.siege.tools.has_nodes_left()
            {}
            return Ok(Reading {
                candidate,
                finding: self.finding(0),
                runner_up: None,
            });
        }
        let mut ballot = self.ballot(problem)?;
        ballot.weigh(&NET);
        let mut evidence = Vec::from_iter(self.candidates.iter().map(|_| Evidence::new(claims)));
        let mut convincing = None;
        while let Some(next) = ballot.next()
            && convincing.is_none()
            && self.siege.tools.has_nodes_left()
        {
            let index = self.easier_than(next, &ballot, &mut evidence);
            let (evidence, before) = (&mut evidence[index], ballot.progress[index]);
            let nodes = (before.turn() / ENDING_SHARE).clamp(NODES_AN_ENDING.0, NODES_AN_ENDING.1);
            // What the endings show may give the turn to another question.
            if !evidence.read_endings(&mut self.siege, &self.candidates[index], nodes) {
                let progress = self.advance(index, before);
                let is_new = progress.stage == Stage::Proven && before.stage != Stage::Proven;
                if let Some(condition) = self.condition().filter(|_| is_new) {
                    evidence.try_first_moves(
                        &mut self.siege,
                        condition,
                        progress.nodes / 8 + NODES_A_CLAIM,
                    );
                }
                convincing = (progress.is_proven() && evidence.is_convincing()).then_some(index);
                ballot.progress[index] = progress;
            }
            ballot.likelihoods[index] = evidence.likelihood();
            ballot.weigh(&NET);
        }
        Ok(self.conclude(&ballot, convincing.or(ballot.answer())))
    }

    /// A tesuji often answers several questions, of which one may be far easier to prove than the
    /// likeliest. This gives the one that fits and has had the fewest nodes, or else `next`.
    fn easier_than(&mut self, next: usize, ballot: &Ballot, evidence: &mut [Evidence]) -> usize {
        let Progress { stage, nodes, .. } = ballot.progress[next];
        if stage != Stage::Open || nodes < NODES_BEFORE_RIVALS {
            return next;
        }
        for (evidence, candidate) in evidence.iter_mut().zip(&self.candidates) {
            evidence.read_endings(&mut self.siege, candidate, NODES_AN_ENDING.0);
        }
        let rivals = ballot.progress.iter().enumerate().filter(|&(index, it)| {
            matches!(it.stage, Stage::Untried | Stage::Open)
                && it.nodes + it.turn() < nodes
                && evidence[index].fits()
        });
        rivals.min_by_key(|it| it.1.nodes).map_or(next, |it| it.0)
    }

    fn conclude(&mut self, ballot: &Ballot, answer: Option<usize>) -> Reading {
        let index = answer.unwrap_or_else(|| ballot.fallback());
        let runner_up = ballot.runner_up(index).map(|other| {
            self.turn_to(other);
            let (siege, candidate) = (&self.siege, &self.candidates[other]);
            let task = &siege.tools.task;
            RunnerUp {
                goal: candidate.goal(&task.board, task.to_play, siege.region().points),
                target: candidate.roles.target,
                best_move: ballot.progress[other].best.map(Move::Play),
            }
        });
        self.turn_to(index);
        let finding = match self.finding(index) {
            Finding::Proven(status) if answer.is_none() => Finding::Doubtful(status),
            finding => finding,
        };
        Reading {
            candidate: self.candidates[index].clone(),
            finding,
            runner_up,
        }
    }

    fn finding(&self, index: usize) -> Finding {
        let unknown = Status::guess(Outcome::Unknown, None);
        self.findings[index].unwrap_or(Finding::Open(Open::OutOfBudget(None), unknown))
    }

    pub fn turn_to(&mut self, index: usize) {
        if index == self.current {
            return;
        }
        let Siege { tools, front, .. } = &mut self.siege;
        let new = || Front::new(tools, &self.candidates[index], self.stated_region);
        let next = self.parked[index].take().unwrap_or_else(new);
        self.parked[self.current] = Some(std::mem::replace(front, next));
        self.current = index;
        let mut room = tools.parking_bytes;
        for front in self.parked.iter_mut().flatten() {
            room -= front.prover.shrink_to(room);
        }
    }

    /// Gives a question its next turn.
    pub fn advance(&mut self, index: usize, mut progress: Progress) -> Progress {
        let start = self.siege.tools.meter.nodes;
        self.turn_to(index);
        if progress.stage == Stage::Proven {
            self.count_solutions(&mut progress);
            return progress;
        }
        progress.nodes += self.siege.tools.meter.nodes - start;
        let mut spent = progress.nodes;
        let finding = self.search(&mut spent, progress.turn());
        self.progress(finding, spent)
    }

    /// Searches the current question for so many `nodes`, and adds them to those `spent` on it.
    fn search(&mut self, spent: &mut u64, nodes: u64) -> Finding {
        let (start, known) = (self.siege.tools.meter.nodes, self.findings[self.current]);
        let found = self.siege.within(nodes, |siege| trust::prove(siege, &[]));
        *spent += self.siege.tools.meter.nodes - start;
        let finding = match (trust::appraise(&mut self.siege, &[], found, *spent), known) {
            (Finding::Pointless(status), _) if status.outcome == Outcome::Dead => {
                self.look_again(status)
            }
            (Finding::Open(reason, guess), Some(known)) if guess.outcome == Outcome::Unknown => {
                let Status { outcome, best, .. } = known.status();
                Finding::Open(reason, Status::guess(outcome, guess.best.or(best)))
            }
            (finding, _) => finding,
        };
        self.findings[self.current] = Some(finding);
        finding
    }

    /// A book that says "to live" has seen a way, so the whole wall is doubted before it is denied.
    fn look_again(&mut self, dead: Status) -> Finding {
        let (board, siege) = (self.siege.tools.task.board, &mut self.siege);
        let setting = *siege.region();
        let is_main = self.candidates[self.current].subject == Subject::Main;
        let has_doubts = !siege.front.is_given && !(setting.exits | setting.brittle[0]).is_empty();
        if !(self.may_look_again && is_main && has_doubts) || siege.attacker_moves(&[]) {
            return Finding::Pointless(dead);
        }
        self.may_look_again = false;
        let points = setting.exits.spread(board.empty(), 1);
        let widened = siege.take_in(points, setting.brittle[0], Bitboard::EMPTY);
        Finding::Open(widened.err().unwrap_or(Open::OutOfBudget(None)), dead)
    }

    fn progress(&mut self, finding: Finding, nodes: u64) -> Progress {
        let (status, natural) = (finding.status(), self.siege.natural_moves(&[]));
        let (stage, best) = match finding {
            Finding::Proven(_) | Finding::Doubtful(_) => (Stage::Proven, status.best),
            Finding::Pointless(_) => (Stage::Pointless, None),
            Finding::Open(Open::OutOfBudget(_), _) => {
                (Stage::Open, status.best.or(natural.first().map(|it| it.0)))
            }
            Finding::Open(..) => (Stage::Abandoned, status.best),
        };
        let proof = self
            .condition()
            .and_then(|condition| self.siege.recall(&[], condition));
        let (board, setting) = (&self.siege.tools.task.board, self.siege.region());
        let mut ranked = Outcome::ranked(self.siege.attacker_moves(&[])).into_iter();
        let point = best.and_then(Move::point);
        Progress {
            stage,
            nodes,
            rank: ranked.position(|it| it == status.outcome),
            best: point,
            obviousness: (natural.iter().find(|it| Some(it.0) == best)).map_or(0.0, |it| it.1),
            solutions: Bitboard::from_iter(point.filter(|_| stage == Stage::Proven)),
            failures: 0,
            pass_fails: None,
            size: proof
                .filter(|_| stage == Stage::Proven)
                .map_or(0.0, |it| it.size),
            target: setting.target,
            is_group: self.candidates[self.current].subject != Subject::String,
            room: (setting.points & board.empty()).len(),
            break_outs: self.siege.front.break_outs,
            gets_out: status.assumes.escape || status.assumes.safe.intersects(setting.friends),
        }
    }

    fn count_solutions(&mut self, progress: &mut Progress) {
        let (nodes, mut failures) = (progress.nodes / 8 + NODES_A_SOLUTION, 0);
        let natural = self.siege.natural_moves(&[]).into_iter();
        for point in natural.filter_map(|it| it.0.point()) {
            if progress.solutions.len() == MOST_SOLUTIONS || failures == MOST_FAILURES {
                break;
            }
            match progress.solutions.contains(point) || self.solves(point, nodes) == Some(true) {
                true => progress.solutions.insert(point),
                false => {
                    failures += 1;
                    progress.failures +=
                        usize::from(self.fails(Move::Play(point), nodes / 2) == Some(true));
                }
            }
        }
        progress.pass_fails = self.fails(Move::Pass, nodes);
        // A count that the budget cut short would flatter the question.
        if self.siege.tools.has_nodes_left() {
            progress.stage = Stage::Counted;
        }
    }

    /// Where the side to play reaches the current question's outcome, with the exits against it.
    fn condition(&self) -> Option<KoCondition> {
        let attacks = self.siege.attacker_moves(&[]);
        let condition =
            KoCondition::to_reach(self.finding(self.current).status().outcome, attacks)?;
        Some(condition.running(attacks))
    }

    /// Whether a first move reaches the outcome.
    pub fn solves(&mut self, point: Point, nodes: u64) -> Option<bool> {
        match self
            .siege
            .glance(&[Move::Play(point)], self.condition()?, nodes)
        {
            Ok(answer) => Some(!answer.mover_wins),
            Err(Open::OutOfBudget(_)) => None,
            Err(_) => Some(false),
        }
    }

    /// Whether a first move misses it, although the target may run.
    fn fails(&mut self, played: Move, nodes: u64) -> Option<bool> {
        let answer = self
            .siege
            .glance(&[played], self.condition()?.running(true), nodes);
        Some(answer.ok()?.mover_wins)
    }
}
