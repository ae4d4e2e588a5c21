use std::num::NonZeroUsize;
use std::process::ExitCode;

use super::console;
use crate::solve::{Solver, bench};

/// Search a fixed list of problems, and print the nodes and the speed
///
/// On one thread, the total of nodes changes only when the search does.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tsumego bench\n  tsumego bench --jobs 2")]
pub struct Args {
    /// Threads for each problem
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut solver = Solver::new(bench::TABLE_BYTES);
    solver.set_threads(args.jobs.get());
    let (mut nodes, mut seconds) = (0, 0.0);
    for problem in bench::problems() {
        let solution = bench::solve(&mut solver, &problem);
        let name = problem.name().unwrap_or_default();
        let doubt = if solution.proven { "" } else { "  unproven" };
        console::print(format_args!(
            "{name:40} {:9} nodes {:7.3} s{doubt}\n",
            solution.nodes, solution.seconds
        ))?;
        nodes += solution.nodes;
        seconds += solution.seconds;
    }
    console::print(format_args!(
        "{nodes} nodes, {seconds:.2} s, {:.0} nodes a second\n",
        nodes as f64 / seconds
    ))?;
    Ok(ExitCode::SUCCESS)
}
