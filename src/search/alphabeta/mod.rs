//! Alpha-beta with iterative deepening, a transposition table and several threads.
//!
//! The table's bounds are used only at the depth that made them, so the value is exactly that
//! of plain minimax, and neither it nor the move depends on the number of threads.

mod position;
mod table;
#[cfg(test)]
mod tests;

pub use position::{Appraisal, Edge, Position, Value};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[cfg(feature = "play")]
use rayon::prelude::*;

use position::INFINITY;
use table::Table;

#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub depth: u8,
    /// Whether to use the threads of the current `rayon` pool.
    pub parallel: bool,
    /// Asked at each position, with the count so far. The first iteration always finishes.
    pub should_stop: &'a (dyn Fn(u64) -> bool + Sync),
}

/// The result of a finished iteration.
#[derive(Clone, Debug, PartialEq)]
pub struct Iteration<M> {
    pub depth: u8,
    pub value: Value,
    /// The best move and the expected replies; empty if the root is final.
    pub line: Vec<M>,
    /// The positions appraised so far.
    pub nodes: u64,
}

/// Searches ever deeper, tells `report` of each finished iteration and returns the last.
pub fn search<P: Position>(
    root: &P,
    limits: Limits,
    mut report: impl FnMut(&Iteration<P::Move>),
) -> Iteration<P::Move> {
    let mut search = Search {
        table: Table::new(),
        nodes: AtomicU64::new(0),
        limits,
        iteration: 0,
    };
    let mut deepest = None;
    for depth in 1..=limits.depth.max(1) {
        search.iteration = depth;
        let Some(value) = search.value(root, depth, -INFINITY, INFINITY) else {
            break;
        };
        report(deepest.insert(Iteration {
            depth,
            value,
            line: search.table.line(root, depth),
            nodes: search.nodes.load(Relaxed),
        }));
    }
    deepest.expect("the first iteration is never stopped")
}

/// The baseline: the value of `position` with no pruning, and the positions appraised.
#[cfg(test)]
pub fn minimax<P: Position>(position: &P, depth: u8) -> (Value, u64) {
    let Appraisal { value, edges } = position.appraise(depth > 0);
    if depth == 0 || edges.is_empty() {
        return (value, 1);
    }
    edges.iter().fold((-INFINITY, 1), |(best, nodes), edge| {
        let (value, below) = minimax(&position.after(edge.played), depth - 1);
        (best.max(-value - edge.cost), nodes + below)
    })
}

struct Search<'a, P: Position> {
    table: Table<P::Move>,
    nodes: AtomicU64,
    limits: Limits<'a>,
    iteration: u8,
}

impl<P: Position> Search<'_, P> {
    /// The value if it lies inside the window, else a bound on it; `None` once stopped.
    fn value(&self, position: &P, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        if self.iteration > 1 && (self.limits.should_stop)(self.nodes.load(Relaxed)) {
            return None;
        }
        let key = position.key();
        let entry = self.table.get(key, depth > 0).unwrap_or_else(|| {
            // The leaves of this iteration are the next one's inner nodes.
            let with_moves = depth > 0 || self.iteration < self.limits.depth;
            self.nodes.fetch_add(1, Relaxed);
            self.table
                .insert(key, position.appraise(with_moves), with_moves)
        });
        if depth == 0 || entry.appraisal.edges.is_empty() {
            return Some(entry.appraisal.value);
        }
        if let Some(bound) = entry.cut_off(depth, alpha, beta) {
            return Some(bound);
        }
        let (value, best) = self.best(position, &entry.ordered_edges(), depth, alpha, beta)?;
        self.table.store(key, depth, (alpha, beta), value, best);
        Some(value)
    }

    /// Searches the first move in full, and only tests whether each of the others is better.
    fn best(
        &self,
        position: &P,
        edges: &[Edge<P::Move>],
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> Option<(Value, P::Move)> {
        let through = |edge: &Edge<P::Move>, alpha: Value, beta: Value| {
            let next = position.after(edge.played);
            let reply = self.value(&next, depth - 1, -beta - edge.cost, -alpha - edge.cost)?;
            Some(-reply - edge.cost)
        };
        let mut best = (through(&edges[0], alpha, beta)?, edges[0].played);
        #[cfg(feature = "play")]
        if self.limits.parallel && beta - alpha > 1 && depth > 1 && best.0 < beta {
            // On the main line the threads run the tests ahead, and the loop below finds them in the table.
            let floor = alpha.max(best.0);
            let test = |edge| through(edge, floor, floor + 1).map(drop);
            edges[1..].par_iter().with_max_len(1).try_for_each(test)?;
        }
        for edge in &edges[1..] {
            if best.0 >= beta {
                break;
            }
            let floor = alpha.max(best.0);
            let mut value = through(edge, floor, floor + 1)?;
            if floor < value && value < beta {
                value = through(edge, floor, beta)?;
            }
            if value > best.0 {
                best = (value, edge.played);
            }
        }
        Some(best)
    }
}
