//! What life and death is searched with.

use crate::capture::Reader;
use crate::net::policy_value::PolicyValueNet;
use crate::problem::Problem;
use crate::prove::{SearchConfig, Task};
use crate::search::proof::Engine;
use crate::search::{Budget, Meter};

/// What lasts from one problem to the next.
pub struct Tables {
    pub engine: Engine,
    pub reader: Reader,
    pub config: SearchConfig<'static>,
    parking_bytes: usize,
}

impl Tables {
    pub fn new(memory_bytes: usize) -> Tables {
        Tables {
            engine: Engine::new(memory_bytes / 8 * 5),
            reader: Reader::default(),
            config: SearchConfig {
                net: PolicyValueNet::built_in(),
                orientation: 0,
                lists_solved: false,
                threads: 1,
                zone_bytes: memory_bytes / 6,
            },
            parking_bytes: memory_bytes / 16,
        }
    }

    /// Clears the tables for a new problem.
    pub fn tools<'a>(
        &'a mut self,
        problem: &Problem,
        budget: Budget,
        config: SearchConfig<'a>,
    ) -> Tools<'a> {
        self.engine.forget();
        Tools {
            engine: &mut self.engine,
            reader: &mut self.reader,
            task: Task {
                board: problem.board,
                to_play: problem.to_play,
                config,
                provers: 0,
                hints: Vec::new(),
            },
            meter: Meter::start(budget),
            ceiling: u64::MAX,
            parking_bytes: self.parking_bytes,
        }
    }
}

/// What all the questions of one problem share.
pub struct Tools<'a> {
    pub engine: &'a mut Engine,
    pub reader: &'a mut Reader,
    pub task: Task<'a>,
    pub meter: Meter,
    /// No search takes the meter's nodes past this.
    pub ceiling: u64,
    /// The memory for the patterns of the questions that are waiting for their turn.
    pub parking_bytes: usize,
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
