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

use super::{Siege, Solver, Study};
use crate::board::Move;
use crate::problem::Problem;
use crate::testing::nodes;

/// Life and death alone, whatever the arbiter would make of the problem.
fn study<'a>(
    solver: &'a mut Solver,
    problem: &Problem,
    most_nodes: u64,
    favourite: Option<Move>,
) -> Study<'a> {
    let (options, equipment) = (nodes(most_nodes), solver.tables.equipment);
    let siege = Siege::open(&mut solver.tables, problem, options.budget, equipment).unwrap();
    Study::of(Siege { favourite, ..siege }, problem, &options).unwrap()
}
