use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use crate::cli::{console, play::options};
use crate::net::policy_value::read_weights;
use crate::train::solver::{Schedule, Trainer};

/// Fit the solver's move priors and first estimates to its own proofs
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tsumego train solver books/*.sgf --output src/net/weights/solver.bin --overwrite"
)]
pub struct Args {
    /// Problem files; their solutions are not read
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    course: super::CourseFlags,
    /// Weights to start from, instead of from nothing
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Leave out every Nth problem of each file, the first included, to validate on
    #[arg(long, value_name = "N")]
    leave_out: Option<usize>,
    #[command(flatten)]
    schedule: Schedule,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (collection, mut file) = args.course.open(&args.files)?;
    let mut problems = Vec::new();
    for entry in collection.entries() {
        let record = entry?.record;
        if (args.leave_out).is_none_or(|every| !(record.index - 1).is_multiple_of(every)) {
            problems.push(record.problem);
        }
    }
    ensure!(!problems.is_empty(), "no problem is left to train on");
    let cut = args.course.cut_from_games(problems.len())?;
    problems.extend(cut.into_iter().map(|it| it.0));
    let parse = |it: &[u8]| read_weights(it).context("it does not hold the solver's weights");
    let start = (args.start.as_ref()).map(|it| options::read(it, File::open(it), parse));
    for (weights, report) in Trainer::new(start.transpose()?, args.schedule).rounds(problems) {
        console::tell(report);
        file.write_whole(&weights)?;
    }
    Ok(ExitCode::SUCCESS)
}
