//! UCT: a tree grown towards the moves with the highest upper confidence bound.

use std::cmp::Reverse;
use std::ops::Range;

const EXPLORATION: f32 = 1.0;
/// A move not yet tried is taken to be this much worse than its position.
const UNTRIED: f32 = 0.1;
/// The tree stops growing at about 100 MiB.
const MOST_BRANCHES: usize = 2_000_000;

/// A position of a game in which two sides move in turn.
pub trait Position: Copy {
    type Move: Copy;
    const PASS: Self::Move;
    /// A gain of so much on the root's value is most of what a line can earn.
    const LARGE_GAIN: f32;

    /// The value for the side to play, and its moves with the logarithms of their odds.
    fn branch_out(&self) -> (f32, impl Iterator<Item = (Self::Move, f32)>);

    fn after(&self, played: Self::Move) -> Self;
}

/// A move and what followed it. The sums are for the side that played it.
#[derive(Clone, Debug)]
struct Branch<M> {
    played: M,
    prior: f32,
    visits: u32,
    values: f64,
    rewards: f32,
    children: Range<usize>,
}

impl<M> Branch<M> {
    fn new(played: M, prior: f32) -> Branch<M> {
        Branch {
            played,
            prior,
            visits: 0,
            values: 0.0,
            rewards: 0.0,
            children: 0..0,
        }
    }

    fn reward(&self) -> Option<f32> {
        (self.visits > 0).then(|| self.rewards / self.visits as f32)
    }
}

/// What the search has found of a first move.
#[derive(Clone, Debug)]
pub struct Variation<M> {
    pub visits: u32,
    pub prior: f32,
    /// The mean value for the side to play.
    pub value: f32,
    /// The move and the most visited replies.
    pub line: Vec<M>,
}

pub struct Uct<P: Position> {
    root: P,
    root_value: f32,
    /// The first stands for the move that led to the root.
    branches: Vec<Branch<P::Move>>,
}

impl<P: Position> Uct<P> {
    /// A search that has visited one first move.
    pub fn new(root: P) -> Uct<P> {
        let mut uct = Uct {
            root,
            root_value: 0.0,
            branches: vec![Branch::new(P::PASS, 1.0)],
        };
        uct.simulate();
        uct.simulate();
        uct
    }

    pub fn is_full(&self) -> bool {
        self.branches.len() >= MOST_BRANCHES || self.branches[0].visits as usize >= MOST_BRANCHES
    }

    /// Walks down to a leaf, evaluates it, and credits the moves on the way.
    pub fn simulate(&mut self) {
        let (mut node, mut at, mut path) = (self.root, 0, vec![0]);
        while let Some(child) = self.select(at) {
            (node, at) = (node.after(self.branches[child].played), child);
            path.push(child);
        }
        let (value, moves) = node.branch_out();
        let first = self.branches.len();
        (self.branches).extend(moves.map(|(played, log_odds)| Branch::new(played, log_odds.exp())));
        let total: f32 = self.branches[first..].iter().map(|it| it.prior).sum();
        (self.branches[first..].iter_mut()).for_each(|it| it.prior /= total);
        self.branches[at].children = first..self.branches.len();

        if at == 0 {
            self.root_value = value;
        }
        let root_value = if path.len() % 2 == 1 { value } else { -value };
        let reward = ((root_value - self.root_value) / P::LARGE_GAIN).tanh();
        for (index, side) in path.into_iter().zip([-1.0, 1.0].into_iter().cycle()) {
            let branch = &mut self.branches[index];
            branch.visits += 1;
            branch.values += f64::from(side * root_value);
            branch.rewards += side * reward;
        }
    }

    fn select(&self, at: usize) -> Option<usize> {
        let parent = &self.branches[at];
        let untried = -parent.reward()? - UNTRIED;
        let bound = |&child: &usize| {
            let child = &self.branches[child];
            let doubt = (parent.visits as f32).sqrt() / (1 + child.visits) as f32;
            child.reward().unwrap_or(untried) + EXPLORATION * child.prior * doubt
        };
        parent
            .children
            .clone()
            .max_by(|a, b| bound(a).total_cmp(&bound(b)))
    }

    /// The moves tried after a branch, the most visited first.
    fn tried(&self, branch: &Branch<P::Move>) -> Vec<&Branch<P::Move>> {
        let children = self.branches[branch.children.clone()].iter();
        let mut tried: Vec<_> = children.filter(|child| child.visits > 0).collect();
        tried.sort_by(|a, b| b.values.total_cmp(&a.values));
        tried.sort_by_key(|child| Reverse(child.visits));
        tried
    }

    /// The first moves tried, the most visited first.
    pub fn variations(&self) -> Vec<Variation<P::Move>> {
        let variation = |first: &Branch<P::Move>| Variation {
            visits: first.visits,
            prior: first.prior,
            value: (first.values / f64::from(first.visits)) as f32,
            line: std::iter::successors(Some(first), |branch| self.tried(branch).first().copied())
                .map(|branch| branch.played)
                .collect(),
        };
        self.tried(&self.branches[0])
            .into_iter()
            .map(variation)
            .collect()
    }
}
