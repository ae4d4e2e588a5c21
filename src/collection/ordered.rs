//! Work on many threads, with results in the order of the input.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, iter, thread};

/// Reading pauses while the items that are not yet handed on hold more than this.
const MOST_BYTES: usize = 128 << 20;
/// What an item counts for at least, since its result is held too.
const LEAST_BYTES: usize = 8 << 10;
/// A slow reader of the results holds the workers back.
const QUEUED: usize = 64;
/// How often a wait looks whether it is to stop. A pipe that pauses so long is taken to hold more.
const POLL: Duration = Duration::from_millis(100);

/// An item or its result, with its number and its bytes.
type Numbered<T> = (usize, (usize, thread::Result<T>));

/// The results of [`map_in_order`]. Dropping it stops the work without waiting for it.
pub struct InOrder<T> {
    /// `None` once it has stopped.
    finished: Option<Receiver<Numbered<T>>>,
    stop: &'static AtomicBool,
    early: BTreeMap<usize, (usize, thread::Result<T>)>,
    next: usize,
    released: Sender<usize>,
    /// The bytes of the last result, which count until the next is asked for.
    in_hand: usize,
}

fn spawn(work: impl FnOnce() -> Option<()> + Send + 'static) -> io::Result<()> {
    // Searches recurse.
    let builder = thread::Builder::new().stack_size(64 << 20);
    builder.spawn(work).map(drop)
}

/// Starts `threads` workers, or as many as there are items, each from its number and their count.
/// Once `stop` is set, only the results that are finished by then are given.
pub fn map_in_order<J: Send + 'static, T: Send + 'static, W: FnMut(J) -> T + Send + 'static>(
    mut items: impl Iterator<Item = J> + Send + 'static,
    weigh: fn(&J) -> usize,
    threads: usize,
    worker: impl Fn(usize, usize) -> W,
    stop: &'static AtomicBool,
) -> io::Result<InOrder<T>> {
    let ((read, queue), (released, releases)) = (mpsc::sync_channel(threads), mpsc::channel());
    spawn(move || {
        let mut held = 0;
        (0..).try_for_each(|number| {
            held -= releases.try_iter().sum::<usize>();
            while held > MOST_BYTES {
                held -= releases.recv().ok()?;
            }
            let item = panic::catch_unwind(AssertUnwindSafe(|| items.next())).transpose()?;
            let bytes = item.as_ref().map_or(0, weigh).max(LEAST_BYTES);
            held += bytes;
            read.send((number, (bytes, item))).ok()
        })
    })?;
    let (mut first, mut count) = (Vec::new(), threads);
    while first.len() < count {
        match queue.recv_timeout(POLL) {
            Ok(item) => first.push(item),
            Err(RecvTimeoutError::Disconnected) => count = first.len(),
            Err(_) if first.is_empty() && !stop.load(SeqCst) => {}
            Err(_) => break,
        }
    }
    let queue = Arc::new(Mutex::new(first.into_iter().chain(queue)));
    let (results, finished) = mpsc::sync_channel(QUEUED);
    for mut work in (0..count).map(|number| worker(number, count)) {
        let (queue, results) = (Arc::clone(&queue), results.clone());
        spawn(move || {
            iter::from_fn(|| queue.lock().ok()?.next()).try_for_each(|(number, (bytes, item))| {
                let result = item.and_then(|it| panic::catch_unwind(AssertUnwindSafe(|| work(it))));
                results.send((number, (bytes, result))).ok()
            })
        })?;
    }
    Ok(InOrder {
        finished: Some(finished),
        stop,
        early: BTreeMap::new(),
        next: 0,
        released,
        in_hand: 0,
    })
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

    /// A panic of the reader or a worker goes on here, after the results before it.
    fn next(&mut self) -> Option<T> {
        let _ = self.released.send(std::mem::take(&mut self.in_hand));
        while !self.early.contains_key(&self.next)
            && let Some(finished) = &self.finished
        {
            match finished.recv_timeout(POLL) {
                Ok(result) => self.early.extend([result]),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if self.stop.load(SeqCst) {
                self.stop();
            }
        }
        let (_, (bytes, result)) = self.early.pop_first()?;
        (self.next, self.in_hand) = (self.next + 1, bytes);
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
        let results = map_in_order(0..9, |_| 0, 2, |_, _| worker, &STOP).unwrap();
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
        let count = 2 * MOST_BYTES / LEAST_BYTES;
        let results = map_in_order(0..count, |_| 0, 2, |_, _| worker.clone(), &NEVER).unwrap();
        assert!(results.eq((0..count).map(|item| item * 2)));
    }

    #[test]
    fn an_item_over_the_bound_is_handed_on_before_the_next_is_read() {
        static HANDED: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
        let items = (0..100).map(|_| HANDED.load(SeqCst));
        let results = map_in_order(items, |_| MOST_BYTES + 1, 2, |_, _| |it| it, &NEVER).unwrap();
        let seen = Vec::from_iter(results.inspect(|_| _ = HANDED.fetch_add(1, SeqCst)));
        assert_eq!(seen, Vec::from_iter(0..100));
    }

    #[test]
    #[should_panic(expected = "item 3")]
    fn a_panic_is_not_swallowed() {
        let worker = |item| assert!(item != 3, "item 3");
        map_in_order(0..9, |_| 0, 2, |_, _| worker, &NEVER)
            .unwrap()
            .for_each(drop);
    }
}
