//! The transposition table of the AND-OR search.

use super::zone::Zone;
use crate::board::{Move, Point};
use crate::hashing::mix;

const MOST_SLOTS: u64 = 1 << 19;
const MOST_ZONES: usize = 1 << 16;

/// What is known of a position.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The prover fails on any allowance below this; `None` if the prover wins.
    pub fails_below: Option<u8>,
    pub best: Option<Move>,
    /// The ko rule that the result depends on, if it depends on any.
    pub ko_rule: Option<u8>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    zone: u32,
    best: u16,
    fails_below: u8,
    ko_rule: u8,
}

const PASS: u16 = u16::MAX;

#[derive(Default)]
pub struct Memory {
    slots: Vec<Slot>,
    mask: usize,
    /// A ring, in which a new proof's zone replaces the oldest.
    zones: Vec<Zone>,
    zones_stored: u32,
    /// Changes every key, which is quicker than clearing the slots.
    salt: u64,
}

impl Memory {
    /// Forgets everything, and makes room for a search of so many nodes.
    pub fn reset(&mut self, nodes: u64) {
        let slots = nodes.clamp(256, MOST_SLOTS).next_power_of_two() as usize;
        if self.slots.len() < slots {
            self.slots = vec![Slot::default(); slots];
        }
        self.mask = slots - 1;
        self.salt = mix(self.salt);
        self.zones.clear();
        self.zones_stored = 0;
    }

    fn index(&self, key: u64) -> usize {
        key as usize & self.mask
    }

    /// The entry for a position. If it is a win, `zone` becomes that of its proof.
    pub fn get(&self, key: u64, zone: &mut Zone) -> Option<Entry> {
        let index = self.index(key);
        let slot = &self.slots[index];
        if slot.key != key ^ self.salt {
            return None;
        }
        if slot.fails_below == 0 && slot.zone != u32::MAX {
            if (self.zones_stored - slot.zone) as usize > MOST_ZONES {
                return None;
            }
            *zone = self.zones[slot.zone as usize % MOST_ZONES];
        }
        Some(Entry {
            fails_below: Some(slot.fails_below).filter(|&bound| bound > 0),
            best: match slot.best {
                0 => None,
                PASS => Some(Move::Pass),
                index => Some(Move::Play(Point::from_index(usize::from(index - 1)))),
            },
            ko_rule: slot.ko_rule.checked_sub(1),
        })
    }

    pub fn put(&mut self, key: u64, entry: Entry, zone: Option<&Zone>) {
        let index = self.index(key);
        self.slots[index] = Slot {
            key: key ^ self.salt,
            zone: zone.map_or(u32::MAX, |zone| self.keep(zone)),
            best: match entry.best {
                None => 0,
                Some(Move::Pass) => PASS,
                Some(Move::Play(point)) => point.index() as u16 + 1,
            },
            fails_below: entry.fails_below.unwrap_or(0),
            ko_rule: entry.ko_rule.map_or(0, |rule| rule + 1),
        };
    }

    fn keep(&mut self, zone: &Zone) -> u32 {
        match self.zones.get_mut(self.zones_stored as usize % MOST_ZONES) {
            Some(old) => *old = *zone,
            None => self.zones.push(*zone),
        }
        self.zones_stored += 1;
        self.zones_stored - 1
    }
}
