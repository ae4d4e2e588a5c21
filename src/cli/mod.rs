//! The command line.

mod batch;
mod bench;
#[cfg(feature = "play")]
mod book;
mod check;
mod completions;
mod console;
mod flags;
mod generate;
mod grade;

mod interrupt;
#[cfg(feature = "play")]
mod matches;
mod outputs;
#[cfg(feature = "play")]
mod play;
mod review;

mod solve;
#[cfg(feature = "train")]
mod train;
mod values;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Proves Go life-and-death problems as they are printed in books.
#[derive(Parser)]
#[command(name = "tsumego", version)]
enum Command {
    Solve(solve::Args),
    Generate(generate::Args),
    Check(check::Args),
    Verify(verify::Args),
    Grade(grade::Args),
    Review(review::Args),
    #[cfg(feature = "play")]
    Play(play::Args),
    #[cfg(feature = "play")]
    Book(book::Args),
    #[cfg(feature = "play")]
    Match(matches::Args),
    Bench(bench::Args),
    #[command(subcommand)]
    #[cfg(feature = "train")]
    Train(train::Subject),
    Completions(completions::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // Windows gives the main thread one MiB, and searches recurse.
    let result = stacker::maybe_grow(4 << 20, 8 << 20, || match Command::parse() {
        Command::Solve(args) => solve::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Check(args) => check::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Review(args) => review::run(args),
        #[cfg(feature = "play")]
        Command::Play(args) => play::run(args),
        #[cfg(feature = "play")]
        Command::Book(args) => book::run(args),
        #[cfg(feature = "play")]
        Command::Match(args) => matches::run(args),
        Command::Bench(args) => bench::run(args),
        #[cfg(feature = "train")]
        Command::Train(subject) => train::run(subject),
        Command::Completions(args) => completions::run(args, Command::command()),
    });
    result.unwrap_or_else(|error| {
        if console::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        console::error(error);
        ExitCode::from(console::BAD_INPUT)
    })
}
