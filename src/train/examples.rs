//! Turns what a search has found out into examples for the move ranking.

use super::facts::Example;
use crate::board::{Bitboard, Colour, Move, Point};
use crate::capture::graph::{Edge, Id, LEAST_ODDS, Node};
use crate::capture::question::Question;
use crate::capture::search::Search;
use crate::capture::{Scene, turns};
use crate::hashing::{FastSet, mix};
use crate::net::facts::Stated;

/// With less work than this, the odds of an open position say little that the ranking did not.
const LEAST_WORK: u32 = 20;

#[derive(Default)]
pub struct Examples {
    /// The prover's examples and the resister's.
    pub examples: [Vec<Example>; 2],
    seen: FastSet<u64>,
}

/// The more a position cost to search, the more there is to learn from it.
fn is_instructive(node: &Node, key: u64) -> bool {
    let draw = (mix(key) % 10_000) as f32 / 10_000.0;
    !node.is_forced
        && (node.is_settled() || node.work >= LEAST_WORK)
        && (node.best != Some(Move::Pass) || node.odds < 1.0)
        && draw < 0.05 * (node.work as f32).powf(0.7)
}

/// Squared odds, or else a ranking that knows nothing would go on teaching its own doubts.
fn weight(edge: &Edge) -> f32 {
    match edge.played {
        Move::Play(_) => edge.odds.min(1.0 / LEAST_ODDS).powi(2),
        Move::Pass => 0.0,
    }
}

impl Examples {
    /// Notes a sample of the positions that were searched from the current one, which is `root`.
    pub fn take_notes<Q: Question>(&mut self, search: &mut Search<Q>, root: Id, mover: Colour) {
        self.seen.clear();
        self.walk(search, root, mover);
    }

    fn walk<Q: Question>(&mut self, search: &mut Search<Q>, id: Id, mover: Colour) {
        let (key, node) = (search.key(mover), search.graph.node(id));
        let Some(node) = node.filter(|node| node.work > 1 && self.seen.insert(key)) else {
            return;
        };
        let edges = search.graph.edges(id).to_vec();
        if is_instructive(node, key) {
            let mut move_set = turns::move_set(search, mover, node.hint);
            move_set.moves |= Bitboard::from_iter(node.best.and_then(Move::point));
            let total = 1.0 + edges.iter().map(weight).sum::<f32>();
            let chance = |point| {
                let edge = edges.iter().find(|edge| edge.played == Move::Play(point));
                edge.map_or(0.0, weight) / total
            };
            let example = example(&turns::scene(search, &move_set, mover, node.hint), chance);
            self.examples[usize::from(mover != search.question.prover())].push(example);
        }
        for edge in edges {
            if search.graph.node(edge.child).is_some() && search.play(mover, edge.played).is_ok() {
                self.walk(search, edge.child, !mover);
                search.undo();
            }
        }
    }
}

/// The example in which each move has this chance of being the one that works.
fn example(scene: &Scene, chance: impl Fn(Point) -> f32) -> Example {
    let (mut shared, mut options, mut chances) = (Stated::default(), Vec::new(), Vec::new());
    scene.state_position(&mut shared);
    for point in scene.move_set.moves {
        if let liberties @ 1.. = scene.table.liberties_after(scene.mover, point) {
            let (inputs, free) = (Default::default(), shared.free);
            let mut option = Stated { inputs, free };
            scene.state_move(point, liberties, &mut option);
            options.push(option);
            chances.push(chance(point));
        }
    }
    Example {
        shared,
        options,
        chances,
    }
}
