//! The search on random graphs, against an analysis that works back from the ends.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::*;
use crate::board::Bits;
use crate::hashing::mix;
use crate::search::{Budget, Meter};

const ROOMY: usize = 16 << 20;

/// Two sides take turns to move a token along an edge. Whoever passes loses, and so whoever is
/// stuck. Endless play is a win for the second side.
struct Graph(Vec<Vec<usize>>);

/// Where the token is, or `None` after a pass; and whether the second side moves.
type Token = (Option<usize>, bool);

impl Graph {
    /// `target` draws the end of an edge from a vertex.
    fn random(seed: u64, size: usize, target: impl Fn(usize, &mut StdRng) -> usize) -> Graph {
        let mut rng = StdRng::seed_from_u64(seed);
        let edges = |from| {
            let ends = (0..rng.random_range(1..=4)).map(|_| target(from, &mut rng));
            ends.filter(|&to| to < size).collect()
        };
        Graph((0..size).map(edges).collect())
    }

    /// For each vertex, whether the first side forces an end in its favour with the move and without.
    fn first_side_wins(&self) -> Vec<[bool; 2]> {
        let mut wins = vec![[false; 2]; self.0.len()];
        loop {
            let known = wins.clone();
            for (from, ends) in self.0.iter().enumerate().rev() {
                wins[from] = [
                    ends.iter().any(|&to| wins[to][1]),
                    ends.iter().all(|&to| wins[to][0]),
                ];
            }
            if wins == known {
                return wins;
            }
        }
    }

    /// Proves the first vertices with one table, checks each winner and move, and gives the nodes.
    fn check(&self, table_bytes: usize, threads: usize) -> u64 {
        let (wins, mut engine) = (self.first_side_wins(), Engine::new(table_bytes));
        let mut meter = Meter::start(Budget::nodes(20_000_000));
        for (vertex, is_second) in (0..8).flat_map(|vertex| [(vertex, false), (vertex, true)]) {
            let (root, scratches) = ((Some(vertex), is_second), &mut vec![(); threads]);
            let proof = engine
                .prove(self, scratches, &root, &mut meter, u64::MAX)
                .unwrap();
            let truth = wins[vertex][usize::from(is_second)];
            assert_eq!(proof.mover_wins != is_second, truth, "{root:?}");
            if proof.mover_wins {
                let next = self.0[vertex][usize::from(proof.step.unwrap())];
                assert_eq!(wins[next][usize::from(!is_second)], truth, "{root:?}");
            }
        }
        meter.nodes
    }
}

impl Game<1> for Graph {
    type State = Token;
    type Scratch = ();

    fn key(&self, &(vertex, is_second): &Token) -> u64 {
        mix(vertex.map_or(0, |it| 2 + 2 * it as u64) + u64::from(is_second))
    }

    fn variant(&self, _: &Token) -> Variants {
        1
    }

    fn moves(&self, token: &Token) -> Bits<1> {
        (0..token.0.map_or(0, |it| self.0[it].len())).collect()
    }

    fn play(&self, token: &Token, step: Step) -> Token {
        let ends = &self.0[token.0.unwrap()];
        (ends.get(usize::from(step)).copied(), !token.1)
    }

    fn settled(&self, token: &Token, _: &mut ()) -> Option<Proof<1>> {
        (token.0.is_none()).then(|| Proof::of_ending(true, Bits::ALL, 1))
    }

    fn wins_repetition(&self, token: &Token) -> bool {
        token.1
    }

    fn estimate(&self, _: &Token, _: Bits<1>, _: &mut (), out: &mut Estimate) {
        *out = Estimate::NONE;
    }

    fn win(&self, _: &Token, step: Step, after: &Proof<1>) -> Proof<1> {
        Proof {
            mover_wins: true,
            step: Some(step),
            ..*after
        }
    }

    fn refutation(&self, _: &Token, step: Step, after: &Proof<1>) -> Refutation<1> {
        Refutation {
            step,
            zone: after.zone,
            variants: 1,
            size: after.size,
            fails_outside: None,
        }
    }

    fn loss(&self, _: &Token, zone: Bits<1>, _: Bits<1>, variants: Variants) -> Proof<1> {
        Proof::of_ending(false, zone, variants)
    }

    fn learn(
        &self,
        _: &Token,
        _: &Proof<1>,
        _: u64,
        _: impl Iterator<Item = (Step, u8)>,
        _: &mut (),
    ) {
    }
}

/// Many transpositions, and no way back.
fn deep_graph() -> Graph {
    Graph::random(1, 60_000, |from, rng| from + rng.random_range(1..4000))
}

#[test]
fn repetition_never_spoils_a_result_that_is_reached_by_another_path() {
    let mut endless = 0;
    for seed in 0..300 {
        let graph = Graph::random(seed, 24, |_, rng| rng.random_range(0..32));
        graph.check(ROOMY, 1);
        // With no way round, whoever moves from a vertex would fare alike.
        endless += usize::from(graph.first_side_wins()[0] == [false; 2]);
    }
    assert!(endless >= 30, "only {endless} games turned on repetition");
}

#[test]
fn a_full_table_costs_nodes_and_changes_no_result() {
    let [roomy, full] = [ROOMY, 0].map(|bytes| deep_graph().check(bytes, 1));
    assert!(roomy > 20_000 && full > roomy, "{roomy} and {full} nodes");
}

#[test]
fn threads_change_no_result() {
    assert!(deep_graph().check(ROOMY, 3) > 20_000);
}

#[test]
fn a_search_stops_at_its_budget_and_goes_on_from_there() {
    let (graph, mut engine, root) = (deep_graph(), Engine::new(ROOMY), (Some(0), false));
    let mut meter = Meter::start(Budget::default());
    let stopped = engine.prove(&graph, &mut [()], &root, &mut meter, 100);
    assert!(matches!(stopped, Err(Some(_))) && meter.nodes == 100);
    assert_eq!(engine.recall(&graph, &root), None);
    let proof = engine.prove(&graph, &mut [()], &root, &mut meter, u64::MAX);
    assert_eq!(proof.unwrap().mover_wins, graph.first_side_wins()[0][0]);
    assert!(engine.recall(&graph, &root).is_some());
    engine.forget();
    assert_eq!(engine.recall(&graph, &root), None);
}
