//! `tsumego review`

mod problems;

use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;

use super::batch::Batch;
use super::flags::{InputFlags, Printing, ResourceFlags};
use super::outputs::{OutputFlags, report};
use super::{console, values};
use crate::board::Colour;
use crate::collection::disk::Content;
use crate::collection::{Failure, Place};
use crate::format::terminal::safe;
use crate::format::{GameRecord, Turn};
use crate::report::count;
use crate::report::reviewed::Reviewed;
use crate::review::{self, Brief, DEFAULT_NODES, History};
use crate::search::Budget;
use crate::solve::Solver;
use crate::survey::Surveyor;
use problems::Problems;

/// Find the life-and-death mistakes in games
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego review game.sgf
  tsumego review game.sgf --output review.html
  tsumego review games/ --player alice --problems practice.sgf

The exit status is 2 if a game cannot be read, or has an illegal move.")]
pub struct Args {
    /// Files, folders, zip archives, FILE#3-20, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Keep the mistakes of this player, or of black or white
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    output: OutputFlags,
    /// Write the mistakes as a book of problems, in SGF
    #[arg(long, value_name = "FILE")]
    problems: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    input: InputFlags,
    /// Seconds for each question about a group
    #[arg(long, value_name = "S", value_parser = values::seconds, help_heading = "Budget")]
    time: Option<Duration>,
    /// Positions for each question [default: 150000, or no limit with --time]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Budget")]
    nodes: Option<u64>,
    #[command(flatten)]
    resources: ResourceFlags,
}

/// The reasons get this share of the memory.
const REASONS_SHARE: usize = 8;

struct Game {
    place: Place,
    record: GameRecord,
    turns: Vec<Turn>,
    /// The illegal move that ends `turns`, in words.
    stop: Option<String>,
    players: [bool; 2],
}

/// The moves of a game that one thread reviews.
type Stretch = Result<(Arc<Game>, Range<usize>), Failure>;

/// There is none if `player` had no part in the game.
fn stretches(mut place: Place, record: GameRecord, player: Option<&str>) -> Vec<Stretch> {
    let names = Colour::BOTH.map(|colour| record.player(colour));
    let players = Colour::BOTH.map(|colour| {
        let known = [
            names[colour as usize].map(String::from),
            Some(colour.to_string()),
        ];
        let mut known = known.into_iter().flatten().map(|it| it.to_lowercase());
        player.is_none_or(|asked| known.any(|it| it == asked.trim().to_lowercase()))
    });
    if let [Some(black), Some(white)] = names {
        place.name = format!("{black} (Black) against {white}");
    }
    let (turns, stop) = record.turns();
    let parts = review::stretches(turns.len()).filter(|_| players.contains(&true));
    let game = Arc::new(Game {
        place,
        record,
        turns,
        stop,
        players,
    });
    parts.map(|moves| Ok((game.clone(), moves))).collect()
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let budget = Budget {
        time: args.time,
        nodes: args.nodes.or(args.time.is_none().then_some(DEFAULT_NODES)),
    };
    let mut collection = args.input.collection(&args.paths);
    let mut permits = args.output.permits(&collection);

    permits.rewrites = false;
    let mut output = args.output.open(&mut permits, &mut collection, report)?;
    let (threads, bytes) = args.resources.threads_and_bytes();
    let mut teacher = Solver::new(bytes / REASONS_SHARE);
    let bytes = (bytes - bytes / REASONS_SHARE) / (1 + usize::from(args.problems.is_some()));
    let problems = (args.problems.as_ref()).map(|it| permits.ask("--problems", it, Content::New));
    let mut problems = (problems.transpose()?).map(|file| Problems::new(file, budget, bytes));

    let (mut batch, bar) = (
        Batch::new("games", args.printing),
        console::progress_bar(Some(0)),
    );
    (batch.bar, batch.writes_files) = (
        bar.clone(),
        args.output.output.is_some() || problems.is_some(),
    );
    batch.passed_over = collection.passed_over();
    let player = args.player.clone();
    let jobs = collection.games().flat_map(move |game| match game {
        Ok((place, record)) => stretches(place, record, player.as_deref()),
        Err(failure) => vec![Err(failure)],
    });
    let worker = |_, _| {
        let (mut surveyor, bar) = (Surveyor::within(bytes / threads), bar.clone());
        move |(game, moves): (Arc<Game>, Range<usize>)| {
            bar.inc_length(if moves.start == 0 {
                game.turns.len() as u64
            } else {
                0
            });
            bar.set_message(safe(&game.place.address()).into_owned());
            let (players, is_last) = (game.players, moves.end == game.turns.len());
            let brief = Brief { budget, players };
            let part = review::read(&mut surveyor, &game.turns[moves], brief, |_| bar.inc(1));
            Ok((game, is_last, part))
        }
    };
    let (mut history, mut games, mut found) = (History::default(), 0, 0);
    let receive = |batch: &mut Batch, (game, is_last, part): (Arc<Game>, bool, History)| {
        history.extend(part);
        // After Ctrl-C the stretches that are finished may have gaps between them.
        if !is_last || batch.is_unfinished() {
            return Ok(());
        }
        let (place, mut mistakes) = (&game.place, std::mem::take(&mut history).findings());
        teacher.explain_mistakes(&mut mistakes, budget);
        let mistakes = &mistakes;
        (game.record.warnings_besides(&game.stop)).for_each(|it| batch.warn(it));
        if let Some(stop) = &game.stop {
            let cause = format!("{stop}; the game is reviewed up to that move");
            batch.fail(&Failure::of_problem(place, cause))?;
        }
        let (moves, game) = (game.turns.len(), &game.record);
        let reviewed = Reviewed {
            place,
            game,
            moves,
            mistakes,
        };
        batch.reach(place.address());
        batch.print(match args.printing.json {
            true => reviewed.json(),
            false => reviewed.to_string(),
        })?;
        (games, found) = (games + 1, found + mistakes.len());
        output.add(batch, place, &reviewed)?;
        (problems.iter_mut()).try_for_each(|it| it.add(place, mistakes))
    };
    batch.run(jobs, |_| 0, threads, worker, receive)?;

    if let Some(name) = args.player.as_ref().filter(|_| !batch.is_unfinished()) {
        ensure!(games > 0, "no game has a player named {name}");
    }
    output.finish(&mut batch, false);
    let written =
        problems.map(|it| format!(", {} written", count(it.finish(&mut batch), "problem")));
    let (games, found) = (count(games, "game"), count(found, "mistake"));
    batch.summarise(format!("{games}: {found}{}", written.unwrap_or_default()))?;
    Ok(batch.finish("", 0))
}
