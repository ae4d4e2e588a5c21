//! `tsumego check`

use std::path::PathBuf;
use std::process::ExitCode;

use super::batch::Batch;
use super::flags::Flags;
use super::outputs::{OutputFlags, report};
use crate::audit::Verdict;
use crate::collection::{Entry, Repeats};
use crate::report::checked::{Checked, Tally};
use crate::solve::Solver;

const EXAMPLES: &str = "\
Examples:
  tsumego check problems/                        Audit every solution tree in a folder
  tsumego check problems/ --output audit.html    Browse the findings
  tsumego check book.sgf --only faults --time 2 --json

The exit status is 1 if a tree has faults, and 2 if a file cannot be read.";

/// Audit the solution trees in problem files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, PDFs, pictures, folders, zip archives, FILE#3-20, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print and write only the trees with these verdicts
    #[arg(
        long,
        value_name = "VERDICT,...",
        value_delimiter = ',',
        ignore_case = true
    )]
    only: Vec<Verdict>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (flags, only, output) = (&args.flags, &args.only, &args.output);
    let mut collection = flags.collection(&args.paths, None);
    let mut destination = output.open(&mut output.permits(&collection), &mut collection, report)?;
    let (mut batch, budget) = (Batch::new("problems", flags.printing), flags.budget());
    let (mut tally, mut repeats) = (Tally::default(), Repeats::default());
    batch.writes_files = output.output.is_some();
    let work = move |solver: &mut Solver, it: &Entry| Ok(solver.check(&it.record, budget)?);
    batch.solve(flags, collection, work, |batch, entry, audit| {
        let checked = Checked {
            entry: &entry,
            audit: &audit,
            repeats: repeats.earlier(&entry),
        };
        tally.add(&checked);
        if !only.is_empty() && !only.contains(&audit.verdict()) {
            return Ok(());
        }
        destination.add(batch, &entry.place, &checked)?;
        batch.print(match batch.printing.json {
            true => checked.json() + "\n",
            false => checked.to_string(),
        })
    })?;
    // A collection without faults is no error.
    destination.finish(&mut batch, only.is_empty());
    batch.summarise(&tally)?;
    Ok(batch.finish("", tally.has_faults().into()))
}
