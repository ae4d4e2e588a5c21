//! Work on many threads, with results in the order of the input.

use std::collections::BTreeMap;
use std::iter::{Enumerate, Fuse};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

/// How far the other threads may run ahead of a slow item. It bounds the results held back.
const MOST_AHEAD: usize = 16_384;

/// A slow reader of the results holds the workers back.
const QUEUED: usize = 64;
/// How often a wait looks whether it is to stop.
pub(super) const POLL: Duration = Duration::from_millis(50);

type Numbered<T> = (usize, thread::Result<T>);

/// The results of [`map_in_order`]. Dropping it stops the work without waiting for it.
pub struct InOrder<T> {
    /// `None` once it has stopped.
    finished: Option<Receiver<Numbered<T>>>,
    stop: &'static AtomicBool,
    permits: Sender<()>,
    early: BTreeMap<usize, thread::Result<T>>,
    next: usize,
}

struct Queue<I> {
    items: Enumerate<Fuse<I>>,
    /// One arrives for each result that has been handed on.
    permits: Receiver<()>,
}

/// Gives each worker a thread, on which it takes the next item whenever it is free.
/// Once `stop` is set, only the results that are finished by then are given.
pub fn map_in_order<I, T, W>(
    items: I,
    workers: impl IntoIterator<Item = W>,
    stop: &'static AtomicBool,
) -> io::Result<InOrder<T>>
where
    I: Iterator + Send + 'static,
    T: Send + 'static,
    W: FnMut(I::Item) -> T + Send + 'static,
{
    // Searches recurse.
    const STACK_BYTES: usize = 64 << 20;
    let (results, finished) = mpsc::sync_channel(QUEUED);
    let (permits, granted) = mpsc::channel();
    let queue = Arc::new(Mutex::new(Queue {
        items: items.fuse().enumerate(),
        permits: granted,
    }));
    for worker in workers {
        let (queue, results) = (Arc::clone(&queue), results.clone());
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || work(&queue, worker, &results))?;
    }
    Ok(InOrder {
        finished: Some(finished),
        stop,
        permits,
        early: BTreeMap::new(),
        next: 0,
    })
}

fn work<I: Iterator, T>(
    queue: &Mutex<Queue<I>>,
    mut worker: impl FnMut(I::Item) -> T,
    results: &SyncSender<Numbered<T>>,
) {
    let take = || {
        let mut queue = queue.lock().ok()?;
        let (number, item) = queue.items.next()?;
        if number >= MOST_AHEAD {
            queue.permits.recv().ok()?;
        }
        Some((number, item))
    };
    loop {
        let (number, result) = match panic::catch_unwind(AssertUnwindSafe(take)) {
            Ok(None) => return,
            Ok(Some((number, item))) => (
                number,
                panic::catch_unwind(AssertUnwindSafe(|| worker(item))),
            ),
            Err(payload) => (usize::MAX, Err(payload)),
        };
        let has_panicked = result.is_err();
        if results.send((number, result)).is_err() || has_panicked {
            return;
        }
    }
}

impl<T> InOrder<T> {
    /// Waits for no more work. The results that are finished are still given.
    pub fn stop(&mut self) {
        if let Some(finished) = self.finished.take() {
            // Quick workers could refill the channel for ever.
            self.early.extend(finished.try_iter().take(QUEUED));
        }
    }
}

impl<T> Iterator for InOrder<T> {
    type Item = T;

    /// A worker's panic goes on here, after the results before it.
    fn next(&mut self) -> Option<T> {
        while !self.early.contains_key(&self.next)
            && let Some(finished) = &self.finished
        {
            match finished.recv_timeout(POLL) {
                Ok((number, result)) => drop(self.early.insert(number, result)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if self.stop.load(SeqCst) {
                self.stop();
            }
        }
        let (_, result) = self.early.pop_first()?;
        self.next += 1;
        let _ = self.permits.send(());
        Some(result.unwrap_or_else(|payload| panic::resume_unwind(payload)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static NEVER: AtomicBool = AtomicBool::new(false);

    #[test]
    fn a_stop_keeps_what_is_finished_and_waits_for_nothing() {
        static STOP: AtomicBool = AtomicBool::new(false);
        let barrier = &*Box::leak(Box::new(std::sync::Barrier::new(2)));
        let worker = |item: usize| {
            if item == 1 || item == 4 {
                barrier.wait();
                STOP.store(true, SeqCst);
                loop {
                    thread::park();
                }
            }
            item
        };
        let results = map_in_order(0..9, [worker; 2], &STOP).unwrap();
        assert_eq!(results.collect::<Vec<_>>(), [0, 2, 3]);
    }

    #[test]
    fn a_slow_item_keeps_its_place_and_holds_up_no_other_thread() {
        let barrier = Arc::new(std::sync::Barrier::new(2));
        let worker = move |item: usize| {
            // The first item cannot finish until the other thread has run far ahead.
            if item == 0 || item == 5000 {
                barrier.wait();
            }
            item * 2
        };
        let count = 2 * MOST_AHEAD;
        let results = map_in_order(0..count, [worker.clone(), worker], &NEVER).unwrap();
        assert!(results.eq((0..count).map(|item| item * 2)));
    }

    #[test]
    #[should_panic(expected = "item 3")]
    fn a_panic_is_not_swallowed() {
        let worker = |item| assert!(item != 3, "item 3");
        map_in_order(0..9, [worker; 2], &NEVER)
            .unwrap()
            .for_each(drop);
    }
}
