//! `tsumego book`

use std::fmt::Write;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, anyhow};

use super::console::{self, BAD_INPUT};
use super::inputs::InputFlags;
use super::play::options::read_book;
use crate::board::{Board, Colour, Game};
use crate::collection::Overrides;
use crate::collection::disk::{self, Content, Permits};
use crate::format::GameRecord;
use crate::player::{Book, Record};
use crate::report::{Diagram, Tone, count};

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

/// The book so far. A run that is starting one leaves an empty file for a moment.
fn earlier_book(path: &Path) -> anyhow::Result<Book> {
    match path.metadata() {
        Ok(metadata) if metadata.len() > 0 => read_book(path),
        _ => Ok(Book::default()),
    }
}

fn build(args: &Build) -> anyhow::Result<ExitCode> {
    let collection = args.input.collection(&args.records, Overrides::default());
    let mut file = Permits::new(false, collection.paths()).ask(
        "--output",
        &args.output,
        Content::Additions,
    )?;
    earlier_book(&args.output)?;
    let (mut new, mut skipped, passed_over) = (Book::default(), 0, collection.passed_over());
    for game in collection.games() {
        let outcome = game.map_err(Into::into).and_then(|(name, (number, game))| {
            game.warnings.iter().for_each(console::warn);
            add(&mut new, &game, args.moves.into())
                .with_context(|| format!("{name}: game {number}"))
        });
        skipped += usize::from(outcome.map_err(console::error).is_err());
    }
    let added = new.games();
    anyhow::ensure!(added > 0, "no game could be added, so nothing was written");
    let lock = disk::lock(&args.output, File::lock)?;
    let mut book = earlier_book(&args.output)?;
    book.absorb(new);
    book.prune(args.min_games);
    file.write_whole(book.to_text().as_bytes())?;
    drop(lock);
    if passed_over > 0 {
        console::tell(format!("{} passed over.", count(passed_over, "other file")));
    }
    console::print(format!(
        "Games added: {added}, skipped: {skipped}, in the book: {}. Positions: {}.\n",
        book.games(),
        book.positions()
    ))?;
    Ok(ExitCode::from(if skipped > 0 { BAD_INPUT } else { 0 }))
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
        let marks = diagram.mark(point);
        marks.label = rank.to_string();
        marks.tone = Some(if tally.is_playable() {
            Tone::Good
        } else {
            Tone::Bad
        });
        writeln!(
            table,
            "{rank:>2}  {:<4} {:>6} {:>6} {:>3.0} %{}",
            size.vertex(point),
            tally.wins,
            tally.losses,
            100.0 * tally.share(),
            if tally.is_playable() {
                ""
            } else {
                "  not played"
            }
        )?;
    }
    Ok(console::print(format!("{diagram}{table}"))?)
}
