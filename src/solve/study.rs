//! One problem under search: its frames, its budget and its solution.

use super::level::Level;
use super::prover::{Equipment, Open, Prover, Task};
use super::verdict::{Verdict, ko_level, level_to_reach, preferences};
use super::{SolveError, Solver};
use crate::board::{Bitboard, Board, Colour, Move};
use crate::framing::{self, Frames, Roles};
use crate::problem::{Frame, Goal, Outcome, Problem, Solution};
use crate::search::{Budget, Meter};

/// A solved problem that can be asked about other lines. A line is a list of moves from the
/// problem's position, the colours alternating.
pub struct Study<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) provers: Vec<Box<dyn Prover + 'a>>,
    pub(super) frames_in_use: usize,
    pub(super) meter: Meter,
    board: Board,
    to_play: Colour,
    attacker: Colour,
    /// The moves played before the question is put.
    opening: Vec<Move>,
    solution: Solution,
}

impl<'a> Study<'a> {
    pub(super) fn open(
        solver: &'a mut Solver,
        problem: &Problem,
        budget: Budget,
        opening: &[Move],
        equipment: Equipment<'a>,
    ) -> Result<Study<'a>, SolveError> {
        let meter = Meter::start(budget);
        let Problem { board, to_play, .. } = *problem;
        let roles = Roles::of(problem).map_err(|error| SolveError(error.to_string()))?;
        let Frames {
            settings: frames,
            trusted,
        } = framing::frames(&board, &roles, problem.region);
        solver.engine.forget();
        let task = Task {
            board,
            to_play,
            equipment,
            threads: solver.threads,
            pattern_bytes: solver.pattern_bytes / frames.len(),
        };
        let provers = frames
            .into_iter()
            .enumerate()
            .map(|(number, setting)| task.prover(setting, number))
            .collect();
        let mover = if opening.len().is_multiple_of(2) {
            to_play
        } else {
            !to_play
        };
        let solution = Solution {
            to_play: mover,
            goal: if mover == roles.attacker {
                Goal::Kill
            } else {
                Goal::Live
            },
            target: roles.target,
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
        let mut study = Study {
            solver,
            provers,
            frames_in_use: 1,
            meter,
            board,
            to_play,
            attacker: roles.attacker,
            opening: opening.to_vec(),
            solution,
        };
        study.board_after(opening)?;
        study.settle(trusted, problem.target.is_some());
        Ok(study)
    }

    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The target's fate after `line`; unknown if the budget runs out or the line leaves the frame.
    pub fn outcome_after(&mut self, line: &[Move]) -> Outcome {
        self.verdict(&self.whole_line(line))
            .map_or(Outcome::Unknown, |verdict| verdict.outcome)
    }

    /// Whether the side to play still gets the solution's outcome, or better, after `line`.
    pub fn keeps(&mut self, line: &[Move]) -> Option<bool> {
        let outcome = Some(self.solution.outcome).filter(|&outcome| outcome != Outcome::Unknown)?;
        let Some(level) = level_to_reach(outcome, self.solution.to_play == self.attacker) else {
            return Some(true);
        };
        self.wins_after(line, level)
    }

    /// As [`Study::keeps`], but a ko must be kept on the solution's terms.
    pub fn keeps_terms(&mut self, line: &[Move]) -> Option<bool> {
        let Some(ko) = self.solution.ko else {
            return self.keeps(line);
        };
        let level = ko_level(
            ko.threats_needed as i8,
            self.solution.to_play == self.attacker,
        );
        self.wins_after(line, level)
    }

    fn wins_after(&mut self, line: &[Move], level: Level) -> Option<bool> {
        let answer = self.ask(&self.whole_line(line), level, u64::MAX).ok()?;
        Some(answer.mover_wins == line.len().is_multiple_of(2))
    }

    /// Whether the budget is used up.
    pub fn is_spent(&self) -> bool {
        self.meter.is_spent()
    }

    pub(super) fn whole_line(&self, line: &[Move]) -> Vec<Move> {
        [&self.opening, line].concat()
    }

    pub(super) fn mover(&self, line: &[Move]) -> Colour {
        if line.len().is_multiple_of(2) {
            self.to_play
        } else {
            !self.to_play
        }
    }

    pub(super) fn attacker_moves(&self, line: &[Move]) -> bool {
        self.mover(line) == self.attacker
    }

    /// The board after `line`, and the stones captured on the way.
    pub(super) fn board_after(&self, line: &[Move]) -> Result<(Board, Bitboard), SolveError> {
        let (mut board, mut captured) = (self.board, Bitboard::EMPTY);
        for (index, &played) in line.iter().enumerate() {
            let colour = self.mover(&line[..index]);
            captured |= board.play(colour, played).map_err(|error| {
                SolveError(format!(
                    "{colour} cannot play {}: {error}",
                    board.size().move_name(played)
                ))
            })?;
        }
        Ok((board, captured))
    }

    /// Solves in each frame in turn, so that a tighter one leaves a guess if a wider one is cut short.
    /// Past the trusted frame it goes on only while the result is not what a problem would have.
    fn settle(&mut self, trusted: usize, is_plain: bool) {
        let line = self.opening.clone();
        let (mut found, mut guess, mut proven) = (None, None, false);
        for count in 1..=self.provers.len() {
            self.frames_in_use = count;
            match self.verdict(&line) {
                Ok(mut verdict) if count >= trusted => {
                    let matters = self.move_matters(&line, verdict);
                    verdict.best = verdict.best.filter(|_| matters || !is_plain);
                    // Life, once proven, stands in every wider frame.
                    let is_final = count == self.provers.len() || verdict.outcome == Outcome::Alive;
                    proven = matters || (is_final && is_plain);
                    found = Some((verdict, count));
                    if matters || is_final {
                        break;
                    }
                }
                Ok(verdict) => found = Some((verdict, count)),
                Err(Open::LeavesFrame) => {}
                Err(Open::OutOfBudget(favourite)) => {
                    guess = favourite;
                    break;
                }
            }
        }
        self.solution.proven = proven;
        if let Some((verdict, count)) = found {
            if std::env::var("V").is_ok() {
                self.solution
                    .notes
                    .push(format!("{count}/{}/{trusted}", self.frames_in_use));
            } // DEBUG
            self.frames_in_use = count;
            self.describe(&line, verdict);
        }
        if !proven && self.solution.best_move.is_none() {
            let natural = self.natural_moves(&line).first().map(|&(played, _)| played);
            self.solution.best_move = guess.filter(|&played| played != Move::Pass).or(natural);
            self.solution.line = self.solution.best_move.into_iter().collect();
        }
        let setting = self.provers[self.frames_in_use - 1].setting();
        let borders = (setting.region.adjacent() & self.board.occupied()) - setting.region;
        let safe = Colour::BOTH
            .map(|colour| self.board.stones(colour))
            .map(|stones| (borders & stones).flood(stones));
        self.solution.frame = Frame {
            region: setting.region,
            safe: safe[0] | safe[1],
        };
        self.frames_in_use = self.frames_in_use.max(trusted);
        self.note_cost();
    }

    fn describe(&mut self, line: &[Move], Verdict { outcome, mut best }: Verdict) {
        if outcome == Outcome::Ko {
            let (ko, better, settled) = self.ko_terms(line);
            best = better.or(best);
            self.solution.ko = Some(ko);
            if !settled {
                self.solution.notes.push("The budget ran out before the terms of the ko were settled; they may be better than given.".into());
            }
        }
        self.solution.outcome = outcome;
        self.solution.best_move = best.filter(|&played| played != Move::Pass);
        self.solution.line = self.main_line(line, outcome, best);
    }

    fn note_cost(&mut self) {
        (self.solution.nodes, self.solution.seconds) = (self.meter.nodes, self.meter.seconds());
    }

    /// Finds which first moves reach the outcome, and then how the others end.
    pub(super) fn weigh_all_moves(&mut self) {
        let line = self.opening.clone();
        let moves: Vec<Move> = self
            .natural_moves(&line)
            .into_iter()
            .map(|(played, _)| played)
            .chain([Move::Pass])
            .collect();
        // The pass goes first, since its refutation serves for every move that is beside the point.
        self.keeps(&[Move::Pass]);
        let best: Vec<Move> = moves
            .iter()
            .copied()
            .filter(|&played| self.keeps(&[played]) == Some(true))
            .collect();
        let known = Some(self.solution.outcome).filter(|_| self.solution.proven);
        let mut outcomes = Vec::new();
        for &played in &moves {
            let outcome = known
                .filter(|_| best.contains(&played))
                .unwrap_or_else(|| self.outcome_after(&[played]));
            outcomes.push((played, outcome));
        }
        let order = preferences(self.attacker_moves(&line));
        outcomes.sort_by_key(|(_, outcome)| {
            order
                .iter()
                .position(|other| other == outcome)
                .unwrap_or(order.len())
        });
        (self.solution.moves, self.solution.best_moves) = (Some(outcomes), Some(best));
        self.note_cost();
    }
}
