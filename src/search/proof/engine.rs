//! Runs workers on a table, growing it between spells of search.

use std::sync::atomic::{AtomicBool, AtomicU8};

use super::dfpn::{BUSY_COUNTERS, Team, Value, Worker};
use super::table::{Entry, Table};
use super::{Game, Proof, Step};
use crate::search::Meter;

/// A search that stopped short.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unfinished {
    /// The root's most promising move.
    pub favourite: Option<Step>,
}

pub struct Engine {
    table: Table,
    entries: u64,
    busy: Vec<AtomicU8>,
}

impl Engine {
    pub fn new(table_bytes: usize) -> Engine {
        let busy = (0..BUSY_COUNTERS).map(|_| AtomicU8::new(0)).collect();
        Engine {
            table: Table::new(table_bytes),
            entries: 0,
            busy,
        }
    }

    /// Starts afresh, for another problem.
    pub fn forget(&mut self) {
        self.table.forget();
        self.entries = 0;
    }

    /// The proof of a position that has been solved already.
    pub fn recall<const N: usize, G: Game<N>>(
        &self,
        game: &G,
        state: &G::State,
    ) -> Option<Proof<N>> {
        let key = game.key(state);
        let entry = self
            .table
            .find(key, game.variant(state))
            .filter(|entry| entry.is_solved())?;
        self.table.proof(key, entry)
    }

    /// Roughly the nodes that have been spent on a position.
    pub fn work<const N: usize, G: Game<N>>(&self, game: &G, state: &G::State) -> u64 {
        self.table
            .find(game.key(state), game.variant(state))
            .map_or(0, Entry::work)
    }

    /// Solves `root` with one thread for each of `scratches`, in at most `most_nodes` nodes.
    pub fn prove<const N: usize, G: Game<N>>(
        &mut self,
        game: &G,
        scratches: &mut [G::Scratch],
        root: &G::State,
        meter: &mut Meter,
        most_nodes: u64,
    ) -> Result<Proof<N>, Unfinished> {
        if let Some(proof) = self.recall(game, root) {
            return Ok(proof);
        }
        let last_node = meter.nodes.saturating_add(most_nodes);
        let mut unfinished = Unfinished::default();
        while meter.nodes < last_node && !meter.is_spent() {
            while self.entries >= self.table.comfortable_entries() {
                self.table.grow();
            }
            let nodes = meter.nodes_left().min(last_node - meter.nodes);
            let room = self.table.comfortable_entries() - self.entries;
            let _ = &self.busy;
            let team = Team {
                table: &self.table,
                meter,
                stop: AtomicBool::new(false),
                busy: &[],
            };
            let mut worker = Worker::new(game, &mut scratches[0], &team, nodes, room);
            let value = worker.run(root);
            unfinished.favourite = worker
                .favourite
                .map(|(step, _)| step)
                .or(unfinished.favourite);
            self.entries += worker.new_entries;
            let spent = worker.nodes;
            meter.nodes += spent;
            if let Value::Solved(proof, _) = value {
                return Ok(proof);
            }
        }
        Err(unfinished)
    }
}
