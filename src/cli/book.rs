//! `tsumego book`

use std::fmt::Write;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, anyhow};

use super::batch::Batch;
use super::console;
use super::flags::{InputFlags, Printing};
use super::play::options::{read, read_book};
use crate::board::{Board, Colour, Game};
use crate::collection::Failure;
use crate::collection::disk::{self, Content, Permits};
use crate::format::GameRecord;
use crate::player::{Book, Record};
use crate::report::{Diagram, Tone};

/// Build or look into an opening book for 9x9
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego book build games/ --output my.book
  tsumego book show --book my.book --after E5,C4")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Build(Build),
    Show(Show),
}

/// Count the wins and losses of the first moves of games
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego book build games/ --output my.book
  tsumego book build more.sgf --output my.book    adds to it")]
struct Build {
    /// Game records, folders or archives of them, or - for standard input
    #[arg(required = true)]
    records: Vec<PathBuf>,
    /// The book to make, or to extend if it exists
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// How many moves of each game are counted
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    moves: u16,
    /// Drop the moves that were played in fewer games, for good
    #[arg(long, default_value_t = 1, value_name = "N")]
    min_games: u64,
    #[command(flatten)]
    input: InputFlags,
}

/// Draw a position with its moves' wins and losses
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego book show
  tsumego book show --book my.book --after E5,C4")]
struct Show {
    /// The book [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The moves that lead to the position, Black's first
    #[arg(long, value_name = "V,V,...", value_delimiter = ',')]
    after: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.action {
        Action::Build(args) => build(&args),
        Action::Show(args) => show(&args).map(|()| ExitCode::SUCCESS),
    }
}

fn add(book: &mut Book, game: &GameRecord, moves: usize) -> anyhow::Result<()> {
    anyhow::ensure!(game.is_plain(), "the game has set-up or handicap stones");
    let record = Record::read(game).map_err(|cause| anyhow!(cause))?;
    let winner = game.winner().context("the result names no winner")?;
    Ok(book.add(&record.game, winner, moves)?)
}

/// The book so far, which no other run changes until the file is closed. A new one is empty.
fn locked_book(path: &Path) -> anyhow::Result<(Book, File)> {
    let file = disk::lock(path, File::lock)?;
    let book = read(path, Ok(&file), |bytes| match bytes {
        [] => Ok(Book::default()),
        _ => Ok(Book::from_bytes(bytes)?),
    });
    Ok((book?, file))
}

fn build(args: &Build) -> anyhow::Result<ExitCode> {
    let (collection, path) = (args.input.collection(&args.records), &args.output);
    let mut file =
        Permits::new(false, collection.paths()).ask("--output", path, Content::Additions)?;
    path.exists().then(|| locked_book(path)).transpose()?;
    let (mut new, mut batch) = (Book::default(), Batch::new("games", Printing::default()));
    let (mut skipped, passed_over) = (0, collection.passed_over());
    for game in collection.games() {
        let added = game.and_then(|(place, game)| {
            game.warnings.iter().for_each(console::warn);
            add(&mut new, &game, args.moves.into()).map_err(|it| Failure::of_problem(&place, it))
        });
        skipped += usize::from(added.is_err());
        batch.attempt(added.map_err(Into::into));
    }
    let added = new.games();
    anyhow::ensure!(added > 0, "no game could be added, so nothing was written");
    let (mut book, lock) = locked_book(path)?;
    book.absorb(new);
    book.prune(args.min_games);
    file.write_whole(book.to_text().as_bytes())?;
    drop(lock);
    let (games, positions) = (book.games(), book.positions());
    batch.passed_over = passed_over;
    batch.summarise(format!(
        "Games added: {added}, skipped: {skipped}, in the book: {games}. Positions: {positions}."
    ))?;
    Ok(batch.finish("", 0))
}

fn show(args: &Show) -> anyhow::Result<()> {
    let book = args.book.as_deref().map(read_book).transpose()?;
    let (book, size) = (
        book.map_or_else(Book::built_in, Arc::new),
        crate::player::book::size(),
    );
    let (mut game, mut colour) = (Game::new(Board::new(size)), Colour::Black);
    for text in &args.after {
        game.play(colour, size.parse_move(text.trim())?)
            .with_context(|| format!("{colour} cannot play {text}"))?;
        colour = !colour;
    }
    let (moves, mut diagram) = (book.moves(&game, colour), Diagram::new(game.board()));
    let mut table = match moves.is_empty() {
        true => format!("{colour} to play. The book has no move here.\n"),
        false => format!("{colour} to play.\n    move   wins losses   won\n"),
    };
    for (rank, (point, tally)) in (1..).zip(moves) {
        let (tone, remark) = match tally.is_playable() {
            true => (Tone::Good, ""),
            false => (Tone::Bad, "  not played"),
        };
        let marks = diagram.mark(point);
        (marks.label, marks.tone) = (rank.to_string(), Some(tone));
        let (name, wins, losses, won) = (
            size.vertex(point),
            tally.wins,
            tally.losses,
            100.0 * tally.share(),
        );
        writeln!(
            table,
            "{rank:>2}  {name:<4} {wins:>6} {losses:>6} {won:>3.0} %{remark}"
        )?;
    }
    Ok(console::print(format!("{diagram}{table}"))?)
}
