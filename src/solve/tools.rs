//! What all the readings of one problem search with.

use super::prover::Task;
use crate::capture::Reader;
use crate::search::Meter;
use crate::search::proof::Engine;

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

    /// Runs `work` with at most so many more nodes.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.ceiling;
        self.ceiling = outer.min(self.meter.nodes.saturating_add(nodes));
        let result = work(self);
        self.ceiling = outer;
        result
    }
}
