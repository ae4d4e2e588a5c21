//! The solver held against an exhaustive search, against itself turned, and against known answers.

mod agreement;
mod doubts;
mod oracle;
pub mod positions;
mod shapes;
pub mod starter;
mod tactics;
mod theorems;
mod truth;

use super::{Solver, Study};
use crate::problem::Problem;
use crate::search::Budget;

fn study<'a>(solver: &'a mut Solver, problem: &Problem, most_nodes: u64) -> Study<'a> {
    solver.study(problem, Budget::nodes(most_nodes)).unwrap()
}
