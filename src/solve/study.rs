//! A solved problem, which can be asked about other lines.

use super::evidence::{self, Claim};
use super::inquiry::{Inquiry, Reading};
use super::options::{Options, SolveError};
use super::siege::Siege;
use super::status::prove_status;
use super::tools::Tables;
use super::trust::{self, Finding};
use super::{difficulty, lines, write_up};
use crate::board::{Bitboard, Move};
use crate::framing::{Candidate, Subject};
use crate::net::facts::Stated;
use crate::problem::{Goal, Outcome, Problem, Solution};
use crate::prove::KoCondition;

/// Its lines start where the solution does, and their colours alternate.
pub struct Study<'a> {
    pub siege: Siege<'a>,
    /// The moves played before the question was put.
    opening: Vec<Move>,
    pub solution: Solution,
    pub problem: Problem,
    /// What was found of the problem's own position.
    reading: Reading,
    /// Whether the target is marked, or there is no other.
    is_sure: bool,
}

impl<'a> Study<'a> {
    /// Solves the problem, and then, for the target that it took, the position that `options` name.
    pub fn of(
        tables: &'a mut Tables,
        problem: &Problem,
        options: &Options,
        claims: &[Claim],
    ) -> Result<Study<'a>, SolveError> {
        let board = &problem.board;
        board.after(problem.to_play, &options.after)?;
        let mut tools = tables.tools(problem, options.budget, tables.config);
        tools.task.hints = evidence::hints(claims);
        let mut inquiry = Inquiry::open(tools, problem)?;
        let first = inquiry.siege.region();
        let is_plain = first.target == board.stones(!first.attacker) && first.exits.is_empty();
        let reading = inquiry.read(problem, claims)?;
        let Candidate { roles, subject } = &reading.candidate;
        let is_marked = problem.target.is_some_and(|it| it.intersects(roles.target));
        let mut study = Study {
            siege: inquiry.siege,
            opening: Vec::new(),
            solution: Solution::unknown(problem, Goal::Kill, roles.target),
            problem: problem.clone(),
            is_sure: is_marked || is_plain && *subject == Subject::Main,
            reading,
        };
        study.turn_to(&options.after, options.all_moves);
        Ok(study)
    }

    /// Makes the solution that of the position after `opening`, with the proofs so far.
    pub fn turn_to(&mut self, opening: &[Move], all_moves: bool) {
        let (siege, problem, mut finding) = (&mut self.siege, &self.problem, self.reading.finding);
        if !opening.is_empty() {
            siege.make_room_for(opening.iter().filter_map(|played| played.point()).collect());
            finding = match (trust::prove(siege, opening), finding) {
                (Finding::Proven(status), Finding::Doubtful(_)) => Finding::Doubtful(status),
                (Finding::Proven(status), Finding::Pointless(_)) if !self.is_sure => {
                    Finding::Pointless(status)
                }
                (later, _) => later,
            };
        }
        let (mover, region) = (siege.mover(opening), siege.region().points);
        let stated = problem.goal.filter(|_| mover == problem.to_play);
        let goal =
            stated.unwrap_or_else(|| (self.reading.candidate).goal(&problem.board, mover, region));
        let mut blank = Solution::unknown(problem, goal, siege.front.roles.target);
        (blank.to_play, blank.runner_up) =
            (mover, self.reading.runner_up.filter(|_| opening.is_empty()));
        self.solution = write_up::write_up(siege, blank, opening, finding, self.is_sure);
        self.opening = opening.into();
        self.solution.difficulty = difficulty::difficulty(&self.facts_of_difficulty());
        if all_moves {
            self.weigh_all_moves();
        }
        let meter = &self.siege.tools.meter;
        (self.solution.nodes, self.solution.seconds) = (meter.nodes, meter.seconds());
    }

    /// Goes back to the problem's own position, whose `solution` is known.
    #[cfg(feature = "web")]
    pub fn return_to_start(&mut self, solution: Solution) {
        (self.opening, self.solution) = (Vec::new(), solution);
    }

    pub fn facts_of_difficulty(&mut self) -> Stated {
        difficulty::facts(&mut self.siege, &self.opening, &self.solution)
    }

    /// The target's fate after `line` and the next move towards it, if so many nodes prove them.
    pub fn status_after(&mut self, line: &[Move], nodes: u64) -> Option<(Outcome, Option<Move>)> {
        let line = self.whole_line(line);
        let status = (self.siege).within(nodes, |siege| prove_status(siege, &line, &mut None));
        status.ok().map(|it| (it.outcome, it.best))
    }

    /// The move of the proof that has answered [`Study::keeps`] for `line`.
    pub fn winning_move(&mut self, line: &[Move]) -> Option<Move> {
        let (line, condition) = (self.whole_line(line), self.condition()?);
        self.siege.ask(&line, condition, 0).ok()?.best
    }

    /// Best play for both after `line`, where `outcome` is proven.
    pub fn main_line(&mut self, line: &[Move], outcome: Outcome) -> Vec<Move> {
        let line = self.whole_line(line);
        lines::main_line(&mut self.siege, &line, outcome, None)
    }

    /// Whether the side to play still gets the solution's outcome, or better, after `line`.
    pub fn keeps(&mut self, line: &[Move], most_nodes: u64) -> Option<bool> {
        match self.condition() {
            _ if self.solution.outcome == Outcome::Unknown => None,
            Some(condition) => self.wins_after(line, condition, most_nodes),
            None => Some(true),
        }
    }

    /// As [`Study::keeps`], but a ko must be kept on the solution's terms.
    pub fn keeps_terms(&mut self, line: &[Move], most_nodes: u64) -> Option<bool> {
        let Some(ko) = self.solution.ko else {
            return self.keeps(line, most_nodes);
        };
        let condition =
            KoCondition::with_spare(ko.threats_needed as i8, self.solution.goal.attacks());
        self.wins_after(line, condition, most_nodes)
    }

    /// Whether the defender wins the question of [`Study::keeps`] after `line`, by a proof that
    /// uses a way out.
    pub fn needs_way_out(&mut self, line: &[Move], most_nodes: u64) -> Option<bool> {
        let (line, condition) = (self.whole_line(line), self.condition()?);
        let answer = self.siege.ask(&line, condition, most_nodes).ok()?;
        let ways_out = self.siege.region().friends | self.siege.region().open_board;
        Some(!answer.attacker_wins && (answer.zone.adjacent() | answer.zone).intersects(ways_out))
    }

    /// Grows the frame round `points`.
    pub fn make_room_for(&mut self, points: Bitboard) {
        self.siege.make_room_for(points);
        self.solution.frame = write_up::frame(&self.siege, self.solution.frame.assumes);
    }

    /// Whether the budget is used up.
    pub fn is_spent(&self) -> bool {
        self.siege.tools.meter.is_spent()
    }

    fn condition(&self) -> Option<KoCondition> {
        KoCondition::to_reach(self.solution.outcome, self.solution.goal.attacks())
    }

    fn whole_line(&self, line: &[Move]) -> Vec<Move> {
        [&self.opening, line].concat()
    }

    fn wins_after(
        &mut self,
        line: &[Move],
        condition: KoCondition,
        most_nodes: u64,
    ) -> Option<bool> {
        let answer = self
            .siege
            .ask(&self.whole_line(line), condition, most_nodes);
        Some(answer.ok()?.mover_wins == line.len().is_multiple_of(2))
    }

    /// Finds which first moves reach the outcome, and then how the others end.
    fn weigh_all_moves(&mut self) {
        let natural = self.siege.natural_moves(&self.opening).into_iter();
        // The pass goes first, since its refutation serves for every move that is beside the point.
        let mut moves = Vec::from_iter([Move::Pass].into_iter().chain(natural.map(|it| it.0)));
        let (mut best, mut open) = (Vec::new(), moves.clone());
        let mut nodes = self.siege.tools.meter.nodes / 4 + 1000;
        // In rounds, so that one hard move does not use up the budget of the rest.
        while !open.is_empty() && self.solution.outcome != Outcome::Unknown {
            let is_last_round = self.is_spent();
            open.retain(|&played| {
                let keeps = self.keeps(&[played], nodes);
                best.extend((keeps == Some(true)).then_some(played));
                keeps.is_none()
            });
            if is_last_round || nodes == u64::MAX {
                break;
            }
            nodes = nodes.saturating_mul(3);
        }
        moves.rotate_left(1);
        let known = Some(self.solution.outcome).filter(|_| self.solution.proven);
        let mut outcomes = Vec::new();
        for &played in &moves {
            let outcome = known.filter(|_| best.contains(&played)).unwrap_or_else(|| {
                (self.status_after(&[played], u64::MAX)).map_or(Outcome::Unknown, |it| it.0)
            });
            outcomes.push((played, outcome));
        }
        let order = Outcome::ranked(self.solution.goal.attacks());
        outcomes.sort_by_key(|it| order.iter().take_while(|&&other| other != it.1).count());
        moves.retain(|played| best.contains(played));
        (self.solution.moves, self.solution.best_moves) = (Some(outcomes), Some(moves));
    }
}
