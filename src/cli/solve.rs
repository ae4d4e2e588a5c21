use std::io::Write;
use std::path::{self, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, bail};

use super::batch::{self, Flags, Receiver};
use super::console;
use super::outputs::{Destination, OutputFlags, is_among};
use crate::board::{Size, VertexError};
use crate::collection::{Answer, Entry, Journal, Stamp};
use crate::format::AtomicFile;
use crate::problem::certificate::{self, Omission};
use crate::report::solved::{Solved, Tally};
use crate::search::Budget;
use crate::solve::{Options, Solver};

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

fn move_name(text: &str) -> Result<String, VertexError> {
    let name = text.trim();
    Size::FULL.parse_move(name).map(|_| name.into())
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
        journal: args.resume.as_deref().map(Journal::open).transpose()?,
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

/// What is asked of every problem.
struct Job {
    budget: Budget,
    all_moves: bool,
    after: Vec<String>,
    wants_tree: bool,
    wants_certificate: bool,
    journal: Option<Journal>,
}

struct Done {
    answer: Answer,
    is_resumed: bool,
    /// A failure to store the answer ends the run.
    stored: anyhow::Result<()>,
    /// Its line of the certificate file, and why that holds no proof if it does not.
    certificate: Option<(String, Option<Omission>)>,
}

impl Job {
    /// Stores the answer at once, so that it is safe even while an earlier problem is unfinished.
    fn work(&self, solver: &mut Solver, entry: &Entry) -> anyhow::Result<Done> {
        let size = entry.record.problem.board.size();
        let after = self.after.iter().map(|name| size.parse_move(name));
        let options = Options {
            budget: self.budget,
            all_moves: self.all_moves,
            after: after.collect::<Result<_, _>>().context("--after")?,
        };
        if self.wants_certificate {
            let (solution, proof) =
                solver.solve_with_certificate(&entry.record.problem, &options)?;
            let record = certificate::Record::new(&entry.place.name, proof);
            return Ok(Done {
                answer: Answer::around(solution, solver, &entry.record, &options, self.wants_tree)?,
                is_resumed: false,
                stored: Ok(()),
                certificate: Some((record.line(), record.omitted)),
            });
        }
        let mut solve = || Answer::find(solver, &entry.record, &options, self.wants_tree);
        let Some(journal) = &self.journal else {
            return Ok(Done {
                answer: solve()?,
                is_resumed: false,
                stored: Ok(()),
                certificate: None,
            });
        };
        let mut stamp = Stamp::new(entry, &options, self.wants_tree);
        let held = journal.find(&stamp)?;
        let held =
            held.and_then(|held| Some((Answer::from_json(&held.json, size).ok()?, held.stamp)));
        let is_resumed = held.is_some();
        let answer = if let Some((answer, earlier)) = held {
            stamp = earlier.moved_to(&stamp);
            answer
        } else {
            let answer = solve()?;
            stamp.is_final = answer.is_final();
            answer
        };
        let stored = if is_resumed && journal.is_current(&stamp) {
            Ok(())
        } else {
            journal.add(&Solved::new(entry, &answer).json_in_full(), &stamp)
        };
        Ok(Done {
            answer,
            is_resumed,
            stored,
            certificate: None,
        })
    }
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
