//! One problem, kept solved while the user plays it out.

use self_cell::{MutBorrow, self_cell};
use serde_json::Value;

use super::{TABLE_BYTES, record, view};
use crate::board::{Bitboard, Move};
use crate::problem::{Problem, Solution};
use crate::report::numbering;
use crate::search::{Budget, Meter};
use crate::solve::{Solver, Study};

/// Where every move fails, so many of the most natural are tried for one that needs an answer.
const TRIES: usize = 6;
const NODES_A_TRY: u64 = 3000;
const ELSEWHERE: &str = "A move far from the fight counts as a pass.";

self_cell!(
    struct Proofs {
        owner: MutBorrow<Solver>,
        #[not_covariant]
        dependent: Study,
    }
);

pub struct Sitting {
    sgf: String,
    /// The answer for the problem's own position, and the nodes that it was allowed.
    first: (Solution, u64),
    proofs: Proofs,
}

impl Sitting {
    pub fn new(sgf: String, nodes: u64) -> Result<Sitting, String> {
        let problem = record(&sgf)?.problem;
        let solver = MutBorrow::new(Solver::new(TABLE_BYTES));
        let proofs = Proofs::try_new(solver, |it| {
            it.borrow_mut().study(&problem, Budget::nodes(nodes))
        });
        let proofs = proofs.map_err(|error| error.to_string())?;
        Ok(Sitting {
            first: (
                proofs.with_dependent(|_, study| study.solution.clone()),
                nodes,
            ),
            sgf,
            proofs,
        })
    }

    /// With more nodes, a problem that is not proven may turn out to be about other stones.
    pub fn serves(&self, sgf: &str, nodes: u64) -> bool {
        self.sgf == sgf && (self.first.0.proven || nodes <= self.first.1)
    }

    pub fn solve(
        &mut self,
        numbers: &[isize],
        nodes: u64,
        all_moves: bool,
    ) -> Result<Value, String> {
        let Problem { board, to_play, .. } = *self.proofs.with_dependent(|_, it| &it.problem);
        let moves = numbering::moves(board.size(), numbers)?;
        let position = board.after(to_play, &moves)?;
        let first = &self.first.0;
        self.proofs.with_dependent_mut(|_, study| {
            study.siege.tools.meter = Meter::start(Budget::nodes(nodes));
            study.make_room_for(moves.iter().filter_map(|it| it.point()).collect());
            let setting = *study.siege.region();
            let is_near = |count: usize, point| {
                let rim = match to_play.after(count) == setting.attacker {
                    true => setting.rim(&board),
                    false => Bitboard::EMPTY,
                };
                (setting.points | rim).contains(point)
            };
            let near = |(count, it): (usize, &Move)| {
                it.point()
                    .filter(|&it| is_near(count, it))
                    .map_or(Move::Pass, Move::Play)
            };
            let line = Vec::from_iter(moves.iter().enumerate().map(near));
            match line.is_empty() && !all_moves {
                true => study.return_to_start(first.clone()),
                false => study.turn_to(&line, all_moves),
            }
            let mut solution = study.solution.clone();
            if line != moves {
                solution.notes.push(ELSEWHERE.into());
                // The solver has not seen that move, so it must not have changed the fight.
                let near = setting
                    .points
                    .spread(board.points(), 2)
                    .flood(board.occupied());
                let unseen = moves
                    .iter()
                    .zip(&line)
                    .filter(|it| it.0 != it.1)
                    .filter_map(|it| it.0.point());
                solution.proven &= !Bitboard::from_iter(unseen).intersects(near | near.adjacent());
            }
            let is_legal = |&played: &Move| position.after(solution.to_play, &[played]).is_ok();
            let reply = match solution.best_move {
                // A ko that has just been taken needs a threat elsewhere.
                Some(best) => Some(Some(best).filter(is_legal).unwrap_or(Move::Pass)),
                None => resistance(study, &line, is_legal),
            };
            Ok(view::answer(&board, &solution, reply))
        })
    }
}

/// The most stubborn move that still needs an answer, for a side that fails whatever it plays.
fn resistance(study: &mut Study, line: &[Move], is_legal: impl Fn(&Move) -> bool) -> Option<Move> {
    let Solution {
        outcome, proven, ..
    } = study.solution;
    let natural = study.siege.natural_moves(line).into_iter().map(|it| it.0);
    let stubborn = study.solution.line.first().copied();
    let mut tries = (stubborn.into_iter().chain(natural.take(TRIES)))
        .filter(|it| proven && *it != Move::Pass && is_legal(it));
    tries.find(|&played| {
        let ignored = study.status_after(&[played, Move::Pass], NODES_A_TRY);
        ignored.is_some_and(|it| it.0.is_better(outcome, study.solution.goal.attacks()))
    })
}
