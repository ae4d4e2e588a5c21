//! `tsumego play`

pub(super) mod options;
pub(super) mod side;
mod terminal;

use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::{console, values};
use crate::board::{Board, Colour, Game, Rules, Size, handicap};
use crate::gtp::{self, Engine};
use crate::player::count::Scoring;
use crate::player::{Level, Player};
use terminal::{Session, Shelf, Table};

pub(super) const KOMI: f32 = 7.5;
const HANDICAP_KOMI: f32 = 0.5;

/// Play a game in the terminal, or serve as a GTP engine
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego play                             a 9x9 game in which you are Black
  tsumego play --size 13 --handicap 4
  tsumego play --colour white --level 2    a weak opponent, who moves first
  tsumego play --load game.sgf             take up a saved game
  tsumego play --gtp                       an engine for Sabaki or GoGui")]
pub struct Args {
    /// Speak GTP version 2 on standard input and output
    #[arg(long)]
    gtp: bool,
    /// Take up a saved game, with its rules, komi and level
    #[arg(long, value_name = "FILE", conflicts_with_all = ["gtp", "handicap", "size"])]
    load: Option<PathBuf>,
    /// Your colour [default: black, or as in the saved game]
    #[arg(long, alias = "color", value_name = "black|white", value_parser = values::colour, conflicts_with = "gtp")]
    colour: Option<Colour>,
    /// Stones that Black starts with
    #[arg(long, value_name = "N", conflicts_with = "gtp")]
    handicap: Option<usize>,
    /// The side of the board, or WIDTHxHEIGHT
    #[arg(long, default_value = "9", value_parser = values::size)]
    size: Size,
    /// The points added to White's [default: 7.5, or 0.5 with a handicap]
    #[arg(long, allow_negative_numbers = true, value_parser = values::komi)]
    komi: Option<f32>,
    /// How the game is counted [default: chinese]
    #[arg(long, value_enum, ignore_case = true)]
    rules: Option<Rules>,
    /// Makes the choices of the book, the levels and UCT the same on every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads for alpha-beta [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    #[command(flatten)]
    player: options::PlayerFlags,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let seed = args.seed.unwrap_or_else(rand::random);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.map_or(0, usize::from));
    pool.build()?.install(|| {
        if args.gtp {
            let player = Player::new(args.player.settings()?, seed);
            let mut engine = Engine::new(player, args.size, new_table(&args)?.scoring);
            gtp::serve(
                &mut engine,
                BufReader::new(io::stdin()),
                io::stdout(),
                console::warn,
            )?;
        } else {
            let strongest = args.player.top_level_settings()?;
            let (table, shelf) = match &args.load {
                Some(path) => saved_table(&args, path)?,
                None => (new_table(&args)?, Shelf::default()),
            };
            terminal::play(
                Session::new(table, strongest, seed, shelf),
                io::stdin().lock(),
            )?;
        }
        Ok(ExitCode::SUCCESS)
    })
}

fn new_table(args: &Args) -> anyhow::Result<Table> {
    let (size, stones) = (args.size, args.handicap.unwrap_or(0));
    let start = match stones {
        0 | 1 => Board::new(size),
        _ => handicap::free(size, stones)
            .map(|stones| handicap::board(size, stones))
            .with_context(|| format!("a handicap of {stones} does not fit on {size}"))?,
    };
    let table = Table {
        game: Game::new(start),
        opener: Colour::BOTH[usize::from(stones > 1)],
        scoring: Scoring {
            handicap: stones,
            ..Scoring::even(if stones > 0 { HANDICAP_KOMI } else { KOMI })
        },
        person: Colour::Black,
        level: Level::TOP,
        resigned: None,
    };
    Ok(with_flags(args, table))
}

fn saved_table(args: &Args, path: &Path) -> anyhow::Result<(Table, Shelf)> {
    let (table, remarks) = terminal::open(path, &new_table(args)?)?;
    console::print(remarks)?;
    let shelf = Shelf::holding(&table);
    Ok((with_flags(args, table), shelf))
}

fn with_flags(args: &Args, mut table: Table) -> Table {
    table.scoring.rules = args.rules.unwrap_or(table.scoring.rules);
    table.scoring.komi = args.komi.unwrap_or(table.scoring.komi);
    table.level = args.player.level.unwrap_or(table.level);
    table.person = args.colour.unwrap_or(table.person);
    table
}
