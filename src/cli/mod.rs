//! The command line.

mod batch;
mod bench;
mod book;
mod check;
mod completions;
mod console;
mod flags;
mod grade;
mod inputs;
mod interrupt;
mod matches;
mod outputs;
mod play;
mod series;
mod solve;
mod train;
mod values;
mod verify;

use std::process::ExitCode;

use clap::Parser;

/// The exit status for bad usage or bad input.
const BAD_INPUT: u8 = 2;

/// Proves Go life-and-death problems as they are printed in books.
#[derive(Parser)]
#[command(name = "tsumego", version)]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Verify(verify::Args),
    Grade(grade::Args),
    Play(play::Args),
    Book(book::Args),
    Match(matches::Args),
    Bench(bench::Args),
    #[command(subcommand)]
    Train(train::Subject),
    Completions(completions::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Solve(args) => solve::run(args),
        Command::Check(args) => check::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Play(args) => play::run(args),
        Command::Book(args) => book::run(args),
        Command::Match(args) => matches::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Train(subject) => train::run(subject),
        Command::Completions(args) => completions::run(args),
    };
    result.unwrap_or_else(|error| {
        if console::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        console::error(error);
        ExitCode::from(BAD_INPUT)
    })
}
