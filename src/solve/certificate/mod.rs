//! Writing out the proofs behind a solution.

mod nodes;
mod walk;

pub use walk::{Failure, Request, write_out};

use super::level::Level;
use super::verdict::level_to_reach;
use super::{Options, SolveError, Solver, Study};
use crate::board::{Bitboard, Colour, Move, Point, Size};
use crate::problem::certificate::{
    Bounds, Certificate, Claim, Omission, Play, Player, Question, Side, Vertex,
};
use crate::problem::{Goal, Problem, Solution};

impl Solver {
    /// Solves a problem, and then gathers its proofs. That is paid for outside the budget.
    pub(crate) fn solve_with_certificate(
        &mut self,
        problem: &Problem,
        options: &Options,
    ) -> Result<(Solution, Result<Certificate, Omission>), SolveError> {
        let mut certificate = Err(Omission::Tactical);
        let solution = self.solve_then(problem, options, |study| {
            certificate = study.certificate(problem, &options.after);
        })?;
        if !matches!(solution.goal, Goal::Kill | Goal::Live) {
            certificate = Err(Omission::Tactical);
        }
        Ok((solution, certificate))
    }
}

fn vertex(size: Size, point: Point) -> Vertex {
    Vertex::new(point.x(), size.height() - 1 - point.y()).expect("a point of the board")
}

fn vertices(size: Size, points: Bitboard) -> Vec<Vertex> {
    points.iter().map(|point| vertex(size, point)).collect()
}

fn player(colour: Colour) -> Player {
    match colour {
        Colour::Black => Player::Black,
        Colour::White => Player::White,
    }
}

impl Study<'_> {
    fn certificate(&mut self, problem: &Problem, line: &[Move]) -> Result<Certificate, Omission> {
        let Solution {
            outcome,
            best_move,
            proven,
            ..
        } = *self.solution();
        if !proven {
            return Err(Omission::Unproven);
        }
        let (board, size) = (&problem.board, problem.board.size());
        let setting = *self.siege.setting();
        let (rim, list) = (setting.rim(board), |points| vertices(size, points));
        let order = Vec::from_iter(setting.region.iter().chain(rim));
        let bounds = Bounds {
            region: list(setting.region),
            rim: list(rim),
            safe: list(setting.wall(board)),
            friends: list(setting.friends),
            open_board: list(setting.open_board & (setting.region | rim)),
            ..Bounds::default()
        };
        let mut claims = Vec::new();
        for winner in [Side::Defender, Side::Attacker] {
            let is_attacker = winner == Side::Attacker;
            if let Some(level) = level_to_reach(outcome, is_attacker) {
                claims.push(self.claim(
                    bounds.clone(),
                    &Request {
                        size,
                        order: &order,
                        line,
                        level,
                        winner,
                        first_move: best_move.filter(|_| is_attacker == self.attacker_moves(line)),
                        nodes_spent: self.tools.meter.nodes,
                    },
                )?);
            }
        }
        let named = |point| vertex(size, point);
        let play = |played: &Move| played.point().map(named).map_or(Play::Pass, Play::At);
        let barred = board.ko().filter(|&(_, colour)| colour == problem.to_play);
        Ok(Certificate {
            width: size.width() as u8,
            height: size.height() as u8,
            black: vertices(size, board.stones(Colour::Black)),
            white: vertices(size, board.stones(Colour::White)),
            to_play: player(problem.to_play),
            ko: barred.map(|(point, _)| named(point)),
            after: line.iter().map(play).collect(),
            attacker: player(setting.attacker),
            target: vertices(size, setting.target),
            outcome,
            first_move: best_move.and_then(Move::point).map(named),
            claims,
        })
    }

    fn claim(&mut self, frame: Bounds, request: &Request) -> Result<Claim, Omission> {
        let nodes = match self.siege.prover.write_out(self.tools.engine, request) {
            Ok(nodes) => nodes,
            Err(Failure::NoWin) => return Err(Omission::Unconfirmed),
            Err(Failure::TooLarge) => return Err(Omission::TooLarge),
        };
        Ok(Claim {
            question: match request.level {
                Level::KILL => Question::Kill,
                Level::SURVIVE => Question::Survive,
                _ => Question::Live,
            },
            winner: request.winner,
            frame,
            nodes,
        })
    }
}
