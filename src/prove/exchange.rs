//! Passing patterns between the threads of a search, so that none proves what another has.

use std::sync::{Arc, Mutex};

use super::zone_table::{SolvedZone, ZoneTable};

/// Solved zones are sent so many at a time, to keep the locks quiet.
const BATCH: usize = 8;
/// An idle thread is sent no more than this.
const MOST_UNREAD: usize = 2048;

/// One thread's end.
pub struct Exchange<const N: usize> {
    inboxes: Arc<[Mutex<Vec<SolvedZone<N>>>]>,
    own: usize,
    unsent: Vec<SolvedZone<N>>,
}

impl<const N: usize> Exchange<N> {
    pub fn between(threads: usize) -> impl Iterator<Item = Exchange<N>> {
        let inboxes: Arc<[_]> = (0..threads).map(|_| Mutex::default()).collect();
        (0..threads).map(move |own| Exchange {
            inboxes: inboxes.clone(),
            own,
            unsent: Vec::new(),
        })
    }

    /// Offers a pattern that took `work` nodes, and adds those that have come to `known`.
    #[inline]
    pub(super) fn trade(&mut self, pattern: SolvedZone<N>, work: u64, known: &mut ZoneTable<N>) {
        // Every thread pays for storing it, so with more of them it must have cost more.
        let threads = self.inboxes.len() as u64;
        if threads == 1 || work <= threads + 1 {
            return;
        }
        self.unsent.push(pattern);
        if self.unsent.len() < BATCH {
            return;
        }
        let mut news = Vec::new();
        for (thread, inbox) in self.inboxes.iter().enumerate() {
            let mut inbox = inbox.lock().expect("no thread has panicked");
            if thread == self.own {
                news = std::mem::take(&mut *inbox);
            } else if inbox.len() < MOST_UNREAD {
                inbox.extend(&self.unsent);
            }
        }
        self.unsent.clear();
        news.into_iter().for_each(|pattern| known.add(pattern));
    }
}
