//! The transposition table: bounded, shared between threads without locks, and reused from one
//! problem to the next without clearing.
//!
//! A bucket of four entries fills one cache line. Each entry has a line of its own elsewhere for
//! its zone or its move estimates. Both carry checksums, so a torn write reads as a miss.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{ALL_VARIANTS, Proof, Step, Variants};
use crate::board::Bits;
use crate::search::memory::{prefer_huge_pages, prefetch};

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 1 << 10;
const GENERATIONS: u64 = 1 << 10;
const NO_STEP: u64 = 510;
/// The words of an entry's own line that are not its checksum.
pub const NOTE_WORDS: usize = 7;

#[derive(Default)]
#[repr(align(64))]
struct Line([AtomicU64; 8]);

/// From the top: generation (10 bits), work (6), solved (1), cyclic (1), variants (14), value (32).
#[derive(Clone, Copy)]
pub struct Entry {
    data: u64,
    slot: usize,
}

const SOLVED: u64 = 1 << 47;
const CYCLIC: u64 = 1 << 46;

impl Entry {
    pub fn is_solved(self) -> bool {
        self.data & SOLVED != 0
    }

    /// Whether the position has been solved on some path by way of a repetition.
    pub fn is_cyclic(self) -> bool {
        self.data & CYCLIC != 0
    }

    /// The proof and disproof numbers of an unsolved position.
    pub fn numbers(self) -> (f32, f32) {
        (unpack_number(self.data >> 16), unpack_number(self.data))
    }

    /// Roughly the nodes spent on the position.
    pub fn work(self) -> u64 {
        let level = self.work_level();
        (2 + level % 2) << (level / 2) >> 1
    }

    /// The depth of the earliest position whose repetition a solved position rests on.
    pub fn rests_on(self) -> u8 {
        (self.data >> 24) as u8
    }

    fn work_level(self) -> u64 {
        self.data >> 48 & 63
    }

    fn variants(self) -> Variants {
        (self.data >> 32) as Variants & ALL_VARIANTS
    }
}

/// Six bits of exponent and ten of mantissa, from 2^-16 up.
const NUMBER_BIAS: u32 = (127 - 16) << 10;

/// Rounded up: a child that has reached its limit must not seem to be below it when it is read back.
fn pack_number(number: f32) -> u64 {
    u64::from(
        (number.to_bits().div_ceil(1 << 13))
            .saturating_sub(NUMBER_BIAS)
            .min(0xFFFF),
    )
}

fn unpack_number(bits: u64) -> f32 {
    f32::from_bits(((bits & 0xFFFF) as u32 + NUMBER_BIAS) << 13)
}

fn checksum(seed: u64, words: &[u64]) -> u64 {
    words.iter().fold(seed, |sum, word| {
        (sum ^ word)
            .rotate_left(23)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
    })
}

pub struct Table {
    buckets: Vec<Line>,
    notes: Vec<Line>,
    /// The buckets in use, a power of two. It starts small so that easy problems stay in cache.
    active: usize,
    most: usize,
    generation: u64,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        let fitting = (bytes / ((1 + WAYS) * size_of::<Line>())).max(FIRST_BUCKETS);
        let mut table = Table {
            buckets: Vec::new(),
            notes: Vec::new(),
            active: 0,
            most: 1 << fitting.ilog2(),
            generation: 0,
        };
        // Reserved pages cost nothing until they are touched, and growth then never copies.
        while table.most > FIRST_BUCKETS
            && (table.notes.try_reserve_exact(table.most * WAYS).is_err()
                || table.buckets.try_reserve_exact(table.most).is_err())
        {
            table.most /= 2;
        }
        prefer_huge_pages(&mut table.buckets);
        prefer_huge_pages(&mut table.notes);
        table.forget();
        table
    }

    /// Drops every entry.
    pub fn forget(&mut self) {
        self.generation += 1;
        if self.generation == GENERATIONS {
            self.generation = 1;
            self.buckets.fill_with(Line::default);
        }
        self.activate(FIRST_BUCKETS);
    }

    fn activate(&mut self, buckets: usize) {
        self.active = buckets;
        if self.buckets.len() < buckets {
            self.buckets.resize_with(buckets, Line::default);
            self.notes.resize_with(buckets * WAYS, Line::default);
        }
    }

    /// How many entries the table should hold before it grows.
    pub fn comfortable_entries(&self) -> u64 {
        if self.active < self.most {
            (self.active * WAYS / 2) as u64
        } else {
            u64::MAX
        }
    }

    /// Doubles the table, keeping its entries.
    pub fn grow(&mut self) {
        let old = self.active;
        self.activate(2 * old);
        for slot in 0..old * WAYS {
            let (key, entry) = self.read(slot);
            if self.is_current(entry) && key as usize & old != 0 {
                let moved = slot + old * WAYS;
                self.write(moved, key, entry.data);
                self.write(slot, 0, 0);
                for (to, from) in self.notes[moved].0.iter().zip(&self.notes[slot].0) {
                    to.store(from.load(Relaxed), Relaxed);
                }
            }
        }
    }

    #[inline(always)]
    fn is_current(&self, entry: Entry) -> bool {
        entry.data >> 54 == self.generation
    }

    #[inline(always)]
    fn slots(&self, key: u64) -> impl Iterator<Item = (u64, Entry)> {
        let bucket = key as usize & (self.active - 1);
        let line = &self.buckets[bucket].0;
        (0..WAYS).map(move |way| {
            let data = line[2 * way + 1].load(Relaxed);
            (
                line[2 * way].load(Relaxed) ^ data,
                Entry {
                    data,
                    slot: bucket * WAYS + way,
                },
            )
        })
    }

    fn read(&self, slot: usize) -> (u64, Entry) {
        let words = &self.buckets[slot / WAYS].0[2 * (slot % WAYS)..];
        let data = words[1].load(Relaxed);
        (words[0].load(Relaxed) ^ data, Entry { data, slot })
    }

    #[inline(always)]
    fn write(&self, slot: usize, key: u64, data: u64) {
        let words = &self.buckets[slot / WAYS].0[2 * (slot % WAYS)..];
        words[0].store(key ^ data, Relaxed);
        words[1].store(data, Relaxed);
    }

    /// Starts to bring the bucket of `key` into the cache.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.buckets[key as usize & (self.active - 1)]);
    }

    /// The entry of a position under one variant, a solved one for choice.
    #[inline]
    pub fn find(&self, key: u64, variant: Variants) -> Option<Entry> {
        let mut found = None;
        for (other, entry) in self.slots(key) {
            if other == key && self.is_current(entry) && entry.variants() & variant != 0 {
                if entry.is_solved() {
                    return Some(entry);
                }
                found = Some(entry);
            }
        }
        found
    }

    #[inline(always)]
    fn note<const WORDS: usize>(&self, slot: usize, seed: u64) -> Option<[u64; WORDS]> {
        let line = &self.notes[slot].0;
        let words = std::array::from_fn(|i| line[i].load(Relaxed));
        (checksum(seed, &words) == line[NOTE_WORDS].load(Relaxed)).then_some(words)
    }

    #[inline]
    pub fn proof<const N: usize>(&self, key: u64, entry: Entry) -> Option<Proof<N>> {
        let zone = Bits::of(self.note(entry.slot, key ^ entry.data)?);
        let step = entry.data & 511;
        Some(Proof {
            mover_wins: entry.data & 512 != 0,
            step: (step != NO_STEP).then_some(step as Step),
            zone,
            variants: entry.variants(),
            size: unpack_number(entry.data >> 10 << 2),
        })
    }

    /// What was stored with an unsolved position.
    #[inline]
    pub fn estimates(&self, key: u64, entry: Entry) -> Option<[u64; NOTE_WORDS]> {
        self.note(entry.slot, key ^ u64::from(entry.variants()))
    }

    /// Returns whether the entry is a new one.
    #[inline]
    pub fn store_proof<const N: usize>(
        &self,
        key: u64,
        variant: Variants,
        proof: &Proof<N>,
        rests_on: u8,
        work: u64,
    ) -> bool {
        let value = u64::from(rests_on) << 24
            | pack_number(proof.size) >> 2 << 10
            | u64::from(proof.mover_wins) << 9
            | proof.step.map_or(NO_STEP, u64::from);
        let data = self.header(proof.variants, work) | SOLVED | value;
        self.store(key, variant, data, key ^ data, &proof.zone.0)
    }

    /// Returns whether the entry is a new one.
    #[inline]
    pub fn store_numbers(
        &self,
        key: u64,
        variant: Variants,
        (phi, delta): (f32, f32),
        cyclic: bool,
        work: u64,
        estimates: &[u64; NOTE_WORDS],
    ) -> bool {
        let value = pack_number(phi) << 16 | pack_number(delta);
        let data = self.header(variant, work) | if cyclic { CYCLIC } else { 0 } | value;
        self.store(key, variant, data, key ^ u64::from(variant), estimates)
    }

    #[inline(always)]
    fn header(&self, variants: Variants, work: u64) -> u64 {
        let work = work.clamp(1, u32::MAX.into());
        let level = 2 * u64::from(work.ilog2()) + (work << 1 >> work.ilog2() & 1);
        self.generation << 54 | level << 48 | u64::from(variants) << 32
    }

    /// Replaces the position's own entry, or else a stale one, or else the one that cost least.
    #[inline(always)]
    fn store(&self, key: u64, variant: Variants, data: u64, seed: u64, words: &[u64]) -> bool {
        let (mut slot, mut least) = (0, u64::MAX);
        for (other, entry) in self.slots(key) {
            let worth = if !self.is_current(entry) {
                1
            } else if other != key || entry.variants() & variant == 0 {
                2 + entry.work_level()
            } else if entry.is_solved() && data & SOLVED == 0 {
                return false;
            } else {
                0
            };
            if worth < least {
                (slot, least) = (entry.slot, worth);
            }
        }
        let line = &self.notes[slot].0;
        line.iter()
            .zip(words)
            .for_each(|(cell, &word)| cell.store(word, Relaxed));
        line[NOTE_WORDS].store(checksum(seed, words), Relaxed);
        self.write(slot, key, data);
        least != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_back_no_lower_and_hardly_higher() {
        for number in [0.001, 1.0, 1.0001, 1.3 * 77.7, 1e13] {
            let read = unpack_number(pack_number(number));
            assert!((number..number * 1.002).contains(&read), "{number}: {read}");
        }
    }
}
