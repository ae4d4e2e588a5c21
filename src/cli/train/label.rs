//! `tsumego train player label`

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::FileFlags;
use crate::board::{Board, Colour, Size};
use crate::cli::play::options;
use crate::cli::play::side::Side;
use crate::cli::values;
use crate::gtp::Client;
use crate::player::Weights;
use crate::report::json;
use crate::train::games::Sample;
use crate::train::labels::{self, LABELS_FROM_A_GAME, Label};

/// Have KataGo's network label positions with their owners and their likely moves
#[derive(clap::Args)]
#[command(after_help = "Example:
  tsumego train player label games/ --engine 'katago gtp -model b10.bin.gz' --output games.jsonl")]
pub struct Args {
    /// Games to start from [default: an empty board]
    games: Vec<PathBuf>,
    /// A GTP command that answers kata-raw-nn
    #[arg(long)]
    engine: String,
    /// How many positions
    #[arg(long, default_value_t = 10_000, value_name = "N")]
    positions: usize,
    /// The side of the empty board, or WIDTHxHEIGHT
    #[arg(long, default_value = "9", value_parser = values::size, conflicts_with = "games")]
    size: Size,
    /// The weights that play some of the moves [default: built in]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Which moves are drawn
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let Side::Program(program, arguments) = Side::parse(&args.engine)? else {
        bail!("--engine must be a command that starts KataGo");
    };
    let (collection, mut file) = args.files.open(&args.games, args.weights.as_slice())?;
    // With no path, a collection is the starter problems.
    let games = (!args.games.is_empty()).then(|| super::read_games(collection));
    let mut games = games.transpose()?.unwrap_or_default();
    // KataGo is slow to change the size of its board.
    games.sort_by_key(|it| it.start.size().width());
    let tickets = Vec::from_iter(
        games
            .iter()
            .flat_map(|it| std::iter::repeat_n(it, it.moves.len() + 10)),
    );
    let pupil = match &args.weights {
        Some(path) => options::read_weights(path)?.into(),
        None => Weights::built_in(),
    };
    let mut teacher = Client::start(&program, &arguments).map_err(|cause| anyhow!(cause))?;
    let (mut random, mut left) = (StdRng::seed_from_u64(args.seed), args.positions);
    while left > 0 {
        let ticket = tickets.len() * (args.positions - left) / args.positions;
        let (start, most) = match tickets.get(ticket) {
            Some(game) => {
                let (game, to_play) = game.replay(random.random_range(0..=game.moves.len()));
                ((*game.board(), to_play), left.min(LABELS_FROM_A_GAME))
            }
            None => ((Board::new(args.size), Colour::Black), left),
        };
        let walked = labels::walk(start, most, (&mut teacher, &pupil), &mut random);
        for label in walked.map_err(|cause| anyhow!(cause))? {
            writeln!(file, "{}", json::line(&label))?;
            left -= 1;
        }
    }
    file.commit()
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Sample>> {
    let cannot = || format!("cannot read {}", path.display());
    let lines = BufReader::new(File::open(path).with_context(cannot)?).lines();
    let sample = |(line, number): (std::io::Result<String>, usize)| {
        let label = serde_json::from_str::<Label>(&line.with_context(cannot)?).ok();
        (label.and_then(|it| it.sample())).with_context(|| {
            format!(
                "{}: line {number} is not a label of version 2",
                path.display()
            )
        })
    };
    lines.zip(1..).map(sample).collect()
}
