use std::path::PathBuf;
use std::process::ExitCode;

use crate::cli::console;
use crate::collection::disk::Permit;
use crate::train::pictures::fit;

/// Fit the network that reads pictures, to diagrams that it draws itself
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tsumego train pictures --output src/net/weights/pictures.bin --overwrite"
)]
pub struct Args {
    /// Batches of 128 points to learn from
    #[arg(long, value_name = "N", default_value_t = 36_000, value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
    /// Start from the built-in weights, and take smaller steps
    #[arg(long)]
    refine: bool,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Replace a file that exists
    #[arg(long)]
    overwrite: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut file = Permit::alone(&args.output, args.overwrite)?;
    let report = |step, losses: &_| console::tell(format!("step {step}: {losses}"));
    file.write_whole(&fit(args.steps as usize, args.refine, report))?;
    Ok(ExitCode::SUCCESS)
}
