//! A problem's variations and their verdicts. No answer depends on them.

use crate::board::{Colour, Move, Point};

/// What a file says about a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Right,
    Wrong,
}

/// How a tree's right lines were told from its wrong ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The right lines are marked.
    Marks,
    /// The first variation is right, and the other right lines are marked.
    MarksAndFirstVariation,
    /// The file marks every wrong line, so the rest are right.
    Elimination,
    /// Nothing is marked right, so the first variation that is not marked wrong is.
    FirstVariation,
}

/// A move of a variation, or the position that they all start from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// `None` at the root alone. The move may be illegal.
    pub played: Option<(Colour, Move)>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Whether a right line passes through this node.
    pub right: bool,
    /// What this node itself says.
    pub mark: Option<Mark>,
    /// Whether it is right by one program's reading of the marks, and not by another's.
    pub is_disputed: bool,
    /// Whether the file says to play the move even if it is illegal.
    pub is_forced: bool,
    pub comment: String,
    /// The node of the SGF tree that this one came from.
    pub source: usize,
}

/// The variations, in a flat list in which a parent comes before its children.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    nodes: Vec<Node>,
    basis: Basis,
}

impl Tree {
    pub const ROOT: usize = 0;

    /// A tree with no moves, whose position is at the SGF node `source`.
    pub fn new(source: usize) -> Tree {
        Tree {
            nodes: vec![Node {
                source,
                ..Node::default()
            }],
            basis: Basis::FirstVariation,
        }
    }

    pub fn node(&self, id: usize) -> &Node {
        &self.nodes[id]
    }

    pub fn node_mut(&mut self, id: usize) -> &mut Node {
        &mut self.nodes[id]
    }

    /// The number of nodes, the root included.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Where `colour` begins the lines that the file calls right.
    pub fn right_first_moves(&self, colour: Colour) -> impl Iterator<Item = Point> {
        let first = self
            .node(Tree::ROOT)
            .children
            .iter()
            .map(|&id| self.node(id));
        let right = first
            .filter(|node| node.right)
            .filter_map(|node| node.played);
        right.filter_map(move |(mover, played)| played.point().filter(|_| mover == colour))
    }

    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// The first moves whose marks can be read in two ways.
    pub fn disputed_first_moves(&self) -> impl Iterator<Item = (Colour, Move)> {
        let first = self.nodes[Tree::ROOT]
            .children
            .iter()
            .map(|&id| &self.nodes[id]);
        first
            .filter(|node| node.is_disputed)
            .filter_map(|node| node.played)
    }

    /// The moves from the root to a node.
    pub fn line(&self, id: usize) -> Vec<(Colour, Move)> {
        let mut line: Vec<_> = std::iter::successors(Some(id), |&id| self.nodes[id].parent)
            .filter_map(|id| self.nodes[id].played)
            .collect();
        line.reverse();
        line
    }

    pub fn add(&mut self, parent: usize, played: (Colour, Move), source: usize) -> usize {
        let id = self.len();
        self.nodes[parent].children.push(id);
        self.nodes.push(Node {
            played: Some(played),
            parent: Some(parent),
            source,
            ..Node::default()
        });
        id
    }

    /// Works out [`Node::right`] from the marks. Of several marks on a line, the last counts.
    pub fn judge(&mut self, basis: Basis, to_play: Colour) {
        if basis == Basis::MarksAndFirstVariation {
            self.judge(Basis::FirstVariation, to_play);
            let first: Vec<_> = self.nodes.iter().map(|node| node.right).collect();
            self.judge(Basis::Marks, to_play);
            for (node, is_first) in self.nodes.iter_mut().zip(first) {
                node.right |= is_first;
            }
            self.basis = basis;
            return;
        }
        self.basis = basis;
        let mut last_marks: Vec<Option<Mark>> = Vec::with_capacity(self.len());
        for node in &mut self.nodes {
            let last = node.mark.or(node.parent.and_then(|id| last_marks[id]));
            last_marks.push(last);
            let ends_right = last.map_or(basis != Basis::Marks, |mark| mark == Mark::Right);
            node.right = node.mark == Some(Mark::Right)
                || (node.played.is_some() && node.children.is_empty() && ends_right);
        }
        for id in (0..self.len()).rev() {
            if let (true, Some(parent)) = (self.nodes[id].right, self.nodes[id].parent) {
                self.nodes[parent].right = true;
            }
        }
        if basis == Basis::FirstVariation {
            self.keep_first_choices(to_play);
        }
    }

    /// Leaves the side to play one right move at each turn, against every reply.
    fn keep_first_choices(&mut self, to_play: Colour) {
        let mut chosen = vec![false; self.len()];
        for id in 0..self.len() {
            let node = &self.nodes[id];
            let (Some(parent), Some((colour, _)), true) = (node.parent, node.played, node.right)
            else {
                continue;
            };
            let second_choice = colour == to_play && std::mem::replace(&mut chosen[parent], true);
            self.nodes[id].right = self.nodes[parent].right && !second_choice;
        }
    }
}
