//! One thread's df-pn search. `phi` is the effort left to prove that the mover wins, and `delta`
//! that the mover loses.
//!
//! A result that rests on repeating an earlier position is stored under the path that led to it,
//! and as a plain result only once the search is back at that earlier position.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use super::table::{Entry, NOTE_WORDS, Table};
use super::{Cover, Estimate, Game, PASS, Proof, Refutation, Step, Variants};
use crate::hashing::mix;
use crate::search::tune::t;
use crate::search::{Bits, Meter};

const DEEPEST: usize = 240;
const HOPELESS: f32 = 1e13;
/// The `rests_on` of a result that holds on every path.
const NO_REPETITION: u8 = u8::MAX;
/// Set on a move's doubt once the move has been searched.
const VISITED: u8 = 128;
const CACHED_MOVES: usize = NOTE_WORDS * 8 - 2;
const NODES_BETWEEN_POLLS: u64 = 128;
pub const BUSY_COUNTERS: usize = 1 << 12;

static EFFORTS: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|i| (i as f32 * Estimate::UNIT).exp()));
/// A move's share of the effort of refuting all moves, by its doubt.
static SHARES: LazyLock<[f32; 128]> =
    LazyLock::new(|| std::array::from_fn(|i| (-(i as f32) * Estimate::UNIT * t(0, 0.3)).exp()));

/// What the threads of one search share.
pub struct Team<'a> {
    pub table: &'a Table,
    pub meter: &'a Meter,
    pub stop: AtomicBool,
    /// How many threads are below each position, by key; empty for a lone thread.
    pub busy: &'a [AtomicU8],
}

#[derive(Clone, Copy)]
pub enum Value<const N: usize> {
    /// A proof, and the depth of the earliest position whose repetition it rests on.
    Solved(Proof<N>, u8),
    Open(f32, f32),
}

#[derive(Clone, Copy)]
struct Child {
    step: Step,
    doubt: u8,
    /// The numbers as the child's mover sees them.
    phi: f32,
    delta: f32,
    /// Zero until the child has been looked up.
    key: u64,
    variant: Variants,
}

#[derive(Clone, Copy)]
struct Ancestor {
    key: u64,
    variant: Variants,
    /// A hash of the path down to here.
    path: u64,
}

/// A position under search. Its children and refutations lie on the worker's stacks.
struct Node<const N: usize> {
    first_child: usize,
    first_refutation: usize,
    efforts: [u8; 2],
    cover: Cover<N>,
    /// The points that are worth trying now.
    wanted: Bits<N>,
    rests_on: u8,
}

pub struct Worker<'a, const N: usize, G: Game<N>> {
    game: &'a G,
    scratch: &'a mut G::Scratch,
    team: &'a Team<'a>,
    path: Vec<Ancestor>,
    children: Vec<Child>,
    refutations: Vec<Refutation<N>>,
    estimate: Estimate,
    pub nodes: u64,
    pub new_entries: u64,
    most_nodes: u64,
    most_entries: u64,
    /// The search is returning to this depth; `usize::MAX` when it is not.
    unwind_to: usize,
    /// The root's most searched move, and the nodes spent on it.
    pub favourite: Option<(Step, u64)>,
}

impl<'a, const N: usize, G: Game<N>> Worker<'a, N, G> {
    pub fn new(
        game: &'a G,
        scratch: &'a mut G::Scratch,
        team: &'a Team<'a>,
        most_nodes: u64,
        most_entries: u64,
    ) -> Self {
        Worker {
            game,
            scratch,
            team,
            path: Vec::with_capacity(DEEPEST + 1),
            children: Vec::with_capacity(1024),
            refutations: Vec::with_capacity(128),
            estimate: Estimate::NONE,
            nodes: 0,
            new_entries: 0,
            most_nodes,
            most_entries,
            unwind_to: usize::MAX,
            favourite: None,
        }
    }

    /// Searches until the root is solved or the worker must stop.
    pub fn run(&mut self, root: &G::State) -> Value<N> {
        loop {
            self.unwind_to = usize::MAX;
            let value = self.search(root, self.game.key(root), f32::INFINITY, f32::INFINITY);
            if matches!(value, Value::Solved(..)) || self.team.stop.load(Relaxed) {
                self.team.stop.store(true, Relaxed);
                return value;
            }
        }
    }

    fn poll(&mut self) {
        if self.nodes >= self.most_nodes
            || self.new_entries >= self.most_entries
            || self.team.meter.out_of_time()
        {
            self.team.stop.store(true, Relaxed);
        }
        if self.team.stop.load(Relaxed) {
            self.unwind_to = 0;
        } else if !self.team.busy.is_empty() {
            let solved = |a: &Ancestor| {
                self.team
                    .table
                    .find(a.key, a.variant)
                    .is_some_and(Entry::is_solved)
            };
            self.unwind_to = self.path.iter().position(solved).unwrap_or(usize::MAX);
        }
    }

    fn path_hash(&self, key: u64) -> u64 {
        mix(self.path.last().map_or(0, |parent| parent.path) ^ key)
    }

    /// What the table knows of a child of the last position on the path.
    #[inline]
    fn look_up(&self, key: u64, variant: Variants) -> Option<(Value<N>, Entry)> {
        let table = self.team.table;
        let entry = table.find(key, variant)?;
        if entry.is_solved() {
            return Some((
                Value::Solved(table.proof(key, entry)?, NO_REPETITION),
                entry,
            ));
        }
        if entry.is_cyclic() {
            let path = self.path_hash(key);
            if let Some(on_path) = table.find(path, variant)
                && let Some(proof) = table.proof(path, on_path)
            {
                return Some((Value::Solved(proof, on_path.rests_on()), entry));
            }
        }
        let (phi, delta) = entry.numbers();
        Some((Value::Open(phi, delta), entry))
    }

    #[inline]
    fn repetition(&self, state: &G::State, key: u64) -> Option<Value<N>> {
        let variant = self.game.variant(state);
        let depth = self
            .path
            .iter()
            .position(|a| a.key == key && a.variant == variant)?;
        let mover_wins = self.game.wins_repetition(state);
        Some(Value::Solved(
            Proof {
                mover_wins,
                step: None,
                zone: Bits::ALL,
                variants: variant,
                size: 1.0,
            },
            depth as u8,
        ))
    }

    fn search(&mut self, state: &G::State, key: u64, phi_limit: f32, delta_limit: f32) -> Value<N> {
        let start = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) || self.nodes >= self.most_nodes {
            self.poll();
        }
        if let Some(value) = self.repetition(state, key) {
            return value;
        }
        let (table, variant, depth) = (self.team.table, self.game.variant(state), self.path.len());
        let entry = match self.look_up(key, variant) {
            Some((solved @ Value::Solved(..), _)) => return solved,
            Some((_, entry)) => Some(entry),
            None => None,
        };
        if entry.is_none()
            && let Some(proof) = self.game.settled(state, self.scratch)
        {
            self.new_entries +=
                u64::from(table.store_proof(key, variant, &proof, NO_REPETITION, 1));
            return Value::Solved(proof, NO_REPETITION);
        }
        if depth == DEEPEST {
            return Value::Open(HOPELESS, HOPELESS);
        }

        let path = self.path_hash(key);
        self.path.push(Ancestor { key, variant, path });
        let mut node = self.expand(state, entry.and_then(|entry| table.estimates(key, entry)));
        let mut value = self.work_on(&mut node, state, phi_limit, delta_limit);
        self.path.pop();

        let work = entry.map_or(0, Entry::work) + self.nodes - start;
        let is_new = match &mut value {
            Value::Solved(proof, rests_on) if usize::from(*rests_on) >= depth => {
                *rests_on = NO_REPETITION;
                self.game.learn(state, proof, work, self.scratch);
                table.store_proof(key, variant, proof, NO_REPETITION, work)
            }
            Value::Solved(proof, rests_on) => {
                table.store_proof(path, variant, proof, *rests_on, work);
                let numbers = entry.map_or((1.0, 1.0), Entry::numbers);
                table.store_numbers(key, variant, numbers, true, work, &self.pack(&node))
            }
            Value::Open(phi, delta) => {
                let cyclic = entry.is_some_and(Entry::is_cyclic);
                table.store_numbers(
                    key,
                    variant,
                    (*phi, *delta),
                    cyclic,
                    work,
                    &self.pack(&node),
                )
            }
        };
        self.new_entries += u64::from(is_new);
        self.children.truncate(node.first_child);
        self.refutations.truncate(node.first_refutation);
        value
    }

    fn pack(&self, node: &Node<N>) -> [u64; NOTE_WORDS] {
        let mut bytes = [0; NOTE_WORDS * 8];
        bytes[..2].copy_from_slice(&node.efforts);
        for (byte, child) in bytes[2..]
            .iter_mut()
            .zip(&self.children[node.first_child..])
        {
            *byte = child.doubt;
        }
        let (words, _) = bytes.as_chunks();
        std::array::from_fn(|i| u64::from_le_bytes(words[i]))
    }

    /// Pushes the children with their first numbers.
    fn expand(&mut self, state: &G::State, cached: Option<[u64; NOTE_WORDS]>) -> Node<N> {
        let moves = self.game.moves(state);
        let count = moves.len() + 1;
        if cached.is_none() || count > CACHED_MOVES {
            self.game
                .estimate(state, moves, self.scratch, &mut self.estimate);
        }
        if let Some(words) = cached {
            let bytes = words.map(u64::to_le_bytes);
            let bytes = bytes.as_flattened();
            (self.estimate.win_effort, self.estimate.loss_effort) = (bytes[0], bytes[1]);
            self.estimate.doubts[..CACHED_MOVES].copy_from_slice(&bytes[2..]);
            // There was no room to note which of the other moves had been searched.
            self.estimate.doubts[CACHED_MOVES..count.max(CACHED_MOVES)]
                .iter_mut()
                .for_each(|doubt| *doubt |= VISITED);
        }
        let Estimate {
            win_effort,
            loss_effort,
            ref doubts,
        } = self.estimate;
        let (efforts, shares) = (&*EFFORTS, &*SHARES);
        let share = |doubt: u8| shares[usize::from(doubt & !VISITED)];
        let win = efforts[usize::from(win_effort)];
        let loss = efforts[usize::from(loss_effort)]
            / doubts[..count]
                .iter()
                .map(|&doubt| share(doubt))
                .sum::<f32>();
        let first_child = self.children.len();
        let mut push = |step: Step| {
            let doubt = doubts[self.children.len() - first_child];
            let (phi, delta) = (
                loss * share(doubt),
                win * efforts[usize::from(doubt & !VISITED)],
            );
            self.children.push(Child {
                step,
                doubt,
                phi,
                delta,
                key: 0,
                variant: 0,
            });
        };
        push(PASS);
        moves.for_each(|point| push(point as Step));
        Node {
            first_child,
            first_refutation: self.refutations.len(),
            efforts: [win_effort, loss_effort],
            cover: Cover::new(moves),
            wanted: moves,
            rests_on: NO_REPETITION,
        }
    }

    /// Takes in a child's value, and returns the node's own if that solves it.
    #[inline]
    fn absorb(
        &mut self,
        node: &mut Node<N>,
        state: &G::State,
        index: usize,
        value: Value<N>,
    ) -> Option<Value<N>> {
        let child = &mut self.children[index];
        match value {
            Value::Open(phi, delta) => (child.phi, child.delta) = (phi, delta),
            Value::Solved(after, rests_on) if !after.mover_wins => {
                return Some(Value::Solved(
                    self.game.win(state, child.step, &after),
                    rests_on,
                ));
            }
            Value::Solved(after, rests_on) => {
                let mut refutation = self.game.refutation(state, child.step, &after);
                node.cover.add(&mut refutation);
                node.rests_on = node.rests_on.min(rests_on);
                self.refutations.push(refutation);
                match node.cover.conclude(
                    self.game,
                    state,
                    &self.refutations[node.first_refutation..],
                ) {
                    Ok((proof, _)) => return Some(Value::Solved(proof, node.rests_on)),
                    Err(wanted) => node.wanted = wanted,
                }
            }
        }
        None
    }

    /// Brings the children that have keys up to date from the table.
    fn refresh(&mut self, node: &mut Node<N>, state: &G::State) -> Option<Value<N>> {
        for index in node.first_child..self.children.len() {
            let Child {
                step, key, variant, ..
            } = self.children[index];
            if key != 0
                && node.cover.is_open(step)
                && let Some((value, _)) = self.look_up(key, variant)
                && let Some(solved) = self.absorb(node, state, index, value)
            {
                return Some(solved);
            }
        }
        None
    }

    fn work_on(
        &mut self,
        node: &mut Node<N>,
        state: &G::State,
        phi_limit: f32,
        delta_limit: f32,
    ) -> Value<N> {
        let depth = self.path.len();
        let likely = t(1, 24.0) as u8;
        for child in &mut self.children[node.first_child..] {
            if child.doubt >= VISITED || child.doubt <= likely {
                let next = self.game.play(state, child.step);
                (child.key, child.variant) = (self.game.key(&next), self.game.variant(&next));
                self.team.table.prefetch(child.key);
            }
        }
        if let Some(solved) = self.refresh(node, state) {
            return solved;
        }
        loop {
            let (mut best, mut phi, mut second, mut delta) = (0, f32::INFINITY, f32::INFINITY, 0.0);
            for (index, child) in self.children.iter().enumerate().skip(node.first_child) {
                if node.wanted.contains(child.step.into())
                    || (child.step == PASS && node.cover.is_open(PASS))
                {
                    delta += child.phi;
                    if child.delta < phi {
                        (best, second, phi) = (index, phi, child.delta);
                    } else if child.delta < second {
                        second = child.delta;
                    }
                }
            }
            let delta = delta.min(HOPELESS);
            if phi >= phi_limit || delta >= delta_limit || self.unwind_to < depth {
                return Value::Open(phi, delta);
            }
            let child = &mut self.children[best];
            let (step, next) = (child.step, self.game.play(state, child.step));
            let key = self.game.key(&next);
            (child.key, child.variant) = (key, self.game.variant(&next));
            child.doubt |= VISITED;
            let child_phi_limit = delta_limit - delta + child.phi;
            let child_delta_limit = phi_limit.min(second * t(2, 3.0));
            let start = self.nodes;
            let value = self.search(&next, key, child_phi_limit, child_delta_limit);
            if depth == 1
                && self
                    .favourite
                    .is_none_or(|(_, most)| self.nodes - start > most)
            {
                self.favourite = Some((step, self.nodes - start));
            }
            if let Some(solved) = self.absorb(node, state, best, value) {
                return solved;
            }
        }
    }
}
