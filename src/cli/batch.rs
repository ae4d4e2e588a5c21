//! A run through a collection, as `solve` and `check` make it.

use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use anyhow::Context;
use indicatif::ProgressBar;

use super::console::{self, BAD_INPUT};
use super::flags::Flags;
use super::interrupt;
use super::outputs::Destination;
use crate::collection::{Collection, Entry, Failure, workers};
use crate::format::terminal::safe;
use crate::report::{count, json};
use crate::solve::Solver;

/// Takes the results of a run, in order.
pub trait Receiver<T> {
    /// What to print for a result. An error ends the run.
    fn receive(&mut self, entry: &Entry, result: T) -> anyhow::Result<String>;

    /// Whether the run is worth finishing when nobody reads its standard output any more.
    fn writes_files(&self) -> bool;
}

/// How a run went, apart from its results.
pub struct RunEnd {
    /// The files and problems that were reported as bad.
    errors: usize,
    passed_over: usize,
    /// The last problem before Ctrl-C, up to which all are finished.
    reached: Option<String>,
    /// The results that were finished by then, further on.
    later: usize,
    is_pipe_closed: bool,
    start: Instant,
}

impl RunEnd {
    /// Bad input outranks what the results call for.
    pub fn status(&self, of_results: u8) -> ExitCode {
        ExitCode::from(match self.errors {
            _ if interrupt::is_asked() => interrupt::STATUS,
            0 => of_results,
            _ => BAD_INPUT,
        })
    }

    /// After Ctrl-C, says what is not finished, and what to do about it.
    pub fn explain_interruption(&self, advice: &str) {
        if !interrupt::is_asked() {
            return;
        }
        let rest = self
            .reached
            .as_ref()
            .map_or("All the problems".into(), |address| {
                format!("The problems after {}", safe(address))
            });
        let but = (self.later > 0).then(|| format!(", but for {}", self.later));
        console::tell(format_args!(
            "Interrupted. {rest} are unfinished{}.{advice}",
            but.unwrap_or_default()
        ));
    }

    /// Writes the output. An interrupted run may have nothing for it, which is no error.
    pub fn finish(&self, destination: Option<Destination>) -> anyhow::Result<()> {
        let is_empty = interrupt::is_asked() && self.reached.is_none() && self.later == 0;
        destination
            .filter(|_| !is_empty)
            .map_or(Ok(()), Destination::finish)
    }

    /// Prints the closing summary: a result for people, but only a remark beside JSON.
    pub fn summarise(&self, flags: &Flags, tally: impl std::fmt::Display) -> anyhow::Result<()> {
        let mut text = format!("{tally} ({:.2} s)", self.start.elapsed().as_secs_f64());
        if self.passed_over > 0 {
            text += &format!("; {} passed over", count(self.passed_over, "other file"));
        }
        if self.errors > 0 {
            text += &format!("; {}", count(self.errors, "error"));
        }
        match (self.is_pipe_closed, flags.json) {
            (true, _) => {}
            (false, true) => console::tell(text),
            (false, false) => drop(console::print_if_read(&(text + "\n"))?),
        }
        Ok(())
    }
}

/// Does `work` on every problem. A bad file or problem is reported, and the rest are done.
pub fn run<T: Send + 'static>(
    flags: &Flags,
    collection: Collection,
    work: impl Fn(&mut Solver, &Entry) -> anyhow::Result<T> + Clone + Send + 'static,
    receiver: &mut impl Receiver<T>,
) -> anyhow::Result<RunEnd> {
    let mut ending = RunEnd {
        errors: 0,
        passed_over: collection.passed_over(),
        reached: None,
        later: 0,
        is_pipe_closed: false,
        start: Instant::now(),
    };
    let bar = progress_bar(&collection);
    let results = workers::map(
        collection,
        flags.resources(),
        interrupt::watch()?,
        move |solver, entry| {
            let result = work(solver, &entry);
            (entry, result)
        },
    );
    for result in results.context("cannot start so many threads: lower --jobs or --memory")? {
        let result = result.and_then(|(entry, result)| {
            for warning in &entry.record.warnings {
                bar.0.suspend(|| console::warn(warning));
            }
            let result = result.map_err(|cause| Failure::of_problem(&entry.place, cause))?;
            Ok((entry, result))
        });
        let text = match result {
            Ok((entry, result)) => {
                match interrupt::is_asked() {
                    true => ending.later += 1,
                    false => ending.reached = Some(entry.place.address()),
                }
                receiver.receive(&entry, result)?
            }
            Err(failure) => {
                ending.errors += 1;
                bar.0.suspend(|| console::error(&failure));
                if flags.errors {
                    json::line(&failure) + "\n"
                } else {
                    String::new()
                }
            }
        };
        ending.is_pipe_closed =
            ending.is_pipe_closed || !bar.0.suspend(|| console::print_if_read(&text))?;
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
