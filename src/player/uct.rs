//! The UCT player: a tree grown towards the moves with the highest upper confidence bound.

use std::cmp::Reverse;
use std::ops::Range;

use super::tree::Node;
use crate::board::Move;
use crate::search::alphabeta::Position;

const EXPLORATION: f32 = 1.0;
/// A gain of this many points on the root's evaluation is most of what a line can earn.
const LARGE_GAIN: f32 = 8.0;
/// A move not yet tried is taken to be this much worse than its position.
const UNTRIED: f32 = 0.1;
/// The tree stops growing at about 100 MiB.
const MOST_BRANCHES: usize = 2_000_000;

/// A move and what followed it. The sums are for the side that played it.
#[derive(Clone, Debug)]
struct Branch {
    played: Move,
    prior: f32,
    visits: u32,
    leads: f64,
    rewards: f32,
    children: Range<usize>,
}

impl Branch {
    fn new(played: Move, prior: f32) -> Branch {
        Branch {
            played,
            prior,
            visits: 0,
            leads: 0.0,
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
pub struct Variation {
    pub visits: u32,
    pub prior: f32,
    /// The mean lead of the side to play, before komi.
    pub lead: f32,
    /// The move and the most visited replies.
    pub line: Vec<Move>,
}

pub struct Uct<'a> {
    root: Node<'a>,
    root_lead: f32,
    /// The first stands for the move that led to the root.
    branches: Vec<Branch>,
}

impl<'a> Uct<'a> {
    /// A search that has visited one first move.
    pub fn new(root: Node<'a>) -> Uct<'a> {
        let mut uct = Uct {
            root,
            root_lead: 0.0,
            branches: vec![Branch::new(Move::Pass, 1.0)],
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
        let (lead, moves) = node.expand(true);
        let total: f32 = moves.iter().map(|m| m.log_odds.exp()).sum();
        let first = self.branches.len();
        self.branches.extend(
            moves
                .iter()
                .map(|m| Branch::new(m.played, m.log_odds.exp() / total)),
        );
        self.branches[at].children = first..self.branches.len();

        if at == 0 {
            self.root_lead = lead;
        }
        let root_lead = if path.len() % 2 == 1 { lead } else { -lead };
        let reward = ((root_lead - self.root_lead) / LARGE_GAIN).tanh();
        for (index, side) in path.into_iter().zip([-1.0, 1.0].into_iter().cycle()) {
            let branch = &mut self.branches[index];
            branch.visits += 1;
            branch.leads += f64::from(side * root_lead);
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
    fn tried(&self, branch: &Branch) -> Vec<&Branch> {
        let children = self.branches[branch.children.clone()].iter();
        let mut tried: Vec<_> = children.filter(|child| child.visits > 0).collect();
        tried.sort_by(|a, b| b.leads.total_cmp(&a.leads));
        tried.sort_by_key(|child| Reverse(child.visits));
        tried
    }

    /// The first moves tried, the most visited first.
    pub fn variations(&self) -> Vec<Variation> {
        let variation = |first: &Branch| Variation {
            visits: first.visits,
            prior: first.prior,
            lead: (first.leads / f64::from(first.visits)) as f32,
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
