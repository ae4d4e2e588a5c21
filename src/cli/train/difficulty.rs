use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};

use super::FileFlags;
use crate::cli::console;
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
    #[command(flatten)]
    io: FileFlags,
}

/// The rank of each name. The first line may be a header, and a problem may have no rank.
fn ranks_in(table: &str) -> anyhow::Result<FastMap<&str, f32>> {
    let lines = (1..).zip(table.trim_start_matches('\u{feff}').lines());
    let mut ranks = FastMap::default();
    for (count, (number, line)) in lines.filter(|it| !it.1.trim().is_empty()).enumerate() {
        let Some((name, rest)) = line.split_once('\t') else {
            bail!("line {number} has no tab between a name and a rank");
        };
        let text = rest.rsplit('\t').next().unwrap_or(rest).trim();
        let is_header = count == 0 && !text.contains(|c: char| c.is_ascii_digit());
        if is_header || matches!(text, "" | "-") {
            continue;
        }
        let rank = text.parse().map(Rank).or_else(|_| text.parse()).ok();
        let Some(rank) = rank.filter(|it| (Rank::WEAKEST..=Rank::STRONGEST).contains(it)) else {
            bail!("line {number}: {text:?} is not a rank from 30k to 9d, or from -29 to 9");
        };
        ranks.insert(name.trim(), rank.0 as f32);
    }
    Ok(ranks)
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (collection, mut file) = args
        .io
        .open(&args.files, std::slice::from_ref(&args.ranks))?;
    let table = fs::read_to_string(&args.ranks);
    let table = table.with_context(|| format!("cannot read {}", args.ranks.display()))?;
    let ranks = ranks_in(&table).with_context(|| args.ranks.display().to_string())?;
    let mut problems = Vec::new();
    for entry in collection.entries() {
        let entry = entry?;
        problems.extend((ranks.get(&*entry.place.name)).map(|&rank| (entry.record.problem, rank)));
    }
    let count = problems.len();
    ensure!(
        count >= HELD_OUT,
        "the input has {} with a rank, and at least {HELD_OUT} are needed",
        crate::report::count(count, "problem")
    );
    let (bytes, error) = fit_ranks(&problems);
    console::tell(format!(
        "{count} problems; on those left out, the mean error is {error:.2} ranks"
    ));
    file.write_whole(&bytes)?;
    Ok(ExitCode::SUCCESS)
}
