use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use crate::cli::console;
use crate::cli::inputs::InputFlags;
use crate::cli::outputs::Overwrite;
use crate::collection::Overrides;
use crate::collection::disk::Content;
use crate::hashing::FastMap;
use crate::problem::Rank;
use crate::train::difficulty::fit_ranks;
use crate::train::questions::HELD_OUT;

/// Fit the rating of problems to the ranks that people gave them
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tsumego train difficulty book.sgf --ranks ranks.tsv --output src/net/weights/difficulty.bin --overwrite"
)]
pub struct Args {
    /// Problem files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A line for each problem, in columns parted by tabs: first its name, and last its rank, as 5k or as -4
    #[arg(long, value_name = "FILE")]
    ranks: PathBuf,
    /// Where to write the weights
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    input: InputFlags,
}

fn ranked(line: &str) -> Option<(&str, f32)> {
    let (name, rank) = (line.split_once('\t')?.0, line.rsplit_once('\t')?.1.trim());
    let rank = rank.parse().map(Rank).ok().or(rank.parse().ok())?;
    Some((name, rank.0 as f32))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let inputs = [&args.files[..], std::slice::from_ref(&args.ranks)].concat();
    let mut permits =
        (args.overwrite).permits(&args.input.collection(&inputs, Overrides::default()));
    let mut file = permits.ask("--output", &args.output, Content::Work)?;
    let table = fs::read_to_string(&args.ranks);
    let table = table.with_context(|| format!("cannot read {}", args.ranks.display()))?;
    let ranks: FastMap<_, _> = table.lines().filter_map(ranked).collect();
    let mut problems = Vec::new();
    for entry in (args.input.collection(&args.files, Overrides::default())).entries() {
        let entry = entry?;
        problems.extend((ranks.get(&*entry.place.name)).map(|&rank| (entry.record.problem, rank)));
    }
    let count = problems.len();
    ensure!(
        count >= HELD_OUT,
        "{count} problems with a rank are too few: at least {HELD_OUT} are needed"
    );
    let (bytes, error) = fit_ranks(&problems);
    console::tell(format!(
        "{count} problems; on those left out, the mean error is {error:.2} ranks"
    ));
    file.write_whole(&bytes)?;
    Ok(ExitCode::SUCCESS)
}
