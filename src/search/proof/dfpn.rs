//! One thread's df-pn search. `phi` is the effort left to prove that the mover wins, and `delta`
//! that the mover loses.
//!
//! A result that rests on repeating an earlier position is stored under the path that led to it,
//! and as a plain result only once the search is back at that earlier position.

use smallvec::SmallVec;

use super::node::{self, CACHED_MOVES, Child, Choice, HOPELESS, Node, VISITED};
use super::table::{Entry, NOTE_WORDS};
use super::team::{DEEPEST, Team};
use super::{Cover, Estimate, Game, Proof, Refutation, Step, Variants};
use crate::board::Bits;
use crate::hashing::mix;

/// The `rests_on` of a result that holds on every path.
const NO_REPETITION: u8 = u8::MAX;
const NODES_BETWEEN_POLLS: u64 = 64;
/// After this many nodes below a position, another thread may have come to it.
const NODES_BETWEEN_GLANCES: u64 = 32;
/// Moves that cost no more than this are looked up before they are searched.
const LIKELY: u8 = 24;
const PATH_FILTER: usize = 1024;

#[derive(Clone, Copy)]
pub enum Value<const N: usize> {
    /// A proof, and the depth of the earliest position whose repetition it rests on.
    Solved(Proof<N>, u8),
    Open(f32, f32),
}

#[derive(Clone, Copy)]
struct Ancestor {
    key: u64,
    variant: Variants,
    /// A hash of the path down to here.
    path: u64,
}

pub struct Worker<'a, const N: usize, G: Game<N>> {
    game: &'a G,
    scratch: &'a mut G::Scratch,
    team: &'a Team<'a>,
    thread: usize,
    /// Whether another thread was in the position that is being entered.
    has_company: bool,
    path: Vec<Ancestor>,
    /// How many keys on the path leave each remainder.
    path_filter: [u8; PATH_FILTER],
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
        thread: usize,
        most_nodes: u64,
        most_entries: u64,
    ) -> Self {
        Worker {
            game,
            scratch,
            team,
            thread,
            has_company: false,
            path_filter: [0; PATH_FILTER],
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
            (self.unwind_to, self.has_company) = (usize::MAX, self.team.is_several());
            let value = self.search(root, self.game.key(root), (f32::INFINITY, f32::INFINITY));
            if matches!(value, Value::Solved(..)) || self.team.has_stopped() {
                self.team.stop();
                return value;
            }
        }
    }

    fn poll(&mut self) {
        if self.nodes >= self.most_nodes
            || self.new_entries >= self.most_entries
            || self.team.meter.out_of_time()
        {
            self.team.stop();
        }
        if self.team.has_stopped() {
            self.unwind_to = 0;
        } else if self.team.is_several() {
            let table = self.team.table;
            let solved = |a: &Ancestor| {
                table.find(a.key, a.variant).is_some_and(|entry| {
                    entry.is_solved() && table.proof::<N>(a.key, entry).is_some()
                })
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
        if self.path_filter[key as usize % PATH_FILTER] == 0 {
            return None;
        }
        let variant = self.game.variant(state);
        let depth = self
            .path
            .iter()
            .position(|a| a.key == key && a.variant == variant)?;
        let mover_wins = self.game.wins_repetition(state);
        let proof = Proof::of_ending(mover_wins, Bits::ALL, variant);
        Some(Value::Solved(proof, depth as u8))
    }

    fn search(&mut self, state: &G::State, key: u64, limits: (f32, f32)) -> Value<N> {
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
        self.path_filter[key as usize % PATH_FILTER] += 1;
        let mut node = self.expand(state, entry.and_then(|entry| table.estimates(key, entry)));
        let mut value = self.work_on(&mut node, state, limits);
        self.path.pop();
        self.path_filter[key as usize % PATH_FILTER] -= 1;

        let work = entry.map_or(0, Entry::work) + self.nodes - start;
        let is_new = match &mut value {
            Value::Solved(proof, rests_on) if usize::from(*rests_on) >= depth => {
                *rests_on = NO_REPETITION;
                let children = self.children[node.first_child..].iter();
                let costs = children.map(|child| (child.step, child.cost & !VISITED));
                self.game.learn(state, proof, work, costs, self.scratch);
                table.store_proof(key, variant, proof, NO_REPETITION, work)
            }
            Value::Solved(proof, rests_on) => {
                table.store_proof(path, variant, proof, *rests_on, work);
                let numbers = entry.map_or((1.0, 1.0), Entry::numbers);
                table.store_numbers(
                    key,
                    variant,
                    numbers,
                    true,
                    work,
                    &node.pack(&self.children),
                )
            }
            Value::Open(phi, delta) => {
                let cyclic = entry.is_some_and(Entry::is_cyclic);
                table.store_numbers(
                    key,
                    variant,
                    (*phi, *delta),
                    cyclic,
                    work,
                    &node.pack(&self.children),
                )
            }
        };
        self.new_entries += u64::from(is_new);
        self.children.truncate(node.first_child);
        self.refutations.truncate(node.first_refutation);
        value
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
            node::unpack(&mut self.estimate, words, count);
        }
        let first_child = self.children.len();
        node::push_children(&self.estimate, moves, count, &mut self.children);
        Node {
            first_child,
            first_refutation: self.refutations.len(),
            efforts: [self.estimate.win_effort, self.estimate.loss_effort],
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

    fn work_on(&mut self, node: &mut Node<N>, state: &G::State, limits: (f32, f32)) -> Value<N> {
        let depth = self.path.len();
        for child in &mut self.children[node.first_child..] {
            if child.cost >= VISITED || child.cost <= LIKELY {
                let next = self.game.play(state, child.step);
                (child.key, child.variant) = (self.game.key(&next), self.game.variant(&next));
                self.team.table.prefetch(child.key);
            }
        }
        if let Some(solved) = self.refresh(node, state) {
            return solved;
        }
        let (own_key, mut may_have_company) = (self.path[depth - 1].key, self.has_company);
        loop {
            let mut taken: SmallVec<[Step; 8]> = SmallVec::new();
            if may_have_company {
                taken.extend(self.team.taken(depth - 1, own_key));
                if let Some(solved) = self.refresh(node, state) {
                    return solved;
                }
            }
            let Choice {
                phi,
                delta,
                index,
                child_limits,
            } = node.choose(&self.children, limits, &taken);
            if phi >= limits.0 || delta >= limits.1 || self.unwind_to < depth {
                return Value::Open(phi, delta);
            }
            let child = &mut self.children[index];
            let (step, next) = (child.step, self.game.play(state, child.step));
            let key = self.game.key(&next);
            (child.key, child.variant) = (key, self.game.variant(&next));
            child.cost |= VISITED;

            let start = self.nodes;
            self.has_company = taken.contains(&step);
            self.team
                .mark(self.thread, depth - 1, Some((own_key, step)));
            let value = self.search(&next, key, child_limits);
            self.team.mark(self.thread, depth - 1, None);
            let spent = self.nodes - start;
            may_have_company =
                self.team.is_several() && (spent >= NODES_BETWEEN_GLANCES || !taken.is_empty());
            if self.unwind_to == depth {
                self.unwind_to = usize::MAX;
            }
            if depth == 1 && self.favourite.is_none_or(|(_, most)| spent > most) {
                self.favourite = Some((step, spent));
            }
            if let Some(solved) = self.absorb(node, state, index, value) {
                return solved;
            }
        }
    }
}
