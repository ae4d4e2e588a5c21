//! `tsumego train player`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{FileFlags, label};

use crate::cli::console;
use crate::cli::matches::Series;
use crate::cli::play::side::Side;
use crate::cli::play::{KOMI, options};

use crate::hashing::mix;
use crate::net::WIDTH;
use crate::net::residual::Layout;

use crate::player::{Record, Settings, Weights};
use crate::train::{Losses, games, player};

/// One game in this many is kept out of the fit, to measure it.
const HELD_OUT: usize = 40;
/// Labels that follow each other are alike, so they are held out in runs.
const LABELS_IN_A_RUN: usize = 60;

/// Generate games, and fit the player's evaluation and move scores to them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego train player games --engine 'gnugo --mode gtp --chinese-rules --level 1' --output a.sgf
  tsumego train player fit a.sgf --output first.bin
  tsumego train player games --engine '--weights first.bin --depth 2' --output b.sgf
  tsumego train player fit a.sgf b.sgf --start first.bin --output second.bin")]
pub struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    Games(Games),
    Label(label::Args),
    Fit(Fit),
}

/// Let an engine play itself, with random openings and some odd moves
#[derive(clap::Args)]
#[command(after_help = "Example:
  tsumego train player games --engine '--depth 2' --games 500 --output games.sgf")]
struct Games {
    /// Flags of `tsumego play`, or a GTP command that captures dead stones before it passes
    #[arg(long, allow_hyphen_values = true)]
    engine: String,
    /// How many games
    #[arg(long, default_value_t = 100, value_name = "N")]
    games: u64,
    /// The percentage of moves that are replaced by odd ones
    #[arg(long, default_value_t = 8, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=100))]
    explore: u8,
    /// The SGF file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    series: Series,
}

/// Fit weights to labelled positions, or to games in which dead stones were captured
#[derive(clap::Args)]
#[command(after_help = "Example:
  tsumego train player fit games.sgf --start old.bin --output new.bin")]
struct Fit {
    /// SGF files
    #[arg(required_unless_present = "labels")]
    records: Vec<PathBuf>,
    /// Files from `train player label`
    #[arg(long, value_name = "FILE", num_args = 1..)]
    labels: Vec<PathBuf>,
    /// Improve these weights, which also steady the labels [default: start from nothing]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// The width of a new network
    #[arg(long, default_value = "64", value_name = "N", conflicts_with = "start",
        value_parser = PossibleValuesParser::new(["32", "64", "96", "128"]).try_map(|it| it.parse::<usize>()))]
    channels: usize,
    /// Its depth, in pairs of layers
    #[arg(long, default_value_t = 8, value_name = "N", conflicts_with = "start",
        value_parser = clap::value_parser!(u8).range(1..=Layout::MOST_BLOCKS as i64))]
    blocks: u8,
    /// How many batches of 128 positions
    #[arg(long, default_value_t = 3000, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
    /// The first learning rate, in thousandths
    #[arg(long, default_value_t = 15, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    rate: u8,
    /// Which positions are drawn
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.step {
        Step::Games(args) => games(&args),
        Step::Label(args) => label::run(&args).map(|()| ExitCode::SUCCESS),
        Step::Fit(args) => fit(&args).map(|()| ExitCode::SUCCESS),
    }
}

fn games(args: &Games) -> anyhow::Result<ExitCode> {
    let mut scout = match Side::parse(&args.engine)? {
        Side::Own(settings) => settings,
        Side::Program(..) => Settings::default(),
    };
    (scout.width, scout.proofs) = (Settings::default().width, false);
    let (scout, rate) = (
        &*Box::leak(Box::new(scout)),
        f64::from(args.explore) / 100.0,
    );
    let explorer = move |_, seed| games::explorer(scout, rate, StdRng::seed_from_u64(mix(seed)));
    let (terms, players) = ((args.games, KOMI), [args.engine.as_str(); 2]);
    let (batch, _) = (args.series).play(terms, players, Some(&args.output), explorer)?;
    Ok(batch.finish("", 0))
}

fn fit(args: &Fit) -> anyhow::Result<()> {
    let (collection, mut file) = args.files.open(&args.records, &args.labels)?;
    let mut random = StdRng::seed_from_u64(args.seed);
    let teacher = args
        .start
        .as_deref()
        .map(options::read_weights)
        .transpose()?;
    let mut samples = [Vec::new(), Vec::new()];
    for game in collection.games().filter(|_| !args.records.is_empty()) {
        let (place, game) = game?;
        game.warnings.iter().for_each(console::warn);
        let record = Record::read(&game).map_err(|cause| anyhow!("{}: {cause}", place.name))?;
        let share = &mut samples[usize::from(place.index % HELD_OUT == 0)];
        share.extend(games::samples(&record, teacher.as_ref(), &mut random));
    }
    for path in &args.labels {
        for (number, sample) in label::read(path)?.into_iter().enumerate() {
            samples[usize::from(number / LABELS_IN_A_RUN % HELD_OUT == HELD_OUT - 1)].push(sample);
        }
    }
    let [fitted, held_out] = samples;
    anyhow::ensure!(
        !fitted.is_empty(),
        "the files hold no game that was played to its end"
    );
    console::tell(format!(
        "{} positions, and {} held out",
        fitted.len(),
        held_out.len()
    ));
    let layout = Layout {
        groups: args.channels / WIDTH,
        blocks: args.blocks.into(),
    };
    let weights = teacher.unwrap_or_else(|| player::random_weights(layout, &mut random));
    let schedule = (f32::from(args.rate) / 1000.0, args.steps as usize);
    let report = |step, weights: &Weights, losses| {
        console::tell(format!("step {step}: {losses}"));
        file.write_whole(&weights.to_bytes())
    };
    let weights = player::fit(weights, &fitted, schedule, &mut random, report)?;
    if !held_out.is_empty() {
        let mut losses = Losses::default();
        player::assess(&weights, &held_out, &mut random, &mut losses, None);
        console::print(format!("held out: {losses}\n"))?;
    }
    Ok(())
}
