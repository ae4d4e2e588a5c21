use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::BAD_INPUT;
use super::batch::{self, Flags, Receiver};
use crate::board::{Size, VertexError};
use crate::collection::Entry;
use crate::report::solved::{Answer, Solved, Tally};
use crate::solve::{Options, Solver};

const EXAMPLES: &str = "\
Examples:
  tsumego solve                               Solve the starter problems
  tsumego solve books/ --time 1 --json        Solve every problem in a folder
  tsumego solve corner.sgf --after A2         Why does A2 fail?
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
    flags: Flags,
}

fn move_name(text: &str) -> Result<String, VertexError> {
    let name = text.trim();
    Size::FULL.parse_move(name).map(|_| name.into())
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let collection = args.flags.collection(&args.paths, args.after_move);
    let mut results = Results {
        json: args.flags.json,
        tally: Tally::default(),
    };
    let (budget, all_moves, after) = (args.flags.budget(), args.all_moves, args.after);
    let work = move |solver: &mut Solver, entry: &Entry| {
        let problem = &entry.record.problem;
        let after = after
            .iter()
            .map(|name| problem.board.size().parse_move(name));
        let after = after.collect::<Result<_, _>>().context("--after")?;
        let options = Options {
            budget,
            all_moves,
            after,
        };
        let solution = solver.solve(problem, &options)?;
        Ok(Answer {
            after: options.after,
            solution,
        })
    };
    let ending = batch::run(&args.flags, collection, work, &mut results)?;
    ending.summarise(&args.flags, &results.tally)?;
    Ok(ExitCode::from(if ending.errors > 0 {
        BAD_INPUT
    } else {
        0
    }))
}

struct Results {
    json: bool,
    tally: Tally,
}

impl Receiver<Answer> for Results {
    fn receive(&mut self, entry: &Entry, answer: Answer) -> anyhow::Result<String> {
        self.tally.add(&answer.solution);
        let solved = Solved::new(entry, &answer);
        Ok(if self.json {
            solved.json() + "\n"
        } else {
            solved.to_string()
        })
    }

    fn writes_files(&self) -> bool {
        false
    }
}
