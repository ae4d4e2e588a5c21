//! `tsumego generate`

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{anyhow, ensure};

use super::batch::Batch;
use super::console;
use super::flags::{InputFlags, Printing, ResourceFlags};
use super::outputs::SolutionFlags;
use super::solve::Kinds;
use crate::collection::{Answer, Entry, Place};
use crate::format::{Record, SgfTree};
use crate::hashing::digest_words;
use crate::problem::{Problem, Rank};
use crate::report::reason::theme_names;
use crate::report::solved::{Solved, json::json};
use crate::report::{Exhibit, count};
use crate::search::Budget;
use crate::solve::{Options, Solver};
use crate::teach::Breadth;
use crate::teach::compose::{Model, NODES_TO_WRITE, Request, Variety};

const MOST_PROBLEMS: i64 = 10_000;
/// The run ends when so many attempts in a row have given nothing new, and so many more for each
/// problem that it has.
const FAILURES: (usize, usize) = (12, 3);
/// After so many, an old group in a new wall will do.
const FAILURES_TO_VARY: usize = 3;

const EXAMPLES: &str = "\
Examples:
  tsumego generate --rank 20k..15k --count 12 --sheet --title 'Week 3' --output week3.html
  tsumego generate --only throw-in,kill --except weeks/ --output weeks/4.sgf
  tsumego generate --like mistakes.sgf --output again.html";

/// Compose new problems
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=MOST_PROBLEMS))]
    count: u32,
    /// The same seed gives the same problems [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make variations on these problems
    #[arg(long, value_name = "PATH", num_args = 1..)]
    like: Vec<PathBuf>,
    /// Make none that repeats one of these
    #[arg(long, value_name = "PATH", num_args = 1..)]
    except: Vec<PathBuf>,
    #[command(flatten)]
    output: SolutionFlags,
    /// Print one JSON object a line, as `solve` does
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    resources: ResourceFlags,
    #[command(flatten)]
    kinds: Kinds,
}

impl Args {
    /// Notes the problems that are not to be repeated. A file that cannot be read might hold one.
    fn read(&self, variety: &mut Variety, bytes: usize) -> anyhow::Result<Vec<Model>> {
        let entries = |paths: &[PathBuf]| {
            let collection = (!paths.is_empty()).then(|| self.input.collection(paths));
            collection.into_iter().flat_map(|it| it.entries())
        };
        for entry in entries(&self.except) {
            variety.admit(&entry?.record.problem);
        }
        let (mut solver, mut models) = (Solver::new(bytes), Vec::new());
        for entry in entries(&self.like) {
            let Entry { place, record } = entry?;
            variety.admit(&record.problem);
            match Model::of(&mut solver, &record.problem) {
                Ok(model) => models.push(model),
                Err(cause) => console::warn(format_args!(
                    "{} gets no variation, since {cause}",
                    place.address()
                )),
            }
        }
        ensure!(
            self.like.is_empty() || !models.is_empty(),
            "--like names no problem that can be varied"
        );
        Ok(models)
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let ((threads, bytes), mut variety) = (args.resources.threads_and_bytes(), Variety::default());
    let request = args.kinds.request()?;
    let mut destination = (args.output).open_new(
        &args
            .input
            .collection(&[&args.like[..], &args.except].concat()),
    )?;
    let models = args.read(&mut variety, bytes)?;
    let request = Arc::new(Request { models, ..request });
    let seed = (args.seed).unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);

    let mut batch = Batch::new(
        "problems",
        Printing {
            json: args.json,
            errors: false,
        },
    );
    let prints_sgf = !args.json && !args.output.is_given();
    (batch.writes_files, batch.bar) = (
        args.output.is_given(),
        console::progress_bar(Some(args.count as usize)),
    );
    let (is_over, breadth) = (
        Arc::new(AtomicBool::new(false)),
        destination.breadth().unwrap_or(Breadth::ToRead),
    );
    let worker = |_, count| {
        let (request, is_over, mut solver) =
            (request.clone(), is_over.clone(), Solver::new(bytes / count));
        move |attempt: u64| {
            let made = request.compose(&mut solver, digest_words([seed, attempt]), || {
                is_over.load(Relaxed)
            });
            let options = Options::within(Budget::nodes(NODES_TO_WRITE));
            Ok(made.and_then(|it| {
                Some((
                    Answer::find(
                        &mut solver,
                        &Record::of(it.clone()),
                        &options,
                        None,
                        Some(breadth),
                    )
                    .ok()?,
                    it,
                ))
            }))
        }
    };
    let (mut made, mut failures, stop) = (0, 0, is_over.clone());
    let attempts = (0..).take_while(move |_| !stop.load(Relaxed)).map(Ok);
    batch.run(
        attempts,
        |_| 0,
        threads,
        worker,
        |batch, found| {
            let found = found.filter(|(answer, problem)| {
                let is_varied = variety.admit_shape(problem, &answer.solution);
                !is_over.load(Relaxed)
                    && (is_varied || failures >= FAILURES_TO_VARY)
                    && variety.admit(problem)
            });
            failures += 1;
            if let Some((answer, problem)) = found {
                (made, failures) = (made + 1, 0);
                let entry = entry(seed, made, problem, &answer);
                let solved = Solved::new(&entry, &answer);
                batch.bar.inc(1);
                batch.reach(entry.place.name.clone());
                destination.add(batch, &entry.place, &solved)?;
                match args.json {
                    true => batch.print(json(&solved) + "\n")?,
                    false if prints_sgf => batch.print(solved.sgf())?,
                    false => batch.print(solved)?,
                }
            }
            is_over.fetch_or(
                made == args.count as usize
                    || failures == FAILURES.0 + FAILURES.1 * made.min(FAILURES.0),
                Relaxed,
            );
            Ok(())
        },
    )?;
    destination.finish(&mut batch, false);
    // Standard output may hold SGF, so the summary is a remark.
    batch.printing.json |= prints_sgf;
    batch.summarise(format!("{} from --seed {seed}", count(made, "new problem")))?;
    if made < args.count as usize && is_over.load(Relaxed) {
        let advice = "widen --rank, or ask for less with --only";
        batch.attempt(Err(anyhow!(
            "only {made} of {} could be composed: {advice}",
            args.count
        )));
    }
    Ok(batch.finish("", 0))
}

/// Its rank and themes go where a pupil does not see them first.
fn entry(seed: u64, index: usize, mut problem: Problem, answer: &Answer) -> Entry {
    let (name, solution) = (format!("{seed}-{index}"), &answer.solution);
    problem.name = Some(name.clone());
    let (mut record, mut about) = (
        Record::of(problem),
        format!("About {}.", Rank::nearest(solution.difficulty)),
    );
    if !solution.themes.is_empty() {
        about += &format!(" Themes: {}.", theme_names(&solution.themes));
    }
    record.sgf.push(SgfTree::ROOT, "GC", about);
    let place = Place {
        name,
        ..Place::new("generated", index)
    };
    Entry { place, record }
}
