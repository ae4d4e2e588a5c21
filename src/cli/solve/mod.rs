//! `tsumego solve`

mod choice;
mod job;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::ensure;

use super::batch::Batch;
use super::console;
use super::flags::Flags;
use super::outputs::SolutionFlags;
use super::values::move_name;
use crate::collection::disk::{Content, Permit};
use crate::collection::{Entry, Journal};
use crate::problem::certificate::Omission;
use crate::report::count;
use crate::report::solved::{self, Solved, Tally};
use crate::solve::Solver;
use choice::Choice;
pub use choice::Kinds;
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
    /// Files, PDFs, pictures, folders, zip archives, FILE#3-20, or - for standard input [default: the starter problems]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Find the outcome of every legal first move
    #[arg(long)]
    all_moves: bool,
    /// Play these moves first, against the problem's own target
    #[arg(long, value_name = "V,...", value_delimiter = ',', value_parser = move_name, conflicts_with = "sheet")]
    after: Vec<String>,
    /// In a game, take the position after move N [default: the last]
    #[arg(long = "move", value_name = "N")]
    after_move: Option<usize>,
    #[command(flatten)]
    output: SolutionFlags,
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
    let (flags, choice) = (&args.flags, &args.choice);
    let mut collection = flags.collection(&args.paths, args.after_move);
    collection.overrides.seed = choice.seed;
    let mut permits = args.output.files.permits(&collection);
    let mut ask = |flag, path: &Option<PathBuf>, content| {
        (path.as_ref().map(|path| permits.ask(flag, path, content))).transpose()
    };
    let mut certificates = ask("--certificate", &args.certificate, Content::New)?;
    let resume = ask("--resume", &args.resume, Content::Additions)?;
    let mut destination = args.output.open(&mut permits, &mut collection)?;
    ensure!(
        choice.sort.is_none() || !destination.is_in_place(),
        "a file that is rewritten in place keeps its order: with --sort, choose another name for --output"
    );
    let job = Arc::new(Job {
        wants_certificate: args.certificate.is_some(),
        budget: flags.budget(),
        all_moves: args.all_moves,
        after: args.after.clone(),
        tree: destination.breadth(),
        journal: resume.as_ref().map(open_journal).transpose()?,
    });

    let mut batch = Batch::new("problems", flags.printing);
    batch.writes_files = args.output.is_given() || certificates.is_some();
    let mut present = |batch: &mut Batch, entry: Entry, done: Done| {
        let (solved, address) = (Solved::new(&entry, &done.answer), entry.place.address());
        if let Some((file, (line, omitted))) = certificates.as_mut().zip(done.certificate) {
            file.write_all(line.as_bytes())?;
            if let Some(cause @ (Omission::TooLarge | Omission::Unconfirmed)) = omitted {
                batch.warn(format_args!("{address}: no certificate: {cause}"));
            }
        }
        if let Some(difference) = solved.difference() {
            batch.warn(format_args!("{address}: {difference}"));
        }
        destination.add(batch, &entry.place, &solved)?;
        match flags.printing.json {
            _ if done.is_resumed => Ok(()),
            true => batch.print(solved::json::json(&solved) + "\n"),
            false => batch.print(solved),
        }
    };
    let (mut tally, mut waiting, mut chosen) = (Tally::default(), Vec::new(), 0);
    let shared = Arc::clone(&job);
    let work = move |solver: &mut Solver, entry: &Entry| shared.work(solver, entry);
    batch.solve(flags, collection, work, |batch, entry, mut done| {
        std::mem::replace(&mut done.stored, Ok(()))?;
        tally.add(&done.answer.solution, done.is_resumed);
        match choice.waits() {
            _ if !choice.keeps(&done.answer.solution) || chosen == choice.limit() => {}
            true => waiting.push((entry, done)),
            false => present(batch, entry, done).map(|()| chosen += 1)?,
        }
        Ok(())
    })?;
    for (entry, done) in choice.sorted(waiting, |it| it.1.answer.solution.difficulty) {
        present(&mut batch, entry, done).map(|()| chosen += 1)?;
    }

    (certificates.iter_mut().filter(|_| chosen > 0)).for_each(|it| batch.commit(it));
    match resume.filter(|_| batch.is_unfinished()) {
        // The output's name stays free for the run that finishes.
        Some(journal) => batch.kept.push(journal.path.display().to_string()),
        None => destination.finish(&mut batch, true),
    }
    batch.attempt(job.journal.as_ref().map_or(Ok(()), Journal::tidy));
    let chosen = (!choice.keeps_all()).then(|| format!("; {chosen} chosen"));
    batch.summarise(format!("{tally}{}", chosen.unwrap_or_default()))?;
    let advice = match job.journal {
        Some(_) => " The same command goes on with them.",
        None => " A run with --resume FILE can be taken up again.",
    };
    Ok(batch.finish(advice, 0))
}

fn open_journal(permit: &Permit) -> anyhow::Result<Journal> {
    let journal = Journal::open(permit)?;
    if let outdated @ 1.. = journal.outdated() {
        console::warn(format_args!(
            "{} holds {} from another version of the solver: those problems are solved again",
            permit.path.display(),
            count(outdated, "result")
        ));
    }
    Ok(journal)
}
