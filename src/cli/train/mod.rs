mod difficulty;
mod grades;
mod label;
#[cfg(feature = "pictures")]
mod pictures;
mod player;
mod questions;
mod solver;

use std::path::PathBuf;
use std::process::ExitCode;

use crate::board::Board;
use crate::cli::console;
use crate::cli::flags::InputFlags;
use crate::collection::Collection;
use crate::collection::disk::{Content, Permit, Permits};
use crate::format::GameRecord;
use crate::train::questions::Answered;
use crate::train::tesuji;

/// More captures or links than this would have the nets see one in every diagram.
const BOOK_PROBLEMS_TO_A_CUT: usize = 6;
const MOVES_BETWEEN_LINKS: usize = 8;

/// Fit the weights that are built into the program
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  tsumego train solver books/*.sgf --output solver.bin
  tsumego train questions books/*.sgf --output questions.bin
  tsumego train player fit games.sgf --output player.bin
  tsumego train grades games/*.sgf --output weights")]
pub enum Subject {
    Solver(solver::Args),
    Questions(questions::Args),
    Difficulty(difficulty::Args),
    Player(player::Args),
    Grades(grades::Args),
    #[cfg(feature = "pictures")]
    Pictures(pictures::Args),
}

pub fn run(subject: Subject) -> anyhow::Result<ExitCode> {
    match subject {
        Subject::Solver(args) => solver::run(args),
        Subject::Questions(args) => questions::run(args),
        Subject::Difficulty(args) => difficulty::run(args),
        Subject::Player(args) => player::run(args),
        Subject::Grades(args) => grades::run(args),
        #[cfg(feature = "pictures")]
        Subject::Pictures(args) => pictures::run(args),
    }
}

/// The games that can be read. A file that cannot is an error.
fn read_games(collection: Collection) -> anyhow::Result<Vec<GameRecord>> {
    let mut games = Vec::new();
    for game in collection.games() {
        match game {
            Ok((_, game)) => games.push(game),
            Err(failure) if failure.index.is_none() => return Err(failure.into()),
            Err(failure) => console::warn(failure),
        }
    }
    Ok(games)
}

/// The game's positions, so many moves `apart`, from the last back.
fn moments(game: &GameRecord, apart: usize) -> impl Iterator<Item = Board> {
    let counts = (0..=game.moves.len()).rev().step_by(apart);
    counts.map(|played| *game.replay(played).0.board())
}

/// The flags of every step that reads files and writes one.
#[derive(clap::Args)]
struct FileFlags {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Replace a file that exists
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    input: InputFlags,
}

impl FileFlags {
    /// What `files` hold, and the right to write the output, which is none of them or of the `others`.
    fn open(&self, files: &[PathBuf], others: &[PathBuf]) -> anyhow::Result<(Collection, Permit)> {
        let inputs = self.input.collection(&[files, others].concat());
        let mut permits = Permits::new(self.overwrite, inputs.paths());
        let file = permits.ask("--output", &self.output, Content::New)?;
        Ok((self.input.collection(files), file))
    }
}

/// The flags of the networks that learn from problems. They are written after each round.
#[derive(clap::Args)]
struct CourseFlags {
    /// Games to cut problems of capture and connection out of
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    files: FileFlags,
}

impl CourseFlags {
    fn open(&self, problems: &[PathBuf]) -> anyhow::Result<(Collection, Permit)> {
        self.files.open(problems, &self.games)
    }

    /// Problems from the games, to go with so many from books.
    fn cut_from_games(&self, from_books: usize) -> anyhow::Result<Vec<Answered>> {
        if self.games.is_empty() {
            return Ok(Vec::new());
        }
        let games = read_games(self.files.input.collection(&self.games))?;
        let boards = |apart| games.iter().flat_map(move |game| moments(game, apart));
        let kinds = [
            tesuji::captures(boards(1)),
            tesuji::connections(boards(MOVES_BETWEEN_LINKS)),
        ];
        console::tell(format!(
            "{} captures and {} links in the games",
            kinds[0].len(),
            kinds[1].len()
        ));
        let share = |found: Vec<Answered>| {
            let stride = (BOOK_PROBLEMS_TO_A_CUT * found.len()).div_ceil(from_books);
            found.into_iter().step_by(stride.max(1))
        };
        Ok(kinds.into_iter().flat_map(share).collect())
    }
}
