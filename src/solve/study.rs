//! One problem under search: its proofs, its budget and its solution.

use super::level::Level;
use super::prover::{Equipment, Task};
use super::siege::Siege;
use super::tools::Tools;
use super::verdict::{ko_level, level_to_reach};
use super::{SolveError, Solver};
use crate::board::{Board, Colour, Move};
use crate::framing::Roles;
use crate::problem::{Frame, Goal, Outcome, Problem, Solution};
use crate::search::{Budget, Meter};

/// A solved problem that can be asked about other lines. A line is a list of moves from the
/// problem's position, the colours alternating.
pub struct Study<'a> {
    pub(super) tools: Tools<'a>,
    pub(super) siege: Siege<'a>,
    /// Nothing but the position says what the problem is about.
    pub(super) is_unmarked: bool,
    /// The target is marked, or is all of the defender's stones and has no way out.
    pub(super) target_is_sure: bool,
    /// The first move to give, if it is one of several solutions.
    pub(super) favourite: Option<Move>,
    /// The moves played before the question is put.
    opening: Vec<Move>,
    pub(super) solution: Solution,
}

impl<'a> Study<'a> {
    /// Draws a problem's first region, without proving anything.
    pub(super) fn open(
        solver: &'a mut Solver,
        problem: &Problem,
        budget: Budget,
        equipment: Equipment<'a>,
    ) -> Result<Study<'a>, SolveError> {
        let meter = Meter::start(budget);
        let Problem { board, to_play, .. } = *problem;
        let roles = Roles::of(problem).map_err(|error| SolveError(error.to_string()))?;
        let is_whole = roles.target == board.stones(!roles.attacker);
        solver.engine.forget();
        let task = Task {
            board,
            to_play,
            equipment,
            threads: solver.threads,
            pattern_bytes: solver.pattern_bytes,
            provers: 0,
        };
        let mut tools = Tools {
            engine: &mut solver.engine,
            reader: &mut solver.reader,
            task,
            meter,
            ceiling: u64::MAX,
        };
        let siege = Siege::new(&mut tools, roles, problem.region);
        let solution = Solution {
            to_play,
            goal: Goal::Live,
            target: siege.roles.target,
            outcome: Outcome::Unknown,
            proven: false,
            best_move: None,
            line: Vec::new(),
            ko: None,
            moves: None,
            best_moves: None,
            frame: Frame::default(),
            notes: problem.notes.clone(),
            nodes: 0,
            seconds: 0.0,
        };
        Ok(Study {
            tools,
            is_unmarked: (problem.target, problem.goal, problem.region) == (None, None, None),
            target_is_sure: problem.target.is_some()
                || (is_whole && siege.setting().exits.is_empty()),
            siege,
            favourite: None,
            opening: Vec::new(),
            solution,
        })
    }

    /// Solves the problem, and then, for the target that it took, the position after `opening`.
    pub(super) fn settle(&mut self, opening: &[Move]) -> Result<(), SolveError> {
        self.board_after(opening)?;
        let mut finding = self.read_diagram();
        if !opening.is_empty() {
            finding = self.find_again(opening, &finding);
            self.opening = opening.to_vec();
        }
        let (finding, terms) = self.with_ko_terms(opening, finding);
        self.write_up(opening, finding, terms);
        Ok(())
    }

    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The target's fate after `line`; unknown if the budget runs out or the line leaves the frame.
    pub fn outcome_after(&mut self, line: &[Move]) -> Outcome {
        self.verdict(&self.whole_line(line), &mut None)
            .map_or(Outcome::Unknown, |verdict| verdict.outcome)
    }

    /// Whether the side to play still gets the solution's outcome, or better, after `line`.
    pub fn keeps(&mut self, line: &[Move]) -> Option<bool> {
        self.keeps_within(line, u64::MAX)
    }

    pub(super) fn keeps_within(&mut self, line: &[Move], most_nodes: u64) -> Option<bool> {
        let outcome = Some(self.solution.outcome).filter(|&outcome| outcome != Outcome::Unknown)?;
        let Some(level) =
            level_to_reach(outcome, self.solution.to_play == self.siege.roles.attacker)
        else {
            return Some(true);
        };
        self.wins_after(line, level, most_nodes)
    }

    /// As [`Study::keeps`], but a ko must be kept on the solution's terms.
    pub fn keeps_terms(&mut self, line: &[Move]) -> Option<bool> {
        let Some(ko) = self.solution.ko else {
            return self.keeps(line);
        };
        let level = ko_level(
            ko.threats_needed as i8,
            self.solution.to_play == self.siege.roles.attacker,
        );
        self.wins_after(line, level, u64::MAX)
    }

    /// Whether the defender wins the question of [`Study::keeps`] after `line`, by a proof that
    /// uses a way out.
    pub fn needs_way_out(&mut self, line: &[Move]) -> bool {
        let line = self.whole_line(line);
        let is_attacker = self.solution.to_play == self.siege.roles.attacker;
        let answer = level_to_reach(self.solution.outcome, is_attacker)
            .and_then(|level| self.ask(&line, level, u64::MAX).ok());
        let ways_out = self.siege.setting().friends | self.siege.setting().open_board;
        answer.is_some_and(|it| {
            !it.attacker_wins && (it.zone.adjacent() | it.zone).intersects(ways_out)
        })
    }

    fn wins_after(&mut self, line: &[Move], level: Level, most_nodes: u64) -> Option<bool> {
        let answer = self.ask(&self.whole_line(line), level, most_nodes).ok()?;
        Some(answer.mover_wins == line.len().is_multiple_of(2))
    }

    /// Whether the budget is used up.
    pub fn is_spent(&self) -> bool {
        self.tools.meter.is_spent()
    }

    pub(super) fn whole_line(&self, line: &[Move]) -> Vec<Move> {
        [&self.opening, line].concat()
    }

    pub(super) fn mover(&self, line: &[Move]) -> Colour {
        self.tools.task.mover(line)
    }

    pub(super) fn attacker_moves(&self, line: &[Move]) -> bool {
        self.mover(line) == self.siege.roles.attacker
    }

    pub(super) fn board_after(&self, line: &[Move]) -> Result<Board, SolveError> {
        let mut board = self.tools.task.board;
        for (index, &played) in line.iter().enumerate() {
            let colour = self.mover(&line[..index]);
            board.play(colour, played).map_err(|error| {
                SolveError(format!(
                    "{colour} cannot play {}: {error}",
                    board.size().move_name(played)
                ))
            })?;
        }
        Ok(board)
    }
}
