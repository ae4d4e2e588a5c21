use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::batch::Batch;
use super::console;
use super::flags::{InputFlags, Printing};
use super::outputs::{OutputFlags, report};
use crate::analysis::Analysis;
use crate::capture::Effort;
use crate::report::{InFile, grade};
use crate::survey::{Grades, Scope, Surveyor};

/// Show which groups of a position live, die or are unsettled, and what to play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego grade game.sgf                    the last position
  tsumego grade game.sgf --move 120         the position after move 120
  tsumego grade game.sgf --static --json    no search, for a program to read
  tsumego grade game.sgf --output page.html")]
pub struct Args {
    /// A game, a problem, a diagram or a picture; FILE#3 for the third of a file; - for standard input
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
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut collection = args.input.collection(std::slice::from_ref(&args.file));
    collection.overrides.after_move = args.after_move;
    let mut permits = args.output.permits(&collection);
    let mut destination = args.output.open(&mut permits, &mut collection, report)?;
    let mut batch = Batch::new("positions", args.printing);
    let mut entries = collection.entries();
    let entry = match entries.next().context("the file holds no position")? {
        Ok(entry) => entry,
        Err(failure) => return batch.fail(&failure).map(|()| batch.finish("", 0)),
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
    if args.output.output.is_some() {
        let file = Path::new(&entry.place.file)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let title = record.problem.name().unwrap_or(&file);
        let sheet = grade::sheet(&grades, to_play, title.into());
        destination.add(&batch, &entry.place, &InFile(sheet, record))?;
        destination.finish(&mut batch, true);
    }
    batch.print(match args.printing.json {
        true => grade::json(&grades, to_play) + "\n",
        false => grade::text(&grades, to_play),
    })?;
    Ok(batch.finish("", 0))
}
