//! `tsumego match`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::batch::Batch;
use super::flags::{Printing, cores};
use super::play::KOMI;
use super::play::side::Side;
use super::{console, values};
use crate::board::{Colour, Game, Move, Size};
use crate::collection::Failure;
use crate::collection::disk::Permit;
use crate::hashing::mix;
use crate::player::contest::{self, Finished};
use crate::player::count::Scoring;
use crate::report::json;
use crate::report::matched::Summary;

/// Play two players against each other, and give the win rate with its confidence interval
#[derive(clap::Args)]
#[command(after_help = "\
A player is some flags of `tsumego play`, or a command that speaks GTP. Colours alternate.

Examples:
  tsumego match --second='--depth 2' --games 40 --output games.sgf
  tsumego match --second='--no-book' --opening 0
  tsumego match --first='--player uct' --second='gnugo --mode gtp --chinese-rules'")]
pub struct Args {
    /// The player whose win rate is given [default: the default player]
    #[arg(long, value_name = "PLAYER", allow_hyphen_values = true)]
    first: Option<String>,
    /// Its opponent [default: the default player]
    #[arg(long, value_name = "PLAYER", allow_hyphen_values = true)]
    second: Option<String>,
    /// How many games
    #[arg(long, default_value_t = 20, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The points added to White's area
    #[arg(long, default_value_t = KOMI, allow_negative_numbers = true, value_parser = values::komi)]
    komi: f32,
    /// Random first moves, the same for each pair of games, so that games do not repeat
    #[arg(long, default_value_t = 2, value_name = "N")]
    opening: usize,
    #[command(flatten)]
    series: Series,
    /// Save the games as SGF
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// The flags of a series of games, as `train player games` plays one too.
#[derive(Clone, Copy, clap::Args)]
pub struct Series {
    /// The side of the board, or WIDTHxHEIGHT
    #[arg(long, default_value = "9", value_parser = values::size)]
    size: Size,
    /// Which random choices are made
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Games at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Replace a file that exists
    #[arg(long)]
    overwrite: bool,
}

impl Series {
    /// The players take Black in turn. From a game's number and seed, `imposer` makes what plays
    /// some moves in their place. The finished games are saved even if Ctrl-C or an engine ends the series.
    pub fn play<I: FnMut(&Game, Colour) -> Option<Move>>(
        self,
        (games, komi): (u64, f32),
        players: [&str; 2],
        output: Option<&Path>,
        imposer: impl Fn(u64, u64) -> I + Clone + Send + 'static,
    ) -> anyhow::Result<(Batch, Summary)> {
        let sides = Arc::new([Side::parse(players[0])?, Side::parse(players[1])?]);
        let mut file = output
            .map(|it| Permit::alone(it, self.overwrite))
            .transpose()?;
        let (mut batch, mut summary) =
            (Batch::new("games", Printing::default()), Summary::default());
        (batch.is_fragile, batch.bar) = (true, console::progress_bar(Some(games as usize)));
        let play = move |number: u64| -> Result<Finished, String> {
            let (seed, [black, white]) = (
                mix(mix(self.seed) ^ number),
                by_colour(sides.each_ref(), number),
            );
            let (mut black, mut white) = (black.enter(seed)?, white.enter(!seed)?);
            contest::play(
                [&mut *black, &mut *white],
                self.size,
                komi,
                imposer(number, seed),
            )
        };
        let work = move |number| match play(number) {
            Ok(game) => Ok((number, game)),
            Err(cause) => Err(Failure::of_file(format!("game {}", number + 1), cause)),
        };
        let (numbers, threads) = (
            (0..games).map(Ok),
            self.jobs.map_or_else(cores, usize::from),
        );
        let receive = |batch: &mut Batch, (number, game): (u64, Finished)| {
            batch.reach(format!("game {}", number + 1));
            batch.bar.inc(1);
            summary.add(&game, Colour::BOTH[number as usize % 2]);
            let (names, result) = (by_colour(players.map(name), number), game.ending.result());
            let sgf = game.record.to_sgf(Scoring::even(komi), names, Some(result));
            Ok((file.iter_mut()).try_for_each(|it| it.write_all(sgf.as_bytes()))?)
        };
        batch.run(numbers, |_| 0, threads, |_, _| work.clone(), receive)?;
        (file.iter_mut().filter(|_| summary.games > 0)).for_each(|it| batch.commit(it));
        Ok((batch, summary))
    }
}

/// Black's and White's among the first and second players' `pair`.
fn by_colour<T>(mut pair: [T; 2], number: u64) -> [T; 2] {
    pair.rotate_left(number as usize % 2);
    pair
}

fn name(player: &str) -> &str {
    if player.is_empty() { "tsumego" } else { player }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let players = [&args.first, &args.second].map(|text| text.as_deref().unwrap_or_default());
    let (seed, length, terms) = (
        args.series.seed,
        args.opening,
        (args.games.into(), args.komi),
    );
    let opening = move |number: u64, _| {
        let mut random = StdRng::seed_from_u64(mix(!seed) ^ (number / 2));
        move |game: &Game, colour| {
            (game.moves().len() < length)
                .then(|| contest::random_move(game, colour, 3, &mut random))?
        }
    };
    let (mut batch, summary) =
        (args.series).play(terms, players, args.output.as_deref(), opening)?;
    match args.json {
        _ if summary.games == 0 => {}
        true => batch.print(json::line(&summary) + "\n")?,
        false => batch.print(summary.text(players.map(name)) + "\n")?,
    }
    Ok(batch.finish("", 0))
}
