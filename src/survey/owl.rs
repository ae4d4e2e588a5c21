//! The life and death of a group in a full position.

use std::time::Instant;

use super::frame::Subject;
use crate::analysis::{Analysis, Safety};
use crate::board::{Board, Colour, Move, Point};
use crate::capture::search::K;
use crate::capture::{Reading, Verdict};
use crate::problem::{Outcome, Solution};
use crate::search::Budget;
use crate::solve::{Options, Solver};

const MEMORY: usize = 32 << 20;

/// Puts questions about groups to the life-and-death solver.
#[derive(Default)]
pub struct Owl {
    /// Made on first use, since most sessions never ask.
    solver: Option<Solver>,
}

impl Owl {
    /// What `mover` achieves for or against the group through `stone`. Seki counts as life.
    ///
    /// The verdict is that of the widest frame that was solved. Without one it is unknown, and
    /// the guess is static analysis's.
    pub fn read(
        &mut self,
        analysis: &Analysis,
        stone: Point,
        mover: Colour,
        budget: Budget,
    ) -> Reading {
        let (Some(subject), Some(group)) =
            (Subject::new(analysis, stone), analysis.group_at(stone))
        else {
            return Reading::VOID;
        };
        let solver = self.solver.get_or_insert_with(|| Solver::new(MEMORY));
        let defending = mover == group.colour;
        let hopeless = if defending {
            group.life < K[33]
        } else {
            group.life > K[34]
        };
        let mut reading = Reading {
            verdict: Verdict::Unknown,
            guess: if hopeless {
                Verdict::Failure
            } else {
                Verdict::Success
            },
            best_move: None,
            nodes: 0,
        };
        let start = Instant::now();
        for margin in K[35] as usize..=K[36] as usize {
            let mut options = Options::default();
            options.budget.time = budget.time.map(|time| time.saturating_sub(start.elapsed()));
            options.budget.nodes = budget
                .nodes
                .map(|nodes| nodes.saturating_sub(reading.nodes));
            let problem = subject.problem(mover, margin);
            let Ok(solution) = solver.solve(&problem, &options) else {
                break;
            };
            if std::env::var("V").is_ok() {
                eprintln!(
                    "  m{margin} r{} {:?} {} {:?} n{} life {:.2} room {}",
                    (problem.region.unwrap() & problem.board.empty()).len(),
                    solution.outcome,
                    solution.proven,
                    solution
                        .best_move
                        .map(|m| problem.board.size().move_name(m)),
                    solution.nodes,
                    group.life,
                    group.room
                );
            }
            reading.nodes += solution.nodes;
            if solution.outcome == Outcome::Unknown {
                if reading.verdict == Verdict::Unknown {
                    reading.best_move = solution.best_move;
                }
                break;
            }
            reading.verdict = verdict(&solution, defending);
            reading.guess = reading.verdict;
            reading.best_move = solution.best_move.or(Some(Move::Pass));
        }
        let _ = Safety::Alive;
        let _: Option<&Board> = None;
        reading
    }
}

fn verdict(solution: &Solution, defending: bool) -> Verdict {
    match solution.outcome {
        Outcome::Ko
            if solution
                .ko
                .is_some_and(|ko| ko.takes_first == solution.to_play) =>
        {
            Verdict::GoodKo
        }
        Outcome::Ko => Verdict::BadKo,
        outcome if (outcome == Outcome::Dead) == defending => Verdict::Failure,
        _ => Verdict::Success,
    }
}
