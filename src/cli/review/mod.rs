//! `tsumego review`

mod problems;
mod work;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

use super::console::{self, BAD_INPUT};
use super::flags::ResourceFlags;
use super::inputs::InputFlags;
use super::outputs::Overwrite;
use super::{interrupt, values};
use crate::collection::disk::is_among;
use crate::collection::{Failure, Overrides};
use crate::report::reviewed::Reviewed;
use crate::report::{Output, Style, count, json};
use crate::review::{DEFAULT_NODES, History};
use crate::search::Budget;
use problems::Problems;
use work::Game;

/// Find the life-and-death mistakes in games
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego review game.sgf
  tsumego review game.sgf --output review.html
  tsumego review games/ --player alice --problems practice.sgf

The exit status is 2 if a game cannot be read, or has an illegal move.")]
pub struct Args {
    /// Files, folders, zip archives, FILE#3-20, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Keep the mistakes of this player, or of black or white
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Write .sgf (the games, with comments and variations), .html (a timeline) or .svg (diagrams)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the mistakes as a book of problems, in SGF
    #[arg(long, value_name = "FILE")]
    problems: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON object for each mistake
    #[arg(long)]
    json: bool,
    /// Give a game that cannot be read a JSON line too
    #[arg(long, requires = "json")]
    errors: bool,
    #[command(flatten)]
    input: InputFlags,
    /// Seconds for each question about a group
    #[arg(long, value_name = "S", value_parser = values::seconds, help_heading = "Budget")]
    time: Option<Duration>,
    /// Positions for each question [default: 150000, or no limit with --time]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Budget")]
    nodes: Option<u64>,
    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let budget = Budget {
        time: args.time,
        nodes: args.nodes.or(args.time.is_none().then_some(DEFAULT_NODES)),
    };
    let collection = args.input.collection(&args.paths, Overrides::default());
    let (mut permits, mut resources) = (
        args.overwrite.permits(&collection),
        args.resources.resources(budget),
    );
    if let Some(path) = &args.output {
        ensure!(
            !is_among(path, collection.paths()),
            "{} is an input: choose another name",
            path.display()
        );
    }
    let output = (args.output.as_ref())
        .map(|path| Output::create(&mut permits, path, Style::default()))
        .transpose()?;
    let problems = args.problems.as_ref().map(|path| {
        resources.memory_bytes /= 2;
        Problems::create(&mut permits, path, budget, resources.memory_bytes)
    });
    let (start, bar) = (Instant::now(), console::progress_bar(0));
    let mut results = Results {
        args: &args,
        bar: bar.clone(),
        output,
        problems: problems.transpose()?,
        is_pipe_closed: false,
        games: 0,
        mistakes: 0,
        errors: 0,
    };
    let stretches = work::start(
        collection,
        args.player.clone(),
        budget,
        resources,
        &bar,
        interrupt::watch()?,
    );
    let mut history = History::default();
    for stretch in stretches.context("cannot start so many threads: lower --jobs")? {
        // After Ctrl-C the stretches that are finished may have gaps between them.
        if interrupt::is_asked()
            || results.is_pipe_closed && results.output.is_none() && results.problems.is_none()
        {
            break;
        }
        match stretch {
            Err(failure) => results.fail(&failure)?,
            Ok((game, is_last, part)) => {
                history.extend(part);
                if is_last {
                    results.add(&game, std::mem::take(&mut history))?;
                }
            }
        }
    }
    bar.finish_and_clear();
    results.finish(start)
}

struct Results<'a> {
    args: &'a Args,
    bar: ProgressBar,
    output: Option<Output>,
    problems: Option<Problems>,
    is_pipe_closed: bool,
    games: usize,
    mistakes: usize,
    errors: usize,
}

impl Results<'_> {
    fn print(&mut self, text: &str) -> anyhow::Result<()> {
        self.is_pipe_closed =
            self.is_pipe_closed || !self.bar.suspend(|| console::print_if_read(text))?;
        Ok(())
    }

    fn fail(&mut self, failure: &Failure) -> anyhow::Result<()> {
        self.errors += 1;
        self.bar.suspend(|| console::error(failure));
        match self.args.errors {
            true => self.print(&(json::line(failure) + "\n")),
            false => Ok(()),
        }
    }

    fn add(&mut self, game: &Game, history: History) -> anyhow::Result<()> {
        let (place, mistakes) = (&game.place, history.findings());
        for warning in game.record.warnings_besides(&game.stop) {
            self.bar.suspend(|| console::warn(warning));
        }
        if let Some(stop) = &game.stop {
            self.fail(&Failure::of_problem(
                place,
                format!("{stop}; the game is reviewed up to that move"),
            ))?;
        }
        let reviewed = Reviewed {
            place,
            game: &game.record,
            moves: game.turns.len(),
            mistakes: &mistakes,
        };
        self.print(&if self.args.json {
            reviewed.json()
        } else {
            reviewed.to_string()
        })?;
        if let Some(output) = &mut self.output {
            reviewed
                .exhibits(output.is_sgf())
                .try_for_each(|it| output.add(&it))?;
        }
        if let Some(problems) = &mut self.problems {
            mistakes.iter().try_for_each(|it| problems.add(place, it))?;
        }
        (self.games, self.mistakes) = (self.games + 1, self.mistakes + mistakes.len());
        Ok(())
    }

    fn finish(mut self, start: Instant) -> anyhow::Result<ExitCode> {
        let is_interrupted = interrupt::is_asked();
        if let Some(name) = self.args.player.as_ref().filter(|_| !is_interrupted) {
            ensure!(self.games > 0, "no game has a player named {name}");
        }
        let mut summary = format!(
            "{}: {}",
            count(self.games, "game"),
            count(self.mistakes, "mistake")
        );
        if let Some(output) = self.output.take().filter(|_| self.games > 0) {
            output.finish()?;
        }
        if let Some(problems) = self.problems.take() {
            summary += &format!(", {} written", count(problems.finish()?, "problem"));
        }
        summary += &format!(" ({:.1} s)", start.elapsed().as_secs_f64());
        if self.errors > 0 {
            summary += &format!("; {}", count(self.errors, "error"));
        }
        match self.args.json {
            true => console::tell(summary),
            false => self.print(&(summary + "\n"))?,
        }
        if is_interrupted {
            console::tell("Interrupted. The other games are not reviewed.");
            return Ok(interrupt::STATUS.into());
        }
        Ok(ExitCode::from(if self.errors > 0 { BAD_INPUT } else { 0 }))
    }
}
