use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use crate::cli::console;
use crate::cli::inputs::InputFlags;
use crate::cli::outputs::Overwrite;
use crate::collection::Overrides;
use crate::collection::disk::Content;
use crate::shape::network::Network;
use crate::solve::training::{Schedule, Trainer};

/// Fit the solver's move priors and first estimates to its own proofs
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tsumego train solver books/*.sgf --output src/shape/network/weights.bin --overwrite"
)]
pub struct Args {
    /// Problem files; their solutions are not read
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the weights after each round
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    input: InputFlags,
    /// Weights to start from, instead of from nothing
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Leave out every Nth problem of each file, the first included, to validate on
    #[arg(long, value_name = "N")]
    leave_out: Option<usize>,
    /// Rounds of searching and then learning
    #[arg(long, default_value_t = 8)]
    rounds: usize,
    /// Problems searched in a round
    #[arg(long, default_value_t = 1000)]
    problems: usize,
    /// Nodes for each problem
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
    /// The most positions taken from one problem's proofs
    #[arg(long, default_value_t = 2000)]
    samples: usize,
    /// How many of the newest positions are learned from
    #[arg(long, default_value_t = 3_000_000)]
    window: usize,
    /// Positions shown to the network in a round
    #[arg(long, default_value_t = 3_000_000)]
    lessons: usize,
    /// The learning rate
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    /// The same seed and files give the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let collection = args.input.collection(&args.files, Overrides::default());
    let mut file =
        args.overwrite
            .permits(&collection)
            .ask("--output", &args.output, Content::Work)?;
    let mut problems = Vec::new();
    for entry in collection.entries() {
        let record = entry?.record;
        if (args.leave_out).is_none_or(|every| !(record.index - 1).is_multiple_of(every)) {
            problems.push(record.problem);
        }
    }
    ensure!(!problems.is_empty(), "no problem is left to train on");
    let read = |path: &PathBuf| {
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Network::from_bytes(&bytes)
            .with_context(|| format!("{} does not hold the solver's weights", path.display()))
    };
    let Args {
        rounds,
        nodes,
        window,
        lessons,
        rate,
        seed,
        ..
    } = args;
    let schedule = Schedule {
        rounds,
        problems: args.problems,
        nodes,
        samples_a_problem: args.samples,
        window,
        lessons,
        rate,
        seed,
    };
    Trainer::new(args.start.as_ref().map(read).transpose()?, schedule).run(
        &problems,
        |network, report| {
            console::tell(report);
            file.write_whole(&network.to_bytes())
        },
    )?;
    Ok(ExitCode::SUCCESS)
}
