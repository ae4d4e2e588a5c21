//! Teaching the net that rates a problem, from the ranks that people gave.

use rayon::prelude::*;

use super::facts::{Example, fit};
use super::questions::HELD_OUT;
use crate::net::facts::{Net, Stated};
use crate::net::logistic;
use crate::problem::Problem;
use crate::search::Budget;
use crate::solve::Solver;
use crate::solve::difficulty::{MOST_NODES, SCALE};

const TABLE_BYTES: usize = 64 << 20;
const PASSES: usize = 16;

/// The file of weights, and their mean error in ranks on the problems that were left out.
pub fn fit_ranks(problems: &[(Problem, f32)]) -> (Vec<u8>, f32) {
    let span = SCALE[1] - SCALE[0];
    let example = |solver: &mut Solver, (problem, rank): &(Problem, f32)| {
        let mut judge = solver.judge(problem, Budget::nodes(MOST_NODES)).ok()?;
        let solution = judge.solution(&[]).ok()?;
        Some(Example {
            shared: Stated::default(),
            options: vec![judge.facts_of_difficulty(&[], &solution).0],
            chances: vec![((rank - SCALE[0]) / span).clamp(0.0, 1.0)],
        })
    };
    let solved = (problems.par_iter()).map_init(|| Solver::new(TABLE_BYTES), example);
    let (mut taught, mut held_out) = (Vec::new(), Vec::new());
    for (number, example) in solved.flatten().collect::<Vec<_>>().into_iter().enumerate() {
        [&mut taught, &mut held_out][usize::from(number % HELD_OUT == 0)].push(example);
    }
    let bytes = fit(&taught, &[], PASSES).bytes;
    let net = Net::from_bytes(&bytes);
    let error = |it: &Example| (logistic(net.log_odds(&it.options[0])) - it.chances[0]).abs();
    let total = held_out.iter().map(error).sum::<f32>();
    (bytes, span * total / held_out.len().max(1) as f32)
}
