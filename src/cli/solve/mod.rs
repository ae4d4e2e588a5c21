//! `tsumego solve`

mod job;

use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::bail;

use super::batch::{self, Receiver};
use super::console;
use super::flags::Flags;
use super::outputs::{Destination, OutputFlags, is_among};
use super::values::move_name;
use crate::collection::{Entry, Journal};
use crate::format::AtomicFile;
use crate::problem::certificate::Omission;
use crate::report::count;
use crate::report::solved::{Solved, Tally};
use crate::solve::Solver;
use job::{Done, Job};

const EXAMPLES: &str = "\
Examples:
  tsumego solve                               Solve the starter problems
  tsumego solve books/ --time 1 --json        Solve every problem in a folder
  tsumego solve corner.sgf --after A2         Why does A2 fail?
  tsumego solve book.sgf --output book.html   Study the solutions in a browser
  tsumego solve books/ --resume done.jsonl    A long run that may be interrupted
  tsumego solve game.sgf --move 120 --target R3";

/// Solve life-and-death problems
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, folders, or - for standard input [default: the starter problems]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Find the outcome of every first move
    #[arg(long)]
    all_moves: bool,
    /// Play these moves first, in the problem's own frame
    #[arg(long, value_name = "V,...", value_delimiter = ',', value_parser = move_name)]
    after: Vec<String>,
    /// In a game, take the position after move N [default: the last]
    #[arg(long = "move", value_name = "N")]
    after_move: Option<usize>,
    #[command(flatten)]
    output: OutputFlags,
    /// Write the proofs to FILE, for `tsumego verify`
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    certificate: Option<PathBuf>,
    /// Add each result to FILE as it comes, and skip the problems that FILE already holds
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let collection = args.flags.collection(&args.paths, args.after_move);
    let destination = args.output.open(&collection)?;
    if args.resume.is_some() && args.resume == args.output.output {
        bail!("--resume and --output name the same file");
    }
    if let Some(file) = &args.certificate {
        let outputs = args.output.output.as_slice();
        let is_same = |other| path::absolute(other).ok() == path::absolute(file).ok();
        if is_among(file, collection.paths()) {
            bail!("{} is an input: choose another name", file.display());
        } else if is_among(file, outputs) || outputs.iter().any(is_same) {
            bail!("--certificate and --output name the same file");
        }
    }
    let job = Arc::new(Job {
        wants_certificate: args.certificate.is_some(),
        budget: args.flags.budget(),
        all_moves: args.all_moves,
        after: args.after,
        wants_tree: destination.as_ref().is_some_and(Destination::shows_trees),
        journal: args.resume.as_deref().map(open_journal).transpose()?,
    });
    let mut results = Results {
        json: args.flags.json,
        tally: Tally::default(),
        destination,
        certificates: args
            .certificate
            .as_deref()
            .map(AtomicFile::create)
            .transpose()?,
    };
    let shared = Arc::clone(&job);
    let work = move |solver: &mut Solver, entry: &Entry| shared.work(solver, entry);
    let ending = batch::run(&args.flags, collection, work, &mut results)?;
    ending.summarise(&args.flags, &results.tally)?;
    if let Some(file) = results.certificates {
        file.commit()?;
    }
    if let Some(destination) = results.destination {
        destination.finish(ending.errors)?;
    }
    if let Some(journal) = &job.journal {
        journal.tidy()?;
    }
    Ok(ending.status(0))
}

fn open_journal(path: &Path) -> anyhow::Result<Journal> {
    let journal = Journal::open(path)?;
    if let outdated @ 1.. = journal.outdated() {
        console::warn(format_args!(
            "{} holds {} from another version of the solver: those problems are solved again",
            path.display(),
            count(outdated, "result")
        ));
    }
    Ok(journal)
}

struct Results {
    json: bool,
    tally: Tally,
    destination: Option<Destination>,
    certificates: Option<AtomicFile>,
}

impl Receiver<Done> for Results {
    fn receive(&mut self, entry: &Entry, done: Done) -> anyhow::Result<String> {
        done.stored?;
        if let (Some(file), Some((line, omitted))) = (&mut self.certificates, &done.certificate) {
            file.write_all(line.as_bytes())?;
            if let Some(cause @ (Omission::TooLarge | Omission::Unconfirmed)) = omitted {
                console::warn(format_args!(
                    "{}: no certificate: {cause}",
                    entry.place.address()
                ));
            }
        }
        self.tally.add(&done.answer.solution, done.is_resumed);
        let solved = Solved::new(entry, &done.answer);
        if let Some(destination) = &mut self.destination {
            destination.add(entry, &solved)?;
        }
        Ok(match (done.is_resumed, self.json) {
            (true, _) => String::new(),
            (false, true) => solved.json() + "\n",
            (false, false) => solved.to_string(),
        })
    }

    fn writes_files(&self) -> bool {
        self.destination.is_some() || self.certificates.is_some()
    }
}
