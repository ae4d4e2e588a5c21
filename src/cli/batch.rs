//! What `solve` and `check` share: their flags, and a run through a collection.

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use indicatif::ProgressBar;

use super::{BAD_INPUT, console};
use crate::board::{Colour, Size, VertexError};
use crate::collection::{Collection, Entry, Overrides, Resources};
use crate::problem::Goal;
use crate::report::count;
use crate::search::Budget;
use crate::solve::Solver;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const MOST_JOBS: u64 = 1024;
const MOST_MIB: u64 = 1 << 24;

#[derive(clap::Args)]
pub struct Flags {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,

    /// Seconds for each problem [default: 10, or no limit with --nodes]
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = "Budget")]
    time: Option<Duration>,
    /// Positions for each problem; without --time, every run gives the same results
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Budget")]
    nodes: Option<u64>,
    /// Threads [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = up_to(MOST_JOBS), help_heading = "Budget")]
    jobs: Option<usize>,
    /// The cap on all search tables together
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = up_to(MOST_MIB), help_heading = "Budget")]
    memory: usize,

    /// Who moves first
    #[arg(long, value_name = "b|w", value_parser = colour, help_heading = "Overrides")]
    to_play: Option<Colour>,
    /// What the side to play is after
    #[arg(long, value_parser = goal(), ignore_case = true, help_heading = "Overrides")]
    goal: Option<Goal>,
    /// The stones whose fate is in question
    #[arg(long, value_name = "V,...", value_delimiter = ',', value_parser = vertex, help_heading = "Overrides")]
    target: Vec<String>,
    /// The rectangle that may be played in; join several with commas
    #[arg(long, value_name = "V:V", value_delimiter = ',', value_parser = rectangle, help_heading = "Overrides")]
    region: Vec<String>,
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    const YEAR: f64 = 365.0 * 86_400.0;
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= YEAR => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds, above 0 and up to a year"),
    }
}

fn colour(text: &str) -> Result<Colour, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Colour::Black),
        "w" | "white" => Ok(Colour::White),
        _ => Err("give b or w"),
    }
}

fn goal() -> impl TypedValueParser<Value = Goal> {
    PossibleValuesParser::new(["kill", "live", "capture", "escape", "race"])
        .try_map(|name| serde_json::from_value(name.to_ascii_lowercase().into()))
}

/// Refuses at once what is a point of no board.
fn vertex(text: &str) -> Result<String, VertexError> {
    Size::FULL.parse_vertex(text.trim()).map(|_| text.into())
}

fn rectangle(text: &str) -> Result<String, VertexError> {
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    vertex(from).and(vertex(to)).map(|_| text.into())
}

impl Flags {
    pub fn budget(&self) -> Budget {
        Budget {
            time: self.time.or(self.nodes.is_none().then_some(DEFAULT_TIME)),
            nodes: self.nodes,
        }
    }

    pub fn collection(&self, paths: &[PathBuf], after_move: Option<usize>) -> Collection {
        let overrides = Overrides {
            to_play: self.to_play,
            after_move,
            goal: self.goal,
            target: self.target.clone(),
            region: self.region.clone(),
        };
        Collection::find(paths, overrides)
    }

    fn resources(&self) -> Resources {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        Resources {
            threads: self.jobs.unwrap_or_else(cores),
            memory_bytes: self.memory.saturating_mul(1 << 20),
            repeatable: self.budget().time.is_none(),
        }
    }
}

/// Takes the results of a run, in order.
pub trait Receiver<T> {
    /// What to print for a result. An error ends the run.
    fn receive(&mut self, entry: &Entry, result: T) -> anyhow::Result<String>;

    /// Whether the run is worth finishing when nobody reads its standard output any more.
    fn writes_files(&self) -> bool;
}

/// How a run went, apart from its results.
pub struct Ending {
    /// The files and problems that were reported as bad.
    pub errors: usize,
    is_pipe_closed: bool,
    start: Instant,
}

impl Ending {
    /// Bad input outranks what the results call for.
    pub fn status(&self, of_results: u8) -> ExitCode {
        ExitCode::from(if self.errors > 0 {
            BAD_INPUT
        } else {
            of_results
        })
    }

    /// Prints the closing summary: a result for people, but only a remark beside JSON.
    pub fn summarise(&self, flags: &Flags, tally: impl std::fmt::Display) -> anyhow::Result<()> {
        let mut text = format!("{tally} ({:.2} s)", self.start.elapsed().as_secs_f64());
        if self.errors > 0 {
            text += &format!("; {}", count(self.errors, "error"));
        }
        match (self.is_pipe_closed, flags.json) {
            (true, _) => {}
            (false, true) => console::tell(text),
            (false, false) => drop(print(&(text + "\n"))?),
        }
        Ok(())
    }
}

/// Whether anybody still reads.
fn print(text: &str) -> anyhow::Result<bool> {
    match console::print(text).map_err(anyhow::Error::from) {
        Ok(()) => Ok(true),
        Err(error) if console::is_closed_pipe(&error) => Ok(false),
        Err(error) => Err(error.context("cannot write to standard output")),
    }
}

/// Does `work` on every problem. A bad file or problem is reported, and the rest are done.
pub fn run<T: Send + 'static>(
    flags: &Flags,
    collection: Collection,
    work: impl Fn(&mut Solver, &Entry) -> anyhow::Result<T> + Clone + Send + 'static,
    receiver: &mut impl Receiver<T>,
) -> anyhow::Result<Ending> {
    let mut ending = Ending {
        errors: 0,
        is_pipe_closed: false,
        start: Instant::now(),
    };
    let bar = progress_bar(&collection);
    let results = collection.map(flags.resources(), move |solver, entry| {
        let result = work(solver, &entry);
        Ok((entry, result))
    })?;
    for result in results {
        let result = result.and_then(|(entry, result)| {
            for warning in &entry.record.warnings {
                bar.0.suspend(|| console::warn(warning));
            }
            let result = result.map_err(|error| error.context(entry.place.address()))?;
            Ok((entry, result))
        });
        match result {
            Ok((entry, result)) => {
                let text = receiver.receive(&entry, result)?;
                ending.is_pipe_closed = ending.is_pipe_closed || !bar.0.suspend(|| print(&text))?;
            }
            Err(error) => {
                ending.errors += 1;
                bar.0.suspend(|| console::error(error));
            }
        }
        if ending.is_pipe_closed && !receiver.writes_files() {
            break;
        }
        bar.0.inc(1);
    }
    Ok(ending)
}

/// Clears itself however the run ends.
struct Progress(ProgressBar);

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// A count of results, which becomes a bar once a second reading has found the total.
fn progress_bar(collection: &Collection) -> Progress {
    let bar = console::progress_bar(0);
    if !bar.is_hidden() {
        let (bar, collection, full_style) = (bar.clone(), collection.clone(), bar.style());
        let counter = bar.style().template("{elapsed_precise} {pos} done");
        bar.set_style(counter.expect("the template is valid"));
        thread::spawn(move || {
            if let Some(total) = collection.count() {
                bar.set_length(total as u64);
                bar.set_style(full_style);
            }
        });
    }
    Progress(bar)
}
