//! A fixed list of problems, whose total of nodes changes only when the search does.

use super::options::Options;
use super::solver::Solver;
use crate::format::Reader;
use crate::problem::{Problem, Solution};
use crate::search::Budget;

const NODES_A_PROBLEM: u64 = 2_000_000;
pub const TABLE_BYTES: usize = 1 << 30;

pub fn problems() -> Vec<Problem> {
    let records = Reader::new(
        "bench.sgf",
        include_bytes!("../../problems/bench.sgf").as_slice(),
    );
    records
        .map(|record| record.expect("the built-in problems are sound").problem)
        .collect()
}

pub fn solve(solver: &mut Solver, problem: &Problem) -> Solution {
    let options = Options::within(Budget::nodes(NODES_A_PROBLEM));
    solver
        .solve(problem, &options)
        .expect("the built-in problems are sound")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A change to the search, its weights or its framing changes this number on purpose.
    const SIGNATURE: u64 = 883_785;

    #[test]
    fn the_total_of_nodes_is_the_signature() {
        let mut solver = Solver::new(TABLE_BYTES);
        let solutions: Vec<_> = problems().iter().map(|it| solve(&mut solver, it)).collect();
        assert!(solutions.iter().all(|solution| solution.proven));
        assert_eq!(solutions.iter().map(|it| it.nodes).sum::<u64>(), SIGNATURE);
    }
}
