use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;

use crate::capture::lessons::{Course, Fitted, Policy};
use crate::cli::console;
use crate::format::{Reader, write_atomically};

/// One game or problem in so many is kept out of the fitting, to test on.
const HELD_OUT: usize = 10;
/// Positions of one game that are closer than this share most of their strings.
const MOVES_APART: usize = 8;

/// Fit the static grades, or the move ranking of a tactical search
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tsumego train grades games/*.sgf --output src/analysis/weights
  tsumego train grades games/*.sgf --ranking capture --output src/capture/weights")]
pub struct Args {
    /// SGF files of games or problems
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The folder for the weights
    #[arg(long, value_name = "FOLDER")]
    output: PathBuf,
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
    let course = read_course(&args.files)?;
    let Some(policy) = args.ranking else {
        save(&args.output, "grades", &course.grades())?;
        return Ok(ExitCode::SUCCESS);
    };
    let mut nets = None;
    for rounds_left in (0..args.rounds).rev() {
        let fitted = course.policy(policy, args.examples >> rounds_left, nets.as_ref());
        for (role, net) in ["prover", "resister"].iter().zip(&fitted) {
            save(
                &args.output,
                &format!("{policy:?}-{role}").to_lowercase(),
                net,
            )?;
        }
        nets = Some(fitted);
    }
    Ok(ExitCode::SUCCESS)
}

fn read_course(files: &[PathBuf]) -> anyhow::Result<Course> {
    let mut course = Course {
        fitting: Vec::new(),
        held_out: Vec::new(),
    };
    let mut games = 0;
    for file in files {
        for game in Reader::open(file)?.games() {
            let Ok(game) = game.map_err(console::warn) else {
                continue;
            };
            games += 1;
            let boards = match games % HELD_OUT {
                0 => &mut course.held_out,
                _ => &mut course.fitting,
            };
            let moments = (0..=game.moves.len()).rev().step_by(MOVES_APART);
            boards.extend(moments.map(|played| *game.replay(played).0.board()));
        }
    }
    ensure!(
        games >= HELD_OUT,
        "{games} games are too few: at least {HELD_OUT} are needed"
    );
    Ok(course)
}

fn save(folder: &Path, name: &str, net: &Fitted) -> anyhow::Result<()> {
    ensure!(
        net.examples > 0,
        "these positions hold nothing to fit {name} to"
    );
    write_atomically(&folder.join(name).with_extension("bin"), &net.bytes)?;
    console::print(format_args!(
        "{name}: {} examples; on games left out, {:.1} % right and {:.3} bits of surprise\n",
        net.examples,
        100.0 * net.accuracy,
        net.surprise_bits
    ))?;
    Ok(())
}
