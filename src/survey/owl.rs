//! The life and death of a group in a full position.

use super::frame::Subject;
use crate::analysis::Analysis;
use crate::board::{Move, Point};
use crate::capture::{Effect, Reading};
use crate::problem::{Outcome, Problem, Solution};
use crate::search::{Budget, Meter};
use crate::solve::{Options, Solver};

const MEMORY: usize = 32 << 20;
/// The part of the budget for the solver's own frames. They are the best, but may not finish.
const OWN_FRAMES_SHARE: f64 = 0.7;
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
pub enum GroupStatus {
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

    pub fn status(&mut self, analysis: &Analysis, stone: Point, budget: Budget) -> GroupStatus {
        let mut meter = Meter::start(budget);
        let attack = self.attack(analysis, stone, meter.share(0.55));
        if attack.guess == Effect::Failure {
            return GroupStatus::Alive;
        }
        meter.nodes += attack.nodes;
        match self.defend(analysis, stone, meter.share(1.0)) {
            defence if defence.guess == Effect::Failure => GroupStatus::Dead,
            defence => GroupStatus::Critical([attack.best_move, defence.best_move]),
        }
    }

    /// The verdict is that of the solver's own frame, or else of the widest margin that was solved.
    /// Without one it is unknown, and the guess is static analysis's.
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
        let mut solve = |problem: Problem, share: f64| {
            let options = Options::within(meter.share(share));
            let solution = solver.solve(&problem, &options).ok()?;
            meter.nodes += solution.nodes;
            Some(solution)
        };
        let own_frame = solve(subject.unframed(mover), OWN_FRAMES_SHARE);
        if let Some(solution) = own_frame.filter(|solution| solution.proven) {
            return proven_reading(&solution, defending);
        }
        let hopeless = if defending {
            group.life < SURELY_DEAD
        } else {
            group.life > SURELY_ALIVE
        };
        let mut reading = Reading {
            effect: Effect::Unknown,
            guess: if hopeless {
                Effect::Failure
            } else {
                Effect::Success
            },
            ..Reading::VOID
        };
        for margin in 1..=WIDEST_MARGIN {
            let Some(solution) = solve(subject.problem(mover, margin), 1.0) else {
                break;
            };
            if !solution.proven {
                // A tight frame is too unkind to whoever needs room, if a wider one cannot agree in time.
                let doubtful =
                    reading.guess == Effect::Failure && margin < WIDEST_MARGIN && !hopeless;
                if doubtful {
                    (reading.effect, reading.guess) = (Effect::Unknown, Effect::Success);
                }
                if reading.effect == Effect::Unknown || reading.best_move == Some(Move::Pass) {
                    reading.best_move = solution.best_move.or(reading.best_move);
                }
                break;
            }
            reading = proven_reading(&solution, defending);
        }
        Reading {
            nodes: meter.nodes,
            ..reading
        }
    }
}

fn proven_reading(solution: &Solution, defending: bool) -> Reading {
    let effect = effect(solution, defending);
    Reading {
        effect,
        guess: effect,
        best_move: solution.best_move.or(Some(Move::Pass)),
        nodes: solution.nodes,
    }
}

fn effect(solution: &Solution, defending: bool) -> Effect {
    match solution.outcome {
        Outcome::Ko
            if solution
                .ko
                .is_some_and(|ko| ko.takes_first == solution.to_play) =>
        {
            Effect::GoodKo
        }
        Outcome::Ko => Effect::BadKo,
        outcome if (outcome == Outcome::Dead) == defending => Effect::Failure,
        _ => Effect::Success,
    }
}
