//! The solver held against an exhaustive search, against itself turned, and against known answers.

mod agreement;
mod doubts;
mod lines;
mod objectives;
mod oracle;
pub mod positions;
mod shapes;
pub mod starter;
mod tactics;
mod theorems;
mod truth;

use super::{Judge, Solver};
use crate::problem::Problem;
use crate::search::Budget;

fn judge<'a>(solver: &'a mut Solver, problem: &Problem, most_nodes: u64) -> Judge<'a> {
    solver.judge(problem, Budget::nodes(most_nodes)).unwrap()
}
