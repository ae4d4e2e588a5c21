use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::console::{self, BAD_INPUT};
use super::inputs::InputFlags;
use super::outputs::OutputFlags;
use crate::analysis::Analysis;
use crate::capture::Effort;
use crate::collection::Overrides;
use crate::report::Style;
use crate::report::{grade, json};
use crate::survey::{Grades, Scope, Surveyor};

/// Show which groups of a position live, die or are unsettled, and what to play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego grade game.sgf                    the last position
  tsumego grade game.sgf --move 120         the position after move 120
  tsumego grade game.sgf --static --json    no search, for a program to read
  tsumego grade game.sgf --output page.html")]
pub struct Args {
    /// A game, a problem or a diagram; FILE#3 for the third of a file; - for standard input
    file: PathBuf,
    /// Grade the position after this many moves
    #[arg(long = "move", value_name = "N")]
    after_move: Option<usize>,
    /// Skip the search
    #[arg(long = "static")]
    no_search: bool,
    /// The most positions to search for one string; the groups share ten times as many
    #[arg(long, value_name = "N", default_value_t = Effort::NORMAL.nodes, conflicts_with = "no_search")]
    nodes: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Give a position that cannot be read a JSON line too
    #[arg(long, requires = "json")]
    errors: bool,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let overrides = Overrides {
        after_move: args.after_move,
        ..Overrides::default()
    };
    let mut collection = args
        .input
        .collection(std::slice::from_ref(&args.file), overrides);
    let mut permits = args.output.overwrite.permits(&collection);
    let destination = args
        .output
        .open(&mut permits, &mut collection, Style::default())?;
    let mut entries = collection.entries();
    let entry = match entries.next().context("the file holds no position")? {
        Ok(entry) => entry,
        Err(failure) => {
            console::error(&failure);
            if args.errors {
                console::print(json::line(&failure) + "\n")?;
            }
            return Ok(BAD_INPUT.into());
        }
    };
    let record = &entry.record;
    record.warnings.iter().for_each(console::warn);
    if entries.next().is_some() {
        console::warn(format_args!(
            "{} holds more than one position; this is the first",
            args.file.display()
        ));
    }
    let board = record.problem.board();
    let (analysis, to_play) = (Analysis::new(board), record.problem.to_play);
    let scope = Scope {
        strings: Effort {
            nodes: args.nodes,
            ..Effort::NORMAL
        },
        budget: Scope::NORMAL
            .budget
            .scaled(args.nodes as f64 / Effort::NORMAL.nodes as f64),
        ..Scope::NORMAL
    };
    let survey = (!args.no_search).then(|| Surveyor::default().survey(board, scope));
    let grades = survey
        .as_ref()
        .map_or_else(|| Grades::at_a_glance(&analysis), Grades::of);
    if let Some(mut destination) = destination {
        let file = Path::new(&entry.place.file)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let title = record.problem.name().unwrap_or(&file);
        destination.add(&entry, &grade::sheet(&grades, to_play, title.into()))?;
        destination.finish()?;
    }
    console::print(match args.json {
        true => grade::json(&grades, to_play) + "\n",
        false => grade::text(&grades, to_play),
    })?;
    Ok(ExitCode::SUCCESS)
}
