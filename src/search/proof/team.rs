//! What the threads of one search share, besides the table: when to stop, and where each one is.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::table::Table;
use super::{PASS, Step};
use crate::search::Meter;

pub const DEEPEST: usize = 240;
const STEP_BITS: u64 = PASS as u64;

/// One thread's path: at each depth, most of the position's key and the move being searched.
#[repr(align(64))]
struct Trail([AtomicU64; DEEPEST]);

pub struct Team<'a> {
    pub table: &'a Table,
    pub meter: &'a Meter,
    stop: AtomicBool,
    /// Empty for a lone thread.
    trails: Vec<Trail>,
}

impl<'a> Team<'a> {
    pub fn new(table: &'a Table, meter: &'a Meter, threads: usize) -> Team<'a> {
        let trail = |_| Trail([const { AtomicU64::new(0) }; DEEPEST]);
        let trails = (0..if threads > 1 { threads } else { 0 })
            .map(trail)
            .collect();
        Team {
            table,
            meter,
            stop: AtomicBool::new(false),
            trails,
        }
    }

    #[inline(always)]
    pub fn is_several(&self) -> bool {
        !self.trails.is_empty()
    }

    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    pub fn has_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Notes the move that `thread` is searching at `depth`, or with `None` that it has come back.
    #[inline(always)]
    pub fn mark(&self, thread: usize, depth: usize, place: Option<(u64, Step)>) {
        if let Some(trail) = self.trails.get(thread) {
            trail.0[depth].store(
                place.map_or(0, |(key, step)| key & !STEP_BITS | u64::from(step)),
                Relaxed,
            );
        }
    }

    /// The moves that threads are searching in the position `key` at `depth`.
    pub fn taken(&self, depth: usize, key: u64) -> impl Iterator<Item = Step> {
        let marks = self
            .trails
            .iter()
            .map(move |trail| trail.0[depth].load(Relaxed));
        marks
            .filter(move |mark| (mark ^ key) & !STEP_BITS == 0)
            .map(|mark| (mark & STEP_BITS) as Step)
    }
}
