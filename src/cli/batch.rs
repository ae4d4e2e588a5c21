//! The one driver of a run through many items: their order, errors, Ctrl-C, and the summary.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use anyhow::Context;
use indicatif::ProgressBar;

use super::console::{self, BAD_INPUT};
use super::flags::{Flags, Printing};
use super::interrupt;
use crate::collection::disk::Permit;
use crate::collection::{Collection, Entry, Failure, map_in_order};
use crate::format::terminal::safe;
use crate::report::{count, json};
use crate::solve::Solver;

pub struct Batch {
    /// What its items are called, in the plural.
    items: &'static str,
    pub printing: Printing,
    pub bar: ProgressBar,
    /// Whether the run is worth finishing when nobody reads its standard output any more.
    pub writes_files: bool,
    /// Whether a failure ends the run.
    pub is_fragile: bool,
    pub passed_over: usize,
    errors: usize,
    is_pipe_closed: bool,
    /// The last item before Ctrl-C, up to which all are finished, and how many are further on.
    reached: (Option<String>, usize),
    /// The files that hold the results of an unfinished run.
    pub kept: Vec<String>,
    start: Instant,
}

impl Batch {
    pub fn new(items: &'static str, printing: Printing) -> Batch {
        Batch {
            items,
            printing,
            bar: ProgressBar::hidden(),
            writes_files: false,
            is_fragile: false,
            passed_over: 0,
            errors: 0,
            is_pipe_closed: false,
            reached: (None, 0),
            kept: Vec::new(),
            start: Instant::now(),
        }
    }

    /// Hands the result of each item to `receive`, in order. A bad item is reported.
    pub fn run<J: Send + 'static, T: Send + 'static, W>(
        &mut self,
        items: impl Iterator<Item = Result<J, Failure>> + Send + 'static,
        weigh: fn(&Result<J, Failure>) -> usize,
        threads: usize,
        worker: impl Fn(usize, usize) -> W,
        mut receive: impl FnMut(&mut Batch, T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()>
    where
        W: FnMut(J) -> Result<T, Failure> + Send + 'static,
    {
        let worker = |number, count| {
            let mut work = worker(number, count);
            move |item: Result<J, Failure>| item.and_then(&mut work)
        };
        let results = map_in_order(items, weigh, threads, worker, interrupt::watch()?);
        let mut results =
            results.context("cannot start so many threads: lower --jobs or --memory")?;
        let mut all_harmless = None;
        while (self.writes_files || !self.is_pipe_closed)
            && let Some(result) = results.next()
        {
            *all_harmless.get_or_insert(true) &= result.as_ref().is_err_and(|it| it.is_harmless);
            match result {
                Ok(result) => receive(self, result)?,
                // Ctrl-C stops another engine too, which is not its fault.
                Err(_) if self.is_fragile && self.is_unfinished() => {}
                Err(failure) if failure.is_harmless => {
                    self.warn(failure);
                    self.passed_over += 1;
                }
                Err(failure) => self.fail(&failure)?,
            }
            if self.is_unfinished() {
                results.stop();
            }
        }
        self.bar.finish_and_clear();
        if all_harmless == Some(true) && !self.is_unfinished() {
            self.attempt(Err(anyhow::anyhow!("none of the pictures holds a diagram")));
        }
        Ok(())
    }

    /// Does `work` on every problem, with the threads and the memory shared among them.
    pub fn solve<T: Send + 'static>(
        &mut self,
        flags: &Flags,
        collection: Collection,
        work: impl Fn(&mut Solver, &Entry) -> anyhow::Result<T> + Clone + Send + 'static,
        mut receive: impl FnMut(&mut Batch, Entry, T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        (self.passed_over, self.bar) = (collection.passed_over(), console::progress_bar(None));
        if !self.bar.is_hidden() {
            let (bar, again) = (self.bar.downgrade(), collection.clone());
            thread::spawn(move || {
                if let Some((total, bar)) = again.count().zip(bar.upgrade()) {
                    console::set_total(total, &bar);
                }
            });
        }
        let (threads, bytes) = flags.resources.threads_and_bytes();
        let worker = |number, count| {
            // Without a clock a problem must get the same, whatever else is in the run.
            let count = flags.budget().time.map_or(threads, |_| count);
            let (work, mut solver) = (work.clone(), None);
            move |entry: Entry| {
                let solver = solver.get_or_insert_with(|| Solver::new(bytes / count));
                solver.set_threads((threads + number) / count);
                Ok((work(solver, &entry), entry))
            }
        };
        let weigh = |it: &Result<Entry, _>| it.as_ref().map_or(0, |it| it.record.bytes());
        let entries = collection.entries_and_remarks();
        self.run(entries, weigh, threads, worker, |batch, (result, entry)| {
            entry.record.warnings.iter().for_each(|it| batch.warn(it));
            batch.bar.inc(1);
            batch.reach(entry.place.address());
            match result {
                Ok(result) => receive(batch, entry, result),
                Err(cause) => batch.fail(&Failure::of_problem(&entry.place, cause)),
            }
        })
    }

    /// Notes that an item is finished.
    pub fn reach(&mut self, address: String) {
        match interrupt::is_asked() {
            true => self.reached.1 += 1,
            false => self.reached.0 = Some(address),
        }
    }

    pub fn is_unfinished(&self) -> bool {
        interrupt::is_asked() || self.is_fragile && self.errors > 0
    }

    pub fn print(&mut self, text: impl Display) -> anyhow::Result<()> {
        let printed = self.bar.suspend(|| console::print(text));
        match printed.context("cannot write to standard output") {
            Err(error) if console::is_closed_pipe(&error) => self.is_pipe_closed = true,
            printed => printed?,
        }
        Ok(())
    }

    pub fn warn(&self, message: impl Display) {
        self.bar.suspend(|| console::warn(message));
    }

    pub fn fail(&mut self, failure: &Failure) -> anyhow::Result<()> {
        self.attempt(Err(failure.clone().into()));
        let line = self.printing.errors.then(|| json::line(failure) + "\n");
        self.print(line.unwrap_or_default())
    }

    /// Reports an error that need not cost the rest of the run.
    pub fn attempt(&mut self, result: anyhow::Result<()>) {
        if let Err(error) = result {
            self.errors += 1;
            self.bar.suspend(|| console::error(error));
        }
    }

    /// A part of the results never takes the place of a whole file.
    pub fn commit(&mut self, file: &mut Permit) {
        let result = match self.is_unfinished() {
            true => (file.commit_part()).map(|it| self.kept.push(it.display().to_string())),
            false => file.commit(),
        };
        self.attempt(result);
    }

    /// Commits a file after its last `text`.
    pub fn write(&mut self, mut file: Permit, text: &str) -> anyhow::Result<()> {
        Ok(file
            .write_all(text.as_bytes())
            .map(|()| self.commit(&mut file))?)
    }

    /// Prints the closing summary: a result for people, but only a remark beside JSON.
    pub fn summarise(&mut self, tally: impl Display) -> anyhow::Result<()> {
        let mut text = format!("{tally} ({:.2} s)", self.start.elapsed().as_secs_f64());
        if self.passed_over > 0 {
            text += &format!("; {} passed over", count(self.passed_over, "other file"));
        }
        if self.errors > 0 {
            text += &format!("; {}", count(self.errors, "error"));
        }
        if self.printing.json && !self.is_pipe_closed {
            console::tell(std::mem::take(&mut text));
        }
        self.print(if text.is_empty() { text } else { text + "\n" })
    }

    /// Says what is unfinished and where the rest is. Bad input outranks the results' own `status`.
    pub fn finish(&self, advice: &str, status: u8) -> ExitCode {
        if !self.kept.is_empty() {
            console::tell(format!(
                "The finished results are in {}.",
                safe(&self.kept.join(", "))
            ));
        }
        if !interrupt::is_asked() {
            return ExitCode::from(if self.errors > 0 { BAD_INPUT } else { status });
        }
        let (items, (last, later)) = (self.items, &self.reached);
        let after = last
            .as_ref()
            .map_or(String::new(), |it| format!(" after {}", safe(it)));
        let but = (*later > 0).then(|| format!(", but for {later}"));
        let but = but.unwrap_or_default();
        console::tell(format!(
            "Interrupted. The {items}{after} are unfinished{but}.{advice}"
        ));
        interrupt::STATUS.into()
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
