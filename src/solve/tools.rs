//! What life and death is searched with.

use crate::capture::Reader;
use crate::net::guide::Guide;
use crate::prove::{Equipment, Task};
use crate::search::Meter;
use crate::search::proof::Engine;

/// What lasts from one problem to the next.
pub struct Tables {
    pub engine: Engine,
    pub reader: Reader,
    pub equipment: Equipment<'static>,
    /// The memory of a capture search.
    pub graph_bytes: usize,
}

impl Tables {
    pub fn new(memory_bytes: usize) -> Tables {
        Tables {
            engine: Engine::new(memory_bytes / 8 * 5),
            reader: Reader::default(),
            equipment: Equipment {
                guide: Guide::built_in(),
                orientation: 0,
                lists_solved: false,
                threads: 1,
                pattern_bytes: memory_bytes / 6,
            },
            graph_bytes: memory_bytes / 16,
        }
    }
}

/// What all the readings of one problem share.
pub struct Tools<'a> {
    pub engine: &'a mut Engine,
    pub reader: &'a mut Reader,
    pub task: Task<'a>,
    pub meter: Meter,
    /// No search takes the meter's nodes past this.
    pub ceiling: u64,
}

impl Tools<'_> {
    pub fn nodes_left(&self) -> u64 {
        (self.meter.nodes_left()).min(self.ceiling.saturating_sub(self.meter.nodes))
    }

    pub fn has_nodes_left(&self) -> bool {
        self.nodes_left() > 0 && !self.meter.out_of_time()
    }

    /// Counts the nodes of a capture search. It is short, and finishes whatever is left.
    pub fn charge(&mut self, nodes: u64) {
        self.meter.nodes += nodes.min(self.meter.nodes_left());
    }
}
