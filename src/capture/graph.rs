//! The positions that a search has met, with its opinion of each move.

use std::ops::Range;

use super::zone::Zone;
use crate::board::Move;
use crate::hashing::FastMap;

/// The odds of a move or a position that is settled.
pub const FAILS: f32 = 0.0;
pub const WORKS: f32 = f32::INFINITY;
/// All other odds stay between this and its inverse.
pub const LEAST_ODDS: f32 = 1e-9;

/// A position's place in the [`Graph`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Id(u32);

impl Id {
    /// What lies behind a move that has not been tried, or need not be.
    pub const UNTRIED: Id = Id(u32::MAX);
    pub const SUICIDE: Id = Id(u32::MAX - 1);
    pub const BARRED_BY_KO: Id = Id(u32::MAX - 2);
    /// The prover has failed, or has gone round in a circle.
    pub const LOST: Id = Id(u32::MAX - 3);
}

/// A move, as its player sees it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub played: Move,
    pub child: Id,
    /// The odds that it works, before any search.
    pub prior: f32,
    pub odds: f32,
    /// What searching it further promises.
    pub urgency: f32,
}

impl Edge {
    pub fn new(played: Move, prior: f32) -> Edge {
        let prior = prior.clamp(LEAST_ODDS, 1.0 / LEAST_ODDS);
        Edge {
            played,
            child: Id::UNTRIED,
            prior,
            odds: prior,
            urgency: prior,
        }
    }

    pub fn settle(&mut self, child: Id, odds: f32) {
        (self.child, self.odds, self.urgency) = (child, odds, odds);
    }
}

/// Why the prover wins.
#[derive(Clone, Copy)]
pub struct Proof {
    pub zone: Zone,
    /// Whether it holds only under the ko rule of its search.
    pub by_ko: bool,
}

/// A position, as the side to move sees it.
pub struct Node {
    edges: Range<u32>,
    proof: u32,
    /// The odds that some move works.
    pub odds: f32,
    /// The positions searched on its account.
    pub work: u32,
    /// The move that looks best.
    pub best: Option<Move>,
    /// What worked for the mover in a neighbouring variation.
    pub hint: Option<Move>,
    /// The opponent's last good answer to one of the moves.
    pub answer: Option<Move>,
    /// Whether the question allows no other moves.
    pub is_forced: bool,
    /// Whether the line that is being searched runs through it.
    pub is_on_line: bool,
}

impl Node {
    pub fn is_settled(&self) -> bool {
        self.odds == FAILS || self.odds == WORKS
    }
}

pub struct Graph {
    most_bytes: usize,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    proofs: Vec<Proof>,
    ids: FastMap<u64, Id>,
}

impl Graph {
    pub fn new(most_bytes: usize) -> Graph {
        Graph {
            most_bytes,
            nodes: Vec::new(),
            edges: Vec::new(),
            proofs: Vec::new(),
            ids: FastMap::default(),
        }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.proofs.clear();
        self.ids.clear();
        // A large map is slow to clear, and most searches are small.
        self.ids.shrink_to(1 << 13);
    }

    pub fn is_full(&self) -> bool {
        let bytes = size_of_val(&self.nodes[..])
            + size_of_val(&self.edges[..])
            + size_of_val(&self.proofs[..])
            + self.ids.len() * size_of::<(u64, Id)>();
        bytes > self.most_bytes
    }

    pub fn find(&self, key: u64) -> Option<Id> {
        self.ids.get(&key).copied()
    }

    /// Lets [`Graph::find`] find a position by this key too.
    pub fn name(&mut self, key: u64, id: Id) {
        self.ids.insert(key, id);
    }

    /// Adds a position that has no moves yet.
    pub fn add(&mut self, hint: Option<Move>, is_forced: bool) -> Id {
        self.nodes.push(Node {
            edges: 0..0,
            proof: u32::MAX,
            odds: 1.0,
            work: 1,
            best: None,
            hint,
            answer: None,
            is_forced,
            is_on_line: false,
        });
        Id(self.nodes.len() as u32 - 1)
    }

    /// Gives a position more moves.
    pub fn extend(&mut self, id: Id, more: impl Iterator<Item = Edge>) {
        let (first, old) = (self.edges.len() as u32, self.range(id));
        self.edges.extend_from_within(old);
        self.edges.extend(more);
        self[id].edges = first..self.edges.len() as u32;
    }

    fn range(&self, id: Id) -> Range<usize> {
        self[id].edges.start as usize..self[id].edges.end as usize
    }

    pub fn edges(&self, id: Id) -> &[Edge] {
        &self.edges[self.range(id)]
    }

    pub fn edges_mut(&mut self, id: Id) -> &mut [Edge] {
        let range = self.range(id);
        &mut self.edges[range]
    }

    /// `None` for the constants of [`Id`].
    pub fn node(&self, id: Id) -> Option<&Node> {
        self.nodes.get(id.0 as usize)
    }

    pub fn proof(&self, id: Id) -> Option<&Proof> {
        self.proofs.get(self.node(id)?.proof as usize)
    }

    pub fn set_proof(&mut self, id: Id, proof: Proof) {
        self[id].proof = self.proofs.len() as u32;
        self.proofs.push(proof);
    }
}

impl std::ops::Index<Id> for Graph {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl std::ops::IndexMut<Id> for Graph {
    fn index_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}
