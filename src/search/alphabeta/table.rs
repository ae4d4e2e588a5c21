//! The transposition table: each position's appraisal, best move and bounds.

use std::sync::{Mutex, MutexGuard, PoisonError};

use smallvec::SmallVec;

use super::position::{Appraisal, Edge, INFINITY, Position, Value};
use crate::hashing::FastMap;

/// A full table takes no new positions. This keeps it near 100 MiB.
const MOST_ENTRIES: usize = 400_000;
const MOST_EDGES: usize = 8 * MOST_ENTRIES;

#[derive(Clone)]
pub struct Entry<M> {
    pub appraisal: Appraisal<M>,
    has_moves: bool,
    best: Option<M>,
    /// The depth at which `lower` and `upper` hold.
    depth: u8,
    lower: Value,
    upper: Value,
}

impl<M: Copy + PartialEq> Entry<M> {
    /// A bound that lies outside the window.
    pub fn cut_off(&self, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        let lower = Some(self.lower).filter(|&lower| lower >= beta);
        let upper = Some(self.upper).filter(|&upper| upper <= alpha);
        lower.or(upper).filter(|_| depth == self.depth)
    }

    /// The moves, with the best so far in front.
    pub fn ordered_edges(&self) -> SmallVec<[Edge<M>; 8]> {
        let mut edges = self.appraisal.edges.clone();
        if let Some(at) = edges.iter().position(|edge| Some(edge.played) == self.best) {
            edges[..=at].rotate_right(1);
        }
        edges
    }
}

struct Entries<M> {
    by_key: FastMap<u64, Entry<M>>,
    edges: usize,
}

/// One lock serves all threads: an appraisal takes a thousand times as long as a look-up.
pub struct Table<M>(Mutex<Entries<M>>);

impl<M: Copy + PartialEq> Table<M> {
    pub fn new() -> Table<M> {
        Table(Mutex::new(Entries {
            by_key: FastMap::default(),
            edges: 0,
        }))
    }

    fn lock(&self) -> MutexGuard<'_, Entries<M>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: u64, needs_moves: bool) -> Option<Entry<M>> {
        let entry = self.lock().by_key.get(&key).cloned();
        entry.filter(|entry| entry.has_moves || !needs_moves)
    }

    pub fn insert(&self, key: u64, appraisal: Appraisal<M>, has_moves: bool) -> Entry<M> {
        let entry = Entry {
            appraisal,
            has_moves,
            best: None,
            depth: 0,
            lower: -INFINITY,
            upper: INFINITY,
        };
        let mut entries = self.lock();
        let has_room = entries.by_key.len() < MOST_ENTRIES && entries.edges < MOST_EDGES;
        if has_room && entries.by_key.get(&key).is_none_or(|old| !old.has_moves) {
            entries.edges += entry.appraisal.edges.len();
            entries.by_key.insert(key, entry.clone());
        }
        entry
    }

    /// Records what a search of `depth` in `window` found.
    pub fn store(&self, key: u64, depth: u8, window: (Value, Value), value: Value, best: M) {
        let mut entries = self.lock();
        let Some(entry) = entries.by_key.get_mut(&key) else {
            return;
        };
        if entry.depth != depth {
            (entry.depth, entry.lower, entry.upper) = (depth, -INFINITY, INFINITY);
        }
        if value > window.0 {
            entry.lower = value;
            entry.best = Some(best);
        }
        if value < window.1 {
            entry.upper = value;
        }
    }

    /// The best moves from `position` on, at most `depth` of them.
    pub fn line<P: Position<Move = M>>(&self, position: &P, depth: u8) -> Vec<M> {
        let best = self.get(position.key(), false).and_then(|entry| entry.best);
        let Some(best) = best.filter(|_| depth > 0) else {
            return Vec::new();
        };
        let mut line = self.line(&position.after(best), depth - 1);
        line.insert(0, best);
        line
    }
}
