//! Solved zones, kept as patterns that settle any position with the same contents on them.
//!
//! They lie in a decision tree. A fork looks at one point, and has a branch for each of its three
//! contents and one for the patterns that do not care.

use super::{ATTACKER, DEFENDER, State};
use crate::board::Bits;
use crate::search::memory::prefetch;
use crate::search::proof::{PASS, Proof, Step};

const LEAF_SIZE: usize = 8;
const ANY: usize = 3;
/// Branches beyond this many are overlooked, which costs only a search.
const MOST_PENDING: usize = 512;
/// One tree for each mover, after a pass and not.
const ROOTS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct SolvedZone<const N: usize> {
    pub proof: Proof<N>,
    pub stones: [Bits<N>; 2],
    /// The original target stones that were still there.
    pub target: Bits<N>,
    pub ko: Step,
    /// Which of the [`ROOTS`] it lies under.
    pub root: u8,
    pub terms: Terms<N>,
}

/// When a pattern may be used, and what it is known by.
#[derive(Clone, Copy)]
pub struct Terms<const N: usize> {
    /// It holds only where the exits favour its winner: open for the defender, shut for the attacker.
    pub leans_on_exits: bool,
    /// The trouble that raises no alarm which an attacker's proof lacks.
    pub tolerated: Bits<N>,
    pub tag: u32,
}

impl<const N: usize> SolvedZone<N> {
    #[inline]
    pub fn of(state: &State<N>, origin: Bits<N>, proof: &Proof<N>, terms: Terms<N>) -> Self {
        SolvedZone {
            proof: *proof,
            stones: state.stones.map(|stones| stones & proof.zone),
            target: state.target & origin,
            ko: ko_within(state, proof.zone),
            root: root(state) as u8,
            terms,
        }
    }

    pub fn defender_wins(&self) -> bool {
        self.proof.mover_wins == (usize::from(self.root) % 2 == DEFENDER)
    }

    fn branch(&self, point: usize) -> usize {
        if self.proof.zone.contains(point) {
            content(&self.stones, point)
        } else {
            ANY
        }
    }

    #[inline(always)]
    fn matches(&self, state: &State<N>, origin: Bits<N>, troubling: Bits<N>) -> bool {
        let zone = self.proof.zone;
        if (state.stones[0] & zone) != self.stones[0] || (state.stones[1] & zone) != self.stones[1]
        {
            return false;
        }
        let defender_wins = self.defender_wins();
        let target = state.target & origin;
        let wrong_target = if defender_wins {
            (self.target & zone) - target
        } else {
            target - self.target
        };
        self.proof.variants & state.condition.bit() != 0
            && (!self.terms.leans_on_exits || defender_wins == state.condition.may_run)
            && (defender_wins || (troubling - self.terms.tolerated).is_empty())
            && self.ko == ko_within(state, zone)
            && wrong_target.is_empty()
    }
}

/// What some patterns all ask of the first 64 points: the attacker's stones, the defender's, and
/// the empty points. It rules most of them out without a cache miss.
#[derive(Clone, Copy)]
struct Sieve([u64; 3]);

impl Sieve {
    /// No position passes it, as befits a branch with no pattern.
    const SHUT: Sieve = Sieve([u64::MAX; 3]);

    fn of<const N: usize>(stones: &[Bits<N>; 2], zone: Bits<N>) -> Sieve {
        let [attackers, defenders] = stones.map(|stones| stones.0[0]);
        Sieve([attackers, defenders, zone.0[0] & !(attackers | defenders)])
    }

    #[inline(always)]
    fn passes(self, position: Sieve) -> bool {
        (0..3).fold(0, |lacking, i| lacking | (self.0[i] & !position.0[i])) == 0
    }
}

fn root<const N: usize>(state: &State<N>) -> usize {
    state.mover() + 2 * usize::from(state.passes != 0)
}

#[inline(always)]
fn content<const N: usize>(stones: &[Bits<N>; 2], point: usize) -> usize {
    usize::from(stones[ATTACKER].contains(point))
        + 2 * usize::from(stones[DEFENDER].contains(point))
}

#[inline(always)]
fn ko_within<const N: usize>(state: &State<N>, zone: Bits<N>) -> Step {
    if zone.contains(state.ko.into()) {
        state.ko
    } else {
        PASS
    }
}

#[derive(Clone, Copy)]
enum Node {
    /// Its four branches lie together from `first`.
    Fork { point: u16, first: u32 },
    /// Its patterns lie together from `first`, with room for a full leaf.
    Leaf { count: u16, first: u32 },
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Branch {
    node: Node,
    common: Sieve,
}

const BARE: Branch = Branch {
    node: Node::Leaf { count: 0, first: 0 },
    common: Sieve::SHUT,
};

pub struct ZoneTable<const N: usize> {
    nodes: Vec<Branch>,
    patterns: Vec<SolvedZone<N>>,
    /// One for each of `patterns`.
    sieves: Vec<Sieve>,
    free_leaves: Vec<u32>,
    most: usize,
    pending: Box<[Node; MOST_PENDING]>,
}

impl<const N: usize> ZoneTable<N> {
    /// A vector may hold twice what is in use.
    const BYTES_EACH: usize =
        2 * (size_of::<SolvedZone<N>>() + size_of::<Sieve>() + size_of::<Branch>() / 2);

    /// It starts afresh whenever it outgrows `bytes`.
    pub fn new(bytes: usize) -> Self {
        ZoneTable {
            nodes: vec![BARE; ROOTS],
            patterns: Vec::new(),
            sieves: Vec::new(),
            free_leaves: Vec::new(),
            most: bytes / Self::BYTES_EACH,
            pending: Box::new([BARE.node; MOST_PENDING]),
        }
    }

    pub fn bytes(&self) -> usize {
        self.patterns.len() * Self::BYTES_EACH
    }

    /// A proof that holds for `state`, and the tag that it was stored with. `troubling` are the
    /// stones that an attacker's proof must tolerate.
    #[inline(never)]
    pub fn find(
        &mut self,
        state: &State<N>,
        origin: Bits<N>,
        troubling: Bits<N>,
    ) -> Option<(Proof<N>, u32)> {
        let position = Sieve::of(&state.stones, Bits::ALL);
        // Breadth first, so that each branch has time to arrive in the cache.
        let (pending, mut visited, mut found) = (&mut self.pending, 0, 1);
        pending[0] = self.nodes[root(state)].node;
        while visited < found {
            visited += 1;
            match pending[(visited - 1) % MOST_PENDING] {
                Node::Fork { point, first } => {
                    let branches = &self.nodes[first as usize..][..=ANY];
                    for branch in [
                        &branches[content(&state.stones, point.into())],
                        &branches[ANY],
                    ] {
                        if branch.common.passes(position) && found - visited < MOST_PENDING {
                            pending[found % MOST_PENDING] = branch.node;
                            found += 1;
                            match branch.node {
                                Node::Fork { point, first } => {
                                    prefetch(&self.nodes[first as usize + ANY]);
                                    prefetch(
                                        &self.nodes
                                            [first as usize + content(&state.stones, point.into())],
                                    );
                                }
                                Node::Leaf { first, .. } => {
                                    prefetch(&self.sieves[first as usize]);
                                    prefetch(&self.sieves[first as usize + 3]);
                                }
                            }
                        }
                    }
                }
                Node::Leaf { count, first } => {
                    let sieves = &self.sieves[first as usize..][..count.into()];
                    for (place, sieve) in (first as usize..).zip(sieves) {
                        if sieve.passes(position)
                            && self.patterns[place].matches(state, origin, troubling)
                        {
                            return Some((
                                self.patterns[place].proof,
                                self.patterns[place].terms.tag,
                            ));
                        }
                    }
                }
            }
        }
        None
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &SolvedZone<N>> {
        self.nodes.iter().flat_map(|branch| match branch.node {
            Node::Leaf { count, first } => &self.patterns[first as usize..][..count.into()],
            Node::Fork { .. } => &[],
        })
    }

    #[inline(never)]
    pub(super) fn add(&mut self, pattern: SolvedZone<N>) {
        if self.patterns.len() >= self.most {
            self.nodes.clear();
            self.nodes.resize(ROOTS, BARE);
            self.patterns.clear();
            self.sieves.clear();
            self.free_leaves.clear();
        }
        self.place(pattern.root.into(), pattern);
    }

    fn place(&mut self, mut index: usize, pattern: SolvedZone<N>) {
        let sieve = Sieve::of(&pattern.stones, pattern.proof.zone);
        loop {
            let Branch { node, common } = &mut self.nodes[index];
            *common = Sieve(std::array::from_fn(|i| common.0[i] & sieve.0[i]));
            match *node {
                Node::Fork { point, first } => {
                    index = first as usize + pattern.branch(point.into())
                }
                Node::Leaf { count, first } if usize::from(count) == LEAF_SIZE => {
                    if !self.split(index, first) {
                        return;
                    }
                }
                Node::Leaf { count, mut first } => {
                    if count == 0 {
                        first = self.free_leaves.pop().unwrap_or_else(|| {
                            self.patterns.extend([pattern; LEAF_SIZE]);
                            self.sieves.extend([sieve; LEAF_SIZE]);
                            (self.patterns.len() - LEAF_SIZE) as u32
                        });
                    }
                    let place = first as usize + usize::from(count);
                    (self.patterns[place], self.sieves[place]) = (pattern, sieve);
                    self.nodes[index].node = Node::Leaf {
                        count: count + 1,
                        first,
                    };
                    return;
                }
            }
        }
    }

    /// Turns a full leaf into a fork, unless no point tells its patterns apart.
    fn split(&mut self, index: usize, first: u32) -> bool {
        let leaf: [SolvedZone<N>; LEAF_SIZE] =
            std::array::from_fn(|i| self.patterns[first as usize + i]);
        let anywhere = |part: fn(&SolvedZone<N>) -> Bits<N>| {
            leaf.iter().fold(Bits::EMPTY, |all, p| all | part(p))
        };
        let contents = [
            anywhere(|p| p.proof.zone - p.stones[0] - p.stones[1]),
            anywhere(|p| p.stones[0]),
            anywhere(|p| p.stones[1]),
        ];
        let mut varied = (contents[0] & contents[1]) | (contents[2] & (contents[0] | contents[1]));
        if varied.is_empty() {
            varied = anywhere(|p| p.proof.zone) & anywhere(|p| Bits::ALL - p.proof.zone);
        }
        let expected_checks = |&point: &usize| {
            let mut counts = [0; 4];
            leaf.iter()
                .for_each(|pattern| counts[pattern.branch(point)] += 1);
            counts[ANY] * 2 * LEAF_SIZE
                + counts[..ANY]
                    .iter()
                    .map(|count| count * count)
                    .sum::<usize>()
        };
        let Some(point) = varied.iter().min_by_key(expected_checks) else {
            return false;
        };
        self.nodes[index].node = Node::Fork {
            point: point as u16,
            first: self.nodes.len() as u32,
        };
        self.nodes.extend([BARE; 4]);
        self.free_leaves.push(first);
        leaf.into_iter()
            .for_each(|pattern| self.place(index, pattern));
        true
    }
}
