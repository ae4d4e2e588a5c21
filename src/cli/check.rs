//! `tsumego check`

use std::path::PathBuf;
use std::process::ExitCode;

use super::batch::{self, Receiver};
use super::flags::Flags;
use super::outputs::{Destination, OutputFlags};
use crate::audit::Audit;
use crate::collection::{Entry, Repeats};
use crate::report::Style;
use crate::report::checked::{Checked, Tally};
use crate::solve::Solver;

const EXAMPLES: &str = "\
Examples:
  tsumego check problems/                        Audit every solution tree in a folder
  tsumego check problems/ --output audit.html    Browse the findings
  tsumego check book.sgf --time 2 --json

The exit status is 1 if a tree has faults, and 2 if a file cannot be read.";

/// Audit the solution trees in problem files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, folders, zip archives, FILE#3-20, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut collection = args.flags.collection(&args.paths, None);
    let mut permits = args.output.overwrite.permits(&collection);
    let destination = args
        .output
        .open(&mut permits, &mut collection, Style::default())?;
    (destination.iter()).try_for_each(|destination| destination.refuse_games(&collection))?;
    let mut results = Results {
        json: args.flags.json,
        tally: Tally::default(),
        repeats: Repeats::default(),
        destination,
    };
    let budget = args.flags.budget();
    let work =
        move |solver: &mut Solver, Entry { record, .. }: &Entry| Ok(solver.check(record, budget)?);
    let ending = batch::run(&args.flags, collection, work, &mut results)?;
    let written = ending.finish(results.destination);
    ending.summarise(&args.flags, &results.tally)?;
    ending.explain_interruption("");
    written?;
    Ok(ending.status(u8::from(results.tally.has_faults())))
}

struct Results {
    json: bool,
    tally: Tally,
    repeats: Repeats,
    destination: Option<Destination>,
}

impl Receiver<Audit> for Results {
    fn receive(&mut self, entry: &Entry, audit: Audit) -> anyhow::Result<String> {
        let earlier = self.repeats.earlier(entry);
        let checked = Checked::new(entry, &audit, earlier.as_ref());
        self.tally.add(&checked);
        if let Some(destination) = &mut self.destination {
            destination.add(entry, &checked)?;
        }
        Ok(if self.json {
            checked.json() + "\n"
        } else {
            checked.to_string()
        })
    }

    fn writes_files(&self) -> bool {
        self.destination.is_some()
    }
}
