//! The flags that several commands share.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use encoding_rs::Encoding;

use super::console;

use super::values::{charset, colour, rectangle, seconds, vertex};
use crate::board::Colour;

use crate::collection::{Collection, Overrides};
use crate::problem::Goal;
use crate::search::Budget;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const MOST_JOBS: u64 = 1024;
/// What a thread's smallest tables and its stack take.
const MIB_A_THREAD: usize = 2;
const MOST_MIB: u64 = 1 << 24;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Printing {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Give what cannot be read a JSON line too
    #[arg(long, requires = "json")]
    pub errors: bool,
}

#[derive(clap::Args)]
pub struct InputFlags {
    /// The character set of the input, such as gbk, shift_jis or euc-kr [default: what a file says, or a guess]
    #[arg(long, value_name = "NAME", value_parser = charset)]
    encoding: Option<&'static Encoding>,
}

impl InputFlags {
    pub fn collection(&self, paths: &[PathBuf]) -> Collection {
        Collection::find(paths, self.encoding, Overrides::default())
    }
}

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    input: InputFlags,

    /// Seconds for each problem [default: 10, or no limit with --nodes]
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = "Budget")]
    time: Option<Duration>,
    /// Positions for each problem; without --time, every run gives the same results
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Budget")]
    nodes: Option<u64>,
    #[command(flatten)]
    pub resources: ResourceFlags,

    /// Who moves first
    #[arg(long, value_name = "b|w", value_parser = colour, help_heading = "Overrides")]
    to_play: Option<Colour>,
    /// What the side to play is after
    #[arg(long, value_parser = goal(), ignore_case = true, help_heading = "Overrides")]
    goal: Option<Goal>,
    /// The stones whose fate is in question; to connect or cut, a stone of each string
    #[arg(long, value_name = "V,...", value_delimiter = ',', value_parser = vertex, help_heading = "Overrides")]
    target: Vec<String>,
    /// Every stone of the target must be saved, so capturing any one wins
    #[arg(long, help_heading = "Overrides")]
    all_stones: bool,
    /// The rectangle that may be played in; join several with commas
    #[arg(long, value_name = "V:V", value_delimiter = ',', value_parser = rectangle, help_heading = "Overrides")]
    region: Vec<String>,
}

#[derive(clap::Args)]
pub struct ResourceFlags {
    /// Threads [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = up_to(MOST_JOBS), help_heading = "Budget")]
    jobs: Option<usize>,
    /// The cap on all search tables together
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = up_to(MOST_MIB), help_heading = "Budget")]
    memory: usize,
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

fn goal() -> impl TypedValueParser<Value = Goal> {
    PossibleValuesParser::new([
        "kill", "live", "capture", "escape", "race", "connect", "cut",
    ])
    .try_map(|name| serde_json::from_value(name.to_ascii_lowercase().into()))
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
            all_stones: self.all_stones,
            region: self.region.clone(),
            seed: None,
        };
        Collection::find(paths, self.input.encoding, overrides)
    }
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

impl ResourceFlags {
    pub fn threads_and_bytes(&self) -> (usize, usize) {
        let most = (self.memory / MIB_A_THREAD).max(1);
        if let Some(jobs) = self.jobs.filter(|&jobs| jobs > most) {
            console::warn(format_args!(
                "--jobs {jobs} needs --memory {}; with --memory {} the run uses --jobs {most}",
                jobs * MIB_A_THREAD,
                self.memory
            ));
        }
        let threads = self.jobs.unwrap_or_else(cores).min(most);
        (threads, self.memory.saturating_mul(1 << 20))
    }
}
