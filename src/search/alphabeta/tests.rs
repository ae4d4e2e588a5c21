use super::*;
use crate::hashing::mix;

/// A game in which each move adds to a total. Different orders meet in the same position,
/// at the same depth and at others, and some totals end the game.
#[derive(Clone, Copy)]
struct Totals {
    seed: u64,
    total: u64,
}

impl Position for Totals {
    type Move = u64;

    fn key(&self) -> u64 {
        mix(self.seed << 32 | self.total)
    }

    fn appraise(&self, _: bool) -> Appraisal<u64> {
        let count = if self.total > 0 && self.key().is_multiple_of(13) {
            0
        } else {
            5
        };
        let edge = |i: u64| Edge {
            played: 1 + 40 * i + mix(self.key() + i) % 40,
            cost: (mix(self.key() ^ i) % 10) as Value,
        };
        Appraisal {
            value: (mix(self.key()) % 201) as Value - 100,
            edges: (0..count).map(edge).collect(),
        }
    }

    fn after(&self, played: u64) -> Totals {
        Totals {
            total: self.total + played,
            ..*self
        }
    }
}

fn limits(depth: u8, parallel: bool) -> Limits<'static> {
    Limits {
        depth,
        parallel,
        should_stop: &|_| false,
    }
}

#[test]
fn gives_the_value_of_minimax_with_fewer_nodes() {
    for seed in 0..40 {
        let root = Totals { seed, total: 0 };
        let (value, nodes) = minimax(&root, 5);
        for parallel in [false, true] {
            let found = search(&root, limits(5, parallel), |_| {});
            assert_eq!((found.depth, found.value), (5, value));
            assert!(found.nodes < nodes / 2, "{} of {nodes}", found.nodes);
            let edges = root.appraise(true).edges;
            let edge = edges
                .iter()
                .find(|edge| edge.played == found.line[0])
                .unwrap();
            assert_eq!(-minimax(&root.after(edge.played), 4).0 - edge.cost, value);
        }
    }
}

#[test]
fn a_stopped_search_gives_its_deepest_finished_iteration() {
    let root = Totals { seed: 3, total: 0 };
    let mut finished = Vec::new();
    search(&root, limits(6, false), |iteration| {
        finished.push(iteration.clone())
    });
    for expected in [&finished[0], &finished[3]] {
        let stopped = Limits {
            should_stop: &|nodes| nodes > expected.nodes,
            ..limits(6, false)
        };
        assert_eq!(&search(&root, stopped, |_| {}), expected);
    }
}
