//! `tsumego play`

pub(super) mod options;
pub(super) mod side;

use std::io::{self, BufReader};
use std::process::ExitCode;

use crate::board::Size;
use crate::gtp::Engine;
use crate::player::Player;

const KOMI: f32 = 7.5;

/// Play a game in the terminal, or serve as a GTP engine
#[derive(clap::Args)]
pub struct Args {
    /// Speak GTP version 2 on standard input and output
    #[arg(long)]
    gtp: bool,
    /// The side of the board, or WIDTHxHEIGHT
    #[arg(long, default_value = "9", value_parser = options::size)]
    size: Size,
    /// The points added to White's area [default: 7.5, or 0.5 with a handicap]
    #[arg(long, allow_negative_numbers = true, value_parser = options::komi)]
    komi: Option<f32>,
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
        anyhow::ensure!(args.gtp, "this command is not built yet");
        let mut engine = Engine::new(player, args.size, args.komi.unwrap_or(KOMI));
        engine.serve(BufReader::new(io::stdin()), io::stdout())?;
        Ok(ExitCode::SUCCESS)
    })
}
