//! The life and death of a group in a full position.

use super::frame::Subject;
use crate::analysis::Analysis;
use crate::board::{Move, Point};
use crate::capture::{Reading, Verdict, part};
use crate::problem::{Outcome, Solution};
use crate::search::{Budget, Meter};
use crate::solve::{Options, Solver};

const MEMORY: usize = 32 << 20;
const WIDEST_MARGIN: usize = 3;
/// Between these static chances of life, the guess is that whoever moves first succeeds.
const SURELY_DEAD: f32 = 0.05;
const SURELY_ALIVE: f32 = 0.99;

/// Puts questions about groups to the life-and-death solver.
#[derive(Default)]
pub struct Owl {
    /// Made on first use, since most sessions never ask.
    solver: Option<Solver>,
}

/// The fate of a group.
pub enum Status {
    Alive,
    Dead,
    /// Whoever moves first decides: the killing move, and the saving move.
    Critical([Option<Move>; 2]),
}

impl Owl {
    /// Can the opponent, moving first, kill the group through `stone`? Seki counts as life.
    pub fn attack(&mut self, analysis: &Analysis, stone: Point, budget: Budget) -> Reading {
        self.read(analysis, stone, false, budget)
    }

    /// Can its owner, moving first, make it live?
    pub fn defend(&mut self, analysis: &Analysis, stone: Point, budget: Budget) -> Reading {
        self.read(analysis, stone, true, budget)
    }

    pub fn status(&mut self, analysis: &Analysis, stone: Point, budget: Budget) -> Status {
        let mut meter = Meter::start(budget);
        let attack = self.attack(analysis, stone, part(budget, &meter, 0.55));
        if attack.guess == Verdict::Failure {
            return Status::Alive;
        }
        meter.nodes += attack.nodes;
        match self.defend(analysis, stone, part(budget, &meter, 1.0)) {
            defence if defence.guess == Verdict::Failure => Status::Dead,
            defence => Status::Critical([attack.best_move, defence.best_move]),
        }
    }

    /// The verdict is that of the widest frame that was solved. Without one it is unknown, and
    /// the guess is static analysis's.
    fn read(
        &mut self,
        analysis: &Analysis,
        stone: Point,
        defending: bool,
        budget: Budget,
    ) -> Reading {
        let (Some(subject), Some(group)) =
            (Subject::new(analysis, stone), analysis.group_at(stone))
        else {
            return Reading::VOID;
        };
        let mut meter = Meter::start(budget);
        let solver = self.solver.get_or_insert_with(|| Solver::new(MEMORY));
        let mover = if defending {
            group.colour
        } else {
            !group.colour
        };
        let hopeless = if defending {
            group.life < SURELY_DEAD
        } else {
            group.life > SURELY_ALIVE
        };
        let mut reading = Reading {
            verdict: Verdict::Unknown,
            guess: if hopeless {
                Verdict::Failure
            } else {
                Verdict::Success
            },
            ..Reading::VOID
        };
        for margin in 1..=WIDEST_MARGIN {
            let options = Options {
                budget: part(budget, &meter, 1.0),
                ..Options::default()
            };
            let Ok(solution) = solver.solve(&subject.problem(mover, margin), &options) else {
                break;
            };
            meter.nodes += solution.nodes;
            if !solution.proven {
                // A tight frame is too unkind to whoever needs room, if a wider one cannot agree in time.
                let doubtful =
                    reading.guess == Verdict::Failure && margin < WIDEST_MARGIN && !hopeless;
                if doubtful {
                    (reading.verdict, reading.guess) = (Verdict::Unknown, Verdict::Success);
                }
                if reading.verdict == Verdict::Unknown || reading.best_move == Some(Move::Pass) {
                    reading.best_move = solution.best_move.or(reading.best_move);
                }
                break;
            }
            reading.verdict = verdict(&solution, defending);
            reading.guess = reading.verdict;
            reading.best_move = solution.best_move.or(Some(Move::Pass));
        }
        Reading {
            nodes: meter.nodes,
            ..reading
        }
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
