//! `tsumego play`

pub(super) mod options;
pub(super) mod side;
mod terminal;

use std::io::{self, BufReader};
use std::process::ExitCode;

use anyhow::Context;

use super::{console, values};
use crate::board::{Board, Colour, Rules, Size, handicap};
use crate::gtp::{self, Engine};
use crate::player::Player;
use crate::player::count::Scoring;

pub(super) const KOMI: f32 = 7.5;
const HANDICAP_KOMI: f32 = 0.5;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ColourName {
    #[value(alias = "b")]
    Black,
    #[value(alias = "w")]
    White,
}

/// Play a game in the terminal, or serve as a GTP engine
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego play                             a 9x9 game in which you are Black
  tsumego play --size 13 --handicap 4
  tsumego play --colour white --depth 1    a weaker opponent, who moves first
  tsumego play --gtp                       an engine for Sabaki or GoGui")]
pub struct Args {
    /// Speak GTP version 2 on standard input and output
    #[arg(long)]
    gtp: bool,
    /// Your colour
    #[arg(
        long,
        alias = "color",
        value_enum,
        default_value = "black",
        conflicts_with = "gtp"
    )]
    colour: ColourName,
    /// Stones that Black starts with
    #[arg(long, value_name = "N", conflicts_with = "gtp")]
    handicap: Option<usize>,
    /// The side of the board, or WIDTHxHEIGHT
    #[arg(long, default_value = "9", value_parser = values::size)]
    size: Size,
    /// The points added to White's [default: 7.5, or 0.5 with a handicap]
    #[arg(long, allow_negative_numbers = true, value_parser = values::komi)]
    komi: Option<f32>,
    /// How the game is counted
    #[arg(long, value_enum, default_value = "chinese", ignore_case = true)]
    rules: Rules,
    /// Makes the choices of the book and of UCT the same on every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads for alpha-beta [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    #[command(flatten)]
    player: options::PlayerFlags,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let player = Player::new(
        args.player.settings()?,
        args.seed.unwrap_or_else(rand::random),
    );
    options::thread_pool(args.jobs)?.install(|| {
        if args.gtp {
            let mut engine = Engine::new(
                player,
                args.size,
                Scoring {
                    rules: args.rules,
                    ..Scoring::even(args.komi.unwrap_or(KOMI))
                },
            );
            gtp::serve(
                &mut engine,
                BufReader::new(io::stdin()),
                io::stdout(),
                console::warn,
            )?;
        } else {
            terminal::play(player, terms(&args)?, io::stdin().lock())?;
        }
        Ok(ExitCode::SUCCESS)
    })
}

fn terms(args: &Args) -> anyhow::Result<terminal::Terms> {
    let (size, stones) = (args.size, args.handicap.unwrap_or(0));
    let start = match stones {
        0 | 1 => Board::new(size),
        _ => handicap::free(size, stones)
            .map(|stones| handicap::board(size, stones))
            .with_context(|| format!("a handicap of {stones} does not fit on {size}"))?,
    };
    Ok(terminal::Terms {
        start,
        scoring: Scoring {
            rules: args.rules,
            komi: (args.komi).unwrap_or(if stones > 0 { HANDICAP_KOMI } else { KOMI }),
            handicap: stones,
        },
        person: match args.colour {
            ColourName::Black => Colour::Black,
            ColourName::White => Colour::White,
        },
    })
}
