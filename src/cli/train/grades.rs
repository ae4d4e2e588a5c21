use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use crate::capture::Policy;
use crate::cli::console;
use crate::cli::flags::InputFlags;
use crate::collection::Collection;
use crate::collection::disk::{Content, Permit, Permits};
use crate::train::facts::Fitted;
use crate::train::questions::HELD_OUT;
use crate::train::tactics::Course;

/// Positions of one game that are closer than this share most of their strings.
const MOVES_APART: usize = 8;

/// Fit the static grades, or the move ranking of a tactical search
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego train grades games/*.sgf --output src/net/weights --overwrite
  tsumego train grades games/*.sgf --ranking capture --output src/net/weights --overwrite")]
pub struct Args {
    /// SGF files of games or problems
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The folder for the weights
    #[arg(long, value_name = "FOLDER")]
    output: PathBuf,
    /// Replace a file that exists
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    input: InputFlags,
    /// Fit this search's move ranking instead of the grades
    #[arg(long, value_name = "SEARCH")]
    ranking: Option<Policy>,
    /// How often to search with the ranking so far and fit a new one
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=10))]
    rounds: u8,
    /// The searched positions that the last round learns from; each earlier one has half as many
    #[arg(long, default_value_t = 800_000)]
    examples: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(
        args.output.is_dir(),
        "{} is not a folder",
        args.output.display()
    );
    let collection = args.input.collection(&args.files);
    let mut permits = Permits::new(args.overwrite, collection.paths());
    let mut ask = |name: &str| {
        let path = args.output.join(name.to_lowercase()).with_extension("bin");
        permits.ask("--output", &path, Content::New)
    };
    let Some(policy) = args.ranking else {
        save(&mut ask("grades")?, &read_course(collection)?.grades())?;
        return Ok(ExitCode::SUCCESS);
    };
    let mut files = [
        ask(&format!("{policy:?}-prover"))?,
        ask(&format!("{policy:?}-resister"))?,
    ];
    let (course, mut nets) = (read_course(collection)?, None);
    for rounds_left in (0..args.rounds).rev() {
        let fitted = course.policy(policy, args.examples >> rounds_left, nets.as_ref());
        for (file, net) in files.iter_mut().zip(&fitted) {
            save(file, net)?;
        }
        nets = Some(fitted);
    }
    Ok(ExitCode::SUCCESS)
}

fn read_course(collection: Collection) -> anyhow::Result<Course> {
    let records = super::read_games(collection)?;
    let (games, mut boards) = (records.len(), [Vec::new(), Vec::new()]);
    for (number, game) in (1..).zip(&records) {
        boards[usize::from(number % HELD_OUT == 0)].extend(super::moments(game, MOVES_APART));
    }
    let [fitting, held_out] = boards;
    ensure!(
        games >= HELD_OUT,
        "{games} games are too few: at least {HELD_OUT} are needed"
    );
    Ok(Course { fitting, held_out })
}

fn save(file: &mut Permit, net: &Fitted) -> anyhow::Result<()> {
    let name = file.path.file_stem().unwrap_or_default().to_owned();
    let name = name.display();
    ensure!(
        net.examples > 0,
        "these positions hold nothing to fit {name} to"
    );
    file.write_whole(&net.bytes)?;
    let Fitted {
        examples, held_out, ..
    } = net;
    Ok(console::print(format!(
        "{name}: {examples} examples; on games left out, {held_out}\n"
    ))?)
}
