//! `tsumego solve`

mod choice;
mod job;

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::ensure;
use serde::de::IgnoredAny;

use super::batch::{self, Receiver};
use super::console;
use super::flags::Flags;
use super::outputs::{Destination, OutputFlags};
use super::values::move_name;
use crate::collection::disk::{Content, Permit};
use crate::collection::{Entry, Journal};
use crate::hashing::FastMap;
use crate::problem::certificate::Omission;
use crate::report::solved::{self, Solved, Tally};
use crate::report::{Marks, Style, count};
use crate::solve::Solver;
use choice::Choice;
use job::{Done, Job};

const EXAMPLES: &str = "\
Examples:
  tsumego solve                               Solve the starter problems
  tsumego solve books/ --time 1 --json        Solve every problem in a folder
  tsumego solve corner.sgf --after A2         Why does A2 fail?
  tsumego solve book.sgf --output book.html   Study the solutions in a browser
  tsumego solve books/ --resume done.jsonl    A long run that may be interrupted
  tsumego solve game.sgf --move 120 --target R3
  tsumego solve books/ --only unsettled --rank 12k..8k --sort difficulty --limit 20 --sheet --output class.html
  tsumego solve books/ --output upload/ --marks goproblems
  tsumego solve book.sgf --output puzzles.json    Puzzles for online-go.com";

/// Solve life-and-death problems
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, folders, zip archives, FILE#3-20, or - for standard input [default: the starter problems]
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
    /// With .html or .svg: the problems without their answers, to be printed
    #[arg(long, requires = "output", conflicts_with = "after")]
    sheet: bool,
    /// With .sgf or a folder: for whom the trees are marked
    #[arg(
        long,
        value_name = "SITE",
        value_enum,
        default_value_t,
        requires = "output"
    )]
    marks: Marks,
    /// Write the proofs to FILE, for `tsumego verify`
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    certificate: Option<PathBuf>,
    /// Add each result to FILE as it comes, and skip the problems that FILE already holds
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    choice: Choice,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut collection = args.flags.collection(&args.paths, args.after_move);
    let mut permits = args.output.overwrite.permits(&collection);
    let mut ask = |flag, path: &Option<PathBuf>, content| {
        path.as_ref()
            .map(|path| permits.ask(flag, path, content))
            .transpose()
    };
    let certificates = ask(
        "--certificate",
        &args.certificate,
        Content::Report(holds_certificates),
    )?;
    let resume = ask("--resume", &args.resume, Content::Additions)?;
    let style = Style {
        marks: args.marks,
        is_sheet: args.sheet,
        allows_puzzles: true,
    };
    let destination = args.output.open(&mut permits, &mut collection, style)?;
    ensure!(
        args.choice.sort.is_none() || !destination.as_ref().is_some_and(Destination::is_in_place),
        "a file that is rewritten in place keeps its order: with --sort, choose another name for --output"
    );
    (destination.iter()).try_for_each(|destination| destination.refuse_games(&collection))?;
    let job = Arc::new(Job {
        wants_certificate: args.certificate.is_some(),
        budget: args.flags.budget(),
        all_moves: args.all_moves,
        after: args.after,
        tree: destination.as_ref().and_then(Destination::breadth),
        journal: resume.as_ref().map(open_journal).transpose()?,
    });
    let mut results = Results {
        json: args.flags.json,
        tally: Tally::default(),
        choice: args.choice,
        waiting: Vec::new(),
        chosen: 0,
        destination,
        certificates,
        has_certificates: false,
    };
    let shared = Arc::clone(&job);
    let work = move |solver: &mut Solver, entry: &Entry| shared.work(solver, entry);
    let ending = batch::run(&args.flags, collection, work, &mut results)?;
    let waiting = std::mem::take(&mut results.waiting);
    let sorted = results
        .choice
        .sorted(waiting, |it| it.1.answer.solution.difficulty);
    for (entry, done) in Vec::from_iter(sorted) {
        console::print_if_read(&results.present(&entry, &done)?)?;
    }
    let chosen = (!results.choice.keeps_all()).then(|| format!("; {} chosen", results.chosen));
    // One file's failure does not cost the others.
    let certificates = results.certificates.filter(|_| results.has_certificates);
    let written = [
        certificates.map_or(Ok(()), |mut file| file.commit()),
        ending.finish(results.destination),
        job.journal.as_ref().map_or(Ok(()), Journal::tidy),
    ];
    ending.summarise(
        &args.flags,
        format!("{}{}", results.tally, chosen.unwrap_or_default()),
    )?;
    ending.explain_interruption(match job.journal {
        Some(_) => " The same command goes on with them.",
        None => " A run with --resume FILE can be taken up again.",
    });
    written.into_iter().try_for_each(|result| result)?;
    Ok(ending.status(0))
}

/// Whether every line is one that `--certificate` writes, in any version.
fn holds_certificates(file: File) -> bool {
    let mut lines = serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter();
    lines.all(|line: Result<FastMap<String, IgnoredAny>, _>| {
        let has = |key| line.as_ref().is_ok_and(|keys| keys.contains_key(key));
        has("version") && has("name") && (has("certificate") || has("omitted"))
    })
}

fn open_journal(permit: &Permit) -> anyhow::Result<Journal> {
    let journal = Journal::open(permit)?;
    if let outdated @ 1.. = journal.outdated() {
        console::warn(format_args!(
            "{} holds {} from another version of the solver: those problems are solved again",
            permit.path().display(),
            count(outdated, "result")
        ));
    }
    Ok(journal)
}

struct Results {
    json: bool,
    tally: Tally,
    choice: Choice,
    /// The results that are still to be sorted.
    waiting: Vec<(Entry, Done)>,
    chosen: usize,
    destination: Option<Destination>,
    certificates: Option<Permit>,
    has_certificates: bool,
}

impl Results {
    /// Writes a result that is chosen, and says what to print.
    fn present(&mut self, entry: &Entry, done: &Done) -> anyhow::Result<String> {
        self.chosen += 1;
        if let (Some(file), Some((line, omitted))) = (&mut self.certificates, &done.certificate) {
            file.write_all(line.as_bytes())?;
            self.has_certificates = true;
            if let Some(cause @ (Omission::TooLarge | Omission::Unconfirmed)) = omitted {
                console::warn(format_args!(
                    "{}: no certificate: {cause}",
                    entry.place.address()
                ));
            }
        }
        let solved = Solved::new(entry, &done.answer);
        if let Some(destination) = &mut self.destination {
            destination.add(entry, &solved)?;
        }
        Ok(match (done.is_resumed, self.json) {
            (true, _) => String::new(),
            (false, true) => solved::json::json(&solved) + "\n",
            (false, false) => solved.to_string(),
        })
    }
}

impl Receiver<Done> for Results {
    fn receive(&mut self, entry: &Entry, mut done: Done) -> anyhow::Result<String> {
        std::mem::replace(&mut done.stored, Ok(()))?;
        self.tally.add(&done.answer.solution, done.is_resumed);
        if self.choice.keeps(&done.answer.solution) && self.chosen < self.choice.limit() {
            match self.choice.sort {
                Some(_) => self.waiting.push((entry.clone(), done)),
                None => return self.present(entry, &done),
            }
        }
        Ok(String::new())
    }

    fn writes_files(&self) -> bool {
        self.destination.is_some() || self.certificates.is_some()
    }
}
