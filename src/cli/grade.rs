use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::console;
use super::outputs::refuse_input;
use crate::capture::Effort;
use crate::format::Reader;
use crate::report::{Output, grade};
use crate::survey::Survey;

/// Show which strings and groups of a position are in danger, why, and what to play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego grade game.sgf                    the last position
  tsumego grade game.sgf --move 120         the position after move 120
  tsumego grade game.sgf --static --json    no search, for a program to read
  tsumego grade game.sgf --output page.html")]
pub struct Args {
    /// An SGF file or a text diagram; - for standard input
    file: PathBuf,
    /// Grade the position after this many moves
    #[arg(long = "move", value_name = "N")]
    after_move: Option<usize>,
    /// Skip the search
    #[arg(long = "static")]
    no_search: bool,
    /// The most positions to search for one string
    #[arg(long, value_name = "N", default_value_t = Effort::NORMAL.nodes, conflicts_with = "no_search")]
    nodes: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the analysis as .sgf, .html or .svg
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let --output replace the input file
    #[arg(long, requires = "output")]
    overwrite: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(path) = &args.output {
        refuse_input(path, std::slice::from_ref(&args.file), args.overwrite)?;
    }
    let output = args.output.as_deref().map(Output::create).transpose()?;
    let mut records = Reader::open(&args.file)?.after_move(args.after_move);
    let record = records.next().context("the file holds no position")??;
    record.warnings.iter().for_each(console::warn);
    if records.next().is_some() {
        console::warn(format_args!(
            "{} holds more than one position; this is the first",
            args.file.display()
        ));
    }
    let board = record.problem.board();
    let survey = match args.no_search {
        true => Survey::at_a_glance(board),
        false => Survey::read(
            board,
            Effort {
                nodes: args.nodes,
                ..Effort::NORMAL
            },
        ),
    };
    if let Some(output) = output {
        let file = args.file.file_name().unwrap_or_default().to_string_lossy();
        let title = record.problem.name().unwrap_or(&file);
        output.write_sheet(&grade::sheet(&survey, title.into()))?;
    }
    console::print(match args.json {
        true => grade::json(&survey) + "\n",
        false => grade::text(&survey),
    })?;
    Ok(ExitCode::SUCCESS)
}
