//! `tsumego match`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::outputs::Overwrite;
use super::play::KOMI;
use super::play::side::Side;
use super::{console, series, values};
use crate::board::{Colour, Game, Size};
use crate::collection::disk::{Content, Permit};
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
    /// The side of the board, or WIDTHxHEIGHT
    #[arg(long, default_value = "9", value_parser = values::size)]
    size: Size,
    /// The points added to White's area
    #[arg(long, default_value_t = KOMI, allow_negative_numbers = true, value_parser = values::komi)]
    komi: f32,
    /// Random first moves, the same for each pair of games, so that games do not repeat
    #[arg(long, default_value_t = 2, value_name = "N")]
    opening: usize,
    /// Which random choices are made
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Games at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Save the games as SGF
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// Black's and White's among the first and second players' `pair`.
fn by_colour<T>(mut pair: [T; 2], number: u64) -> [T; 2] {
    pair.rotate_left(number as usize % 2);
    pair
}

fn play(args: &Args, sides: [&Side; 2], number: u64) -> Result<Finished, String> {
    let seed = mix(mix(args.seed) ^ number);
    let [black, white] = by_colour(sides, number);
    let (mut black, mut white) = (black.enter(seed)?, white.enter(!seed)?);
    let mut random = StdRng::seed_from_u64(mix(!args.seed) ^ (number / 2));
    let opening = |game: &Game, colour| {
        let is_opening = game.moves().len() < args.opening;
        is_opening.then(|| contest::random_move(game, colour, 3, &mut random))?
    };
    contest::play([&mut *black, &mut *white], args.size, args.komi, opening)
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let args = Arc::new(args);
    let texts = [&args.first, &args.second].map(|text| text.as_deref().unwrap_or_default());
    let sides = Arc::new([Side::parse(texts[0])?, Side::parse(texts[1])?]);
    let names = texts.map(|text| if text.is_empty() { "tsumego" } else { text });
    let ask = |path| {
        args.overwrite
            .permits_without_inputs()
            .ask("--output", path, Content::Work)
    };
    let mut file = args.output.as_deref().map(ask).transpose()?;
    let (mut summary, terms) = (Summary::default(), Arc::clone(&args));
    let play = move |number| play(&terms, sides.each_ref(), number);
    let ending = series::play(args.games.into(), args.jobs, play, |number, game| {
        summary.add(&game, Colour::BOTH[number as usize % 2]);
        let result = Some(game.ending.result());
        let sgf = game
            .record
            .to_sgf(Scoring::even(args.komi), by_colour(names, number), result);
        Ok(file
            .iter_mut()
            .try_for_each(|file| file.write_all(sgf.as_bytes()))?)
    })?;
    if summary.games > 0 {
        file.iter_mut().try_for_each(Permit::commit)?;
        let text = if args.json {
            json::line(&summary)
        } else {
            summary.text(names)
        };
        console::print(text + "\n")?;
    }
    ending
}
