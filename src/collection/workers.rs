//! Sharing the threads and the memory among a collection's problems.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use super::backlog::{self, Share};
use super::ordered::{POLL, map_in_order};
use super::{Collection, Entry, Failure};
use crate::solve::Solver;

/// Reading pauses while the problems that await their turn hold more than this.
const BACKLOG_BYTES: usize = 128 << 20;

/// What a whole run may use.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub threads: usize,
    pub memory_bytes: usize,
    /// Keeps each problem to one thread and one size of table, whatever else is in the run.
    pub repeatable: bool,
}

/// Does `work` on every problem, and yields the results in order as they come.
/// Once `stop` is set, it yields those that are finished and ends.
pub fn map<T: Send + 'static>(
    collection: Collection,
    resources: Resources,
    stop: &'static AtomicBool,
    work: impl Fn(&mut Solver, Entry) -> T + Clone + Send + 'static,
) -> io::Result<impl Iterator<Item = Result<T, Failure>>> {
    let (sender, entries) = mpsc::sync_channel(resources.threads);
    let weigh =
        |entry: &Result<Entry, Failure>| entry.as_ref().map_or(0, |entry| entry.record.bytes());
    let mut read = backlog::bounded(collection.entries(), BACKLOG_BYTES, weigh);
    thread::Builder::new().spawn(move || read.try_for_each(|entry| sender.send(entry).ok()))?;
    let (first, is_all) = look_ahead(&entries, resources.threads, stop);
    let workers = if is_all && !resources.repeatable {
        first
            .iter()
            .filter(|(entry, _)| entry.is_ok())
            .count()
            .max(1)
    } else {
        resources.threads
    };
    let workers = (0..workers).map(|number| {
        let threads = (resources.threads + number) / workers;
        let (work, mut solver) = (work.clone(), None);
        move |(entry, share): (Result<Entry, Failure>, Share)| {
            let solver = solver.get_or_insert_with(|| {
                let mut solver = Solver::new(resources.memory_bytes / workers);
                solver.set_threads(threads);
                solver
            });
            (entry.map(|entry| work(solver, entry)), share)
        }
    });
    let mut results = map_in_order(first.into_iter().chain(entries), workers, stop)?;
    // A result may hold its problem, so that counts until the next result is asked for.
    let mut in_hand = None;
    Ok(std::iter::from_fn(move || {
        drop(in_hand.take());
        let (result, share) = results.next()?;
        in_hand = Some(share);
        Some(result)
    }))
}

/// The first items, and whether they are all. A pipe that pauses is taken to hold more.
fn look_ahead<T>(items: &Receiver<T>, most: usize, stop: &AtomicBool) -> (Vec<T>, bool) {
    const PATIENCE: Duration = Duration::from_millis(100);
    let mut first = Vec::new();
    while first.len() < most {
        match items.recv_timeout(if first.is_empty() { POLL } else { PATIENCE }) {
            Ok(item) => first.push(item),
            Err(RecvTimeoutError::Timeout) if first.is_empty() && !stop.load(SeqCst) => {}
            Err(end) => return (first, end == RecvTimeoutError::Disconnected),
        }
    }
    (first, false)
}
