//! The tables and the budget that all the proofs of one problem share.

use crate::capture::Reader;
use crate::net::policy_value::PolicyValueNet;
use crate::prove::{Hint, Prover, SearchConfig};
use crate::search::proof::Engine;
use crate::search::{Budget, Meter};

/// Whatever is searched in turns has had this many times its nodes after the next.
const GROWTH: u64 = 4;

/// The nodes for the next turn of a question that has had so many.
pub fn turn_after(spent: u64) -> u64 {
    spent.saturating_mul(GROWTH - 1)
}

/// What lasts from one problem to the next.
pub struct Tables {
    pub(super) engine: Engine,
    reader: Reader,
    pub config: SearchConfig<'static>,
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
                zone_bytes: memory_bytes / 12,
            },
        }
    }

    /// Clears the tables for a new problem.
    pub fn context(&mut self, budget: Budget) -> SearchContext<'_> {
        self.engine.forget();
        SearchContext {
            engine: &mut self.engine,
            reader: &mut self.reader,
            config: self.config,
            hints: Vec::new(),
            meter: Meter::start(budget),
            ceiling: u64::MAX,
            provers: Vec::new(),
        }
    }
}

pub struct SearchContext<'a> {
    pub engine: &'a mut Engine,
    pub reader: &'a mut Reader,
    pub config: SearchConfig<'a>,
    pub hints: Vec<Hint>,
    pub meter: Meter,
    /// No search takes the meter's nodes past this.
    pub ceiling: u64,
    /// One for each region in use, the latest last. One that is dropped leaves its part of the table.
    pub provers: Vec<Prover<'a>>,
}

impl<'a> SearchContext<'a> {
    pub fn nodes_left(&self) -> u64 {
        (self.meter.nodes_left()).min(self.ceiling.saturating_sub(self.meter.nodes))
    }

    pub fn has_nodes_left(&self) -> bool {
        self.nodes_left() > 0 && !self.meter.out_of_time()
    }

    /// Runs `work` with at most so many more nodes.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.ceiling;
        self.ceiling = outer.min(self.meter.nodes.saturating_add(nodes));
        let result = work(self);
        self.ceiling = outer;
        result
    }

    /// Counts the nodes of a capture search. It is short, and finishes whatever is left.
    pub fn charge(&mut self, nodes: u64) {
        self.meter.nodes += nodes.min(self.meter.nodes_left());
    }

    /// Makes the prover with this `key` the latest. If there is none, it is made anew.
    pub fn select(&mut self, key: u64, make: impl FnOnce(&Self) -> Prover<'a>) {
        let prover = match self.provers.iter().rposition(|it| it.key == key) {
            Some(place) if place + 1 == self.provers.len() => return,
            Some(place) => self.provers.remove(place),
            None => {
                let mut prover = make(self);
                prover.add_hints(&self.hints);
                prover
            }
        };
        let mut parked: usize = self.provers.iter().map(Prover::bytes).sum();
        while parked > self.config.zone_bytes {
            parked -= self.provers.remove(0).bytes();
        }
        self.provers.push(prover);
    }
}
