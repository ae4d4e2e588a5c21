//! Runs workers on a table, growing it between spells of search.

use std::panic::resume_unwind;
use std::thread::Builder;

use super::dfpn::{Value, Worker};
use super::table::Table;
use super::team::Team;
use super::{Game, Proof, Step};
use crate::search::Meter;

/// Threads are not worth starting until a problem has taken so many nodes, and one search so many.
const NODES_ALONE: [u64; 2] = [4000, 200];

pub struct Engine {
    table: Table,
    entries: u64,
}

impl Engine {
    pub fn new(table_bytes: usize) -> Engine {
        Engine {
            table: Table::new(table_bytes),
            entries: 0,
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

    /// Solves `root` with one thread for each of `scratches`, in at most `most_nodes` nodes.
    /// A search that stops short gives the most promising move.
    pub fn prove<const N: usize, G: Game<N>>(
        &mut self,
        game: &G,
        scratches: &mut [G::Scratch],
        root: &G::State,
        meter: &mut Meter,
        most_nodes: u64,
    ) -> Result<Proof<N>, Option<Step>> {
        if let Some(proof) = self.recall(game, root) {
            return Ok(proof);
        }
        let (first_node, mut promising) = (meter.nodes, None);
        while meter.nodes - first_node < most_nodes && !meter.is_spent() {
            while self.entries >= self.table.comfortable_entries() {
                self.table.grow();
            }
            let spent = meter.nodes - first_node;
            let (mut nodes, mut threads) =
                (meter.nodes_left().min(most_nodes - spent), scratches.len());
            let alone = (NODES_ALONE[0].saturating_sub(meter.nodes))
                .max(NODES_ALONE[1].saturating_sub(spent));
            if threads > 1 && alone > 0 {
                (nodes, threads) = (nodes.min(alone), 1);
            }
            let shares = [nodes, self.table.comfortable_entries() - self.entries]
                .map(|all| all.div_ceil(threads as u64));
            let team = Team::new(&self.table, meter, threads);
            let work = |(thread, scratch): (usize, &mut G::Scratch)| {
                let mut worker = Worker::new(game, scratch, &team, thread, shares[0], shares[1]);
                let value = worker.run(root);
                (value, worker.nodes, worker.new_entries, worker.favourite)
            };
            let reports = side_by_side(scratches[..threads].iter_mut().enumerate(), work);
            let mut proof = None;
            for (value, nodes, entries, favourite) in reports {
                meter.nodes += nodes;
                self.entries += entries;
                promising = favourite.map(|(step, _)| step).or(promising);
                if let Value::Solved(found, _) = value {
                    proof = Some(found);
                }
            }
            if let Some(proof) = proof {
                return Ok(proof);
            }
        }
        Err(promising)
    }
}

/// Does the first job on this thread, and starts a thread for each of the others.
fn side_by_side<J: Send, T: Send>(
    mut jobs: impl ExactSizeIterator<Item = J>,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    if jobs.len() == 1 {
        return jobs.map(work).collect();
    }
    std::thread::scope(|scope| {
        let own = jobs.next();
        // A thread that the system refuses is one helper fewer.
        let helpers = jobs.flat_map(|job| Builder::new().spawn_scoped(scope, || work(job)));
        let joined = Vec::from_iter(helpers)
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)));
        own.map(&work).into_iter().chain(joined).collect()
    })
}
