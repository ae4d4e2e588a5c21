//! Turns the reading of the chosen string into a solution.

use super::choice::Choice;
use super::{Quarry, Tactician, for_killer};
use crate::board::{Bitboard, Board, Colour, Move};
use crate::capture::question::Question;
use crate::capture::{Effort, Reading, Verdict};
use crate::problem::{Frame, Goal, Ko, Outcome, Problem, Solution};

/// For a question about a string that is known to be the target.
const THOROUGH: u64 = 4_000_000;
const PER_MOVE: u64 = 30_000;
/// A capture that survives this many retakes of a ko is taken not to depend on threats.
const RETAKES_FOR_PROOF: u8 = 6;

fn outcome(for_killer: Verdict) -> Outcome {
    match for_killer {
        Verdict::Success => Outcome::Dead,
        Verdict::GoodKo | Verdict::BadKo => Outcome::Ko,
        Verdict::Failure => Outcome::Alive,
        Verdict::Unknown => Outcome::Unknown,
    }
}

impl Tactician {
    pub(super) fn answer(
        &mut self,
        problem: &Problem,
        choice: &Choice,
        all_moves: bool,
        after: &[Move],
    ) -> Result<Solution, String> {
        let (mut board, mut mover, quarry) = (problem.board, problem.to_play, choice.main.quarry);
        for &played in after {
            let name = board.size().move_name(played);
            board
                .play(mover, played)
                .map_err(|error| format!("{mover} cannot play {name}: {error}"))?;
            mover = !mover;
        }
        let mut reading = choice.main.first;
        let captured = for_killer(quarry, mover, reading.guess) == Verdict::Success;
        if !after.is_empty() || (!captured && !choice.in_doubt && !self.meter.is_spent()) {
            // The ladder that leaves the diagram is the last resort.
            if problem.region.is_none()
                && (!captured || !after.is_empty())
                && problem.target.is_some()
            {
                self.arena = board.points();
            }
            let deeper = self.read(&board, quarry, mover, THOROUGH);
            let gained =
                for_killer(quarry, mover, deeper.guess) >= for_killer(quarry, mover, reading.guess);
            if !after.is_empty() || (gained && deeper.nodes > reading.nodes / 2) {
                reading = deeper;
            }
        }
        let fate = for_killer(quarry, mover, reading.guess);
        let line = self.main_line(&board, quarry, mover, reading);
        let mut solution = Solution {
            to_play: mover,
            goal: match choice.goal(problem, &problem.board) {
                goal if mover == problem.to_play => goal,
                _ if mover == quarry.killer => Goal::Capture,
                _ => Goal::Escape,
            },
            target: choice.main.stones,
            outcome: outcome(fate),
            proven: fate == Verdict::Success
                && !choice.in_doubt
                && !choice.is_slight(problem)
                && quarry.friend.is_none()
                && self.proves(&board, quarry, mover),
            best_move: reading.best_move.filter(|&played| played != Move::Pass),
            line,
            ko: (outcome(fate) == Outcome::Ko).then(|| Ko {
                takes_first: if reading.guess == Verdict::GoodKo {
                    mover
                } else {
                    !mover
                },
                threats_needed: u8::from(reading.guess == Verdict::BadKo),
            }),
            moves: None,
            best_moves: None,
            frame: Frame {
                region: board.points(),
                ..Frame::default()
            },
            notes: problem.notes.clone(),
            nodes: 0,
            seconds: 0.0,
        };
        if reading.verdict == Verdict::Unknown && reading.guess == Verdict::Failure {
            solution.best_move = self.candidates(&board, quarry, mover).first().copied();
            solution.line = solution.best_move.into_iter().collect();
        }
        if fate == Verdict::Failure && solution.goal == Goal::Race {
            self.look_for_seki(&board, quarry, &mut solution);
        }
        solution
            .notes
            .extend(solution.proven.then(|| Frame::NO_ASSUMPTION.into()));
        if choice.in_doubt {
            solution.notes.push(
                "Other strings are at stake too; mark the target to be sure of the question."
                    .into(),
            );
        } else if choice.is_slight(problem) {
            let note = "Only one stone is at stake; mark the target to be sure of the question.";
            solution.notes.push(note.into());
        }
        if let Some(friend) = quarry.friend {
            let friend = board.size().vertex(friend);
            solution.notes.push(format!(
                "The question is whether the target connects to {friend}."
            ));
        } else if fate != Verdict::Success {
            solution.notes.push(format!(
                "The attacker tried only likely moves, and gave up on a string with more than {} liberties.",
                quarry.liberty_bound
            ));
        }
        if all_moves {
            self.weigh_all_moves(&board, quarry, &mut solution);
        }
        (solution.nodes, solution.seconds) = (self.meter.nodes, self.meter.seconds());
        Ok(solution)
    }

    /// Whether the capture holds against every reply, and against any number of ko threats.
    fn proves(&mut self, board: &Board, quarry: Quarry, mover: Colour) -> bool {
        let effort = Effort {
            retakes: RETAKES_FOR_PROOF,
            ..self.effort(THOROUGH)
        };
        let reading = self
            .reader
            .read(&self.capture(quarry), board, mover, effort);
        self.meter.nodes += reading.nodes.min(effort.nodes);
        for_killer(quarry, mover, reading.verdict) == Verdict::Success
    }

    /// A race that cannot be won may still be drawn.
    fn look_for_seki(&mut self, board: &Board, quarry: Quarry, solution: &mut Solution) {
        let liberties = board.liberties(board.string(quarry.stone));
        let touching = (board.string(quarry.stone).adjacent() & board.stones(quarry.killer))
            .flood(board.stones(quarry.killer));
        let sharing = touching
            .components()
            .filter(|&string| board.liberties(string).intersects(liberties));
        let own = sharing
            .min_by_key(|&string| (board.liberties(string) - liberties).len())
            .and_then(Bitboard::first);
        let Some(own) = own else { return };
        let effort = self.effort(PER_MOVE);
        let saved = self.reader.survive_race(board, own, quarry.stone, effort);
        self.meter.nodes += saved.nodes.min(effort.nodes);
        let is_closed = |stone| {
            board.string(stone).spread(board.empty(), 4) == board.string(stone).flood(board.empty())
        };
        if saved.guess == Verdict::Success && is_closed(own) && is_closed(quarry.stone) {
            solution.outcome = Outcome::Seki;
            solution.best_move = saved.best_move.filter(|&played| played != Move::Pass);
            solution.line = solution.best_move.into_iter().collect();
        }
    }

    /// The moves worth a look, the likeliest first.
    fn candidates(&mut self, board: &Board, quarry: Quarry, mover: Colour) -> Vec<Move> {
        let question = self.capture(quarry);
        self.reader
            .with_search(&question, board, Effort::GLANCE, |search| {
                search.likeliest(&question.outlook(search.table, mover), mover)
            })
    }

    fn main_line(
        &mut self,
        board: &Board,
        quarry: Quarry,
        mover: Colour,
        reading: Reading,
    ) -> Vec<Move> {
        let effort = self.effort(2 * reading.nodes + PER_MOVE);
        let (line, nodes) = match (quarry.race(board), quarry.link(board)) {
            (Some(race), _) => self.reader.main_line(&race, board, mover, reading, effort),
            (_, Some(link)) => self.reader.main_line(&link, board, mover, reading, effort),
            _ => self
                .reader
                .main_line(&self.capture(quarry), board, mover, reading, effort),
        };
        self.meter.nodes += nodes.min(effort.nodes);
        line
    }

    fn weigh_all_moves(&mut self, board: &Board, quarry: Quarry, solution: &mut Solution) {
        let mover = solution.to_play;
        let mut moves = self.candidates(board, quarry, mover);
        moves.retain(|&played| Some(played) != solution.best_move);
        let mut outcomes: Vec<_> = solution
            .best_move
            .map(|played| (played, solution.outcome))
            .into_iter()
            .collect();
        for played in moves.into_iter().chain([Move::Pass]) {
            if let Some(reading) = self.read_after(board, quarry, (mover, played), PER_MOVE) {
                let verdict = if self.meter.is_spent() {
                    reading.verdict
                } else {
                    reading.guess
                };
                outcomes.push((played, outcome(for_killer(quarry, mover, verdict))));
            }
        }
        outcomes.sort_by_key(|&(_, outcome)| outcome != solution.outcome);
        let best = outcomes
            .iter()
            .filter(|&&(played, outcome)| outcome == solution.outcome && played != Move::Pass);
        solution.best_moves = Some(best.map(|&(played, _)| played).collect());
        solution.moves = Some(outcomes);
    }
}
