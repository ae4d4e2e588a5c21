use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use crate::board::Bitboard;
use crate::cli::console;
use crate::problem::Problem;
use crate::train::questions::{Course, HELD_OUT};

/// Fit the choice of what an unmarked diagram asks to books' answers
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tsumego train questions books/*.sgf --output src/net/weights/questions.bin --overwrite"
)]
pub struct Args {
    /// Problem files with their solutions; marks and stated goals are not read
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    course: super::CourseFlags,
    /// How often to share out the credit for the books' moves and fit to it
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (collection, mut file) = args.course.open(&args.files)?;
    let mut problems = Vec::new();
    for entry in collection.entries() {
        let record = entry?.record;
        let Problem { board, to_play, .. } = record.problem;
        let book: Bitboard = record.variations.right_first_moves(to_play).collect();
        if !book.is_empty() {
            problems.push((Problem::new(board, to_play), book));
        }
    }
    let count = problems.len();
    ensure!(
        count >= HELD_OUT,
        "{count} problems with a solution are too few: at least {HELD_OUT} are needed"
    );
    problems.extend(args.course.cut_from_games(count)?);
    let (course, mut last) = (Course::of(&problems), None);
    for round in 1..=args.rounds {
        let fitted = last.insert(course.fit(last.as_ref()));
        console::tell(format!(
            "round {round}: on problems left out, {}",
            fitted.held_out
        ));
        file.write_whole(&fitted.bytes)?;
    }
    Ok(ExitCode::SUCCESS)
}
