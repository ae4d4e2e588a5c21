//! The one solution tree: a file's variations, those that we prove, or both.

use std::ops::Deref;

use super::{Outcome, Reason};
use crate::board::{Board, Colour, IllegalMove, Move, Point};

/// Longer lines are games, not solutions.
const LONGEST_PLAYABLE: usize = 60;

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
    /// Labels, and shapes as the characters that draw them.
    pub markup: Vec<(Point, String)>,
    /// Whether `right` rests on a proof.
    pub is_proven: bool,
    /// The target's fate, given for each move that a proven line is judged by.
    pub outcome: Option<Outcome>,
    /// Why a proven line that ends here, or after the reason's own moves, ends as it does.
    pub why: Option<Reason>,
    /// It answers a pupil, and is not shown with the tree.
    pub is_aside: bool,
}

impl Node {
    /// Whether it answers a pupil without a proof.
    pub fn is_guess(&self) -> bool {
        self.is_aside && !self.is_proven
    }

    /// Adds a paragraph, unless it is the one that is there.
    pub fn add_comment(&mut self, text: &str) {
        if self.comment.is_empty() {
            self.comment = text.into();
        } else if !text.is_empty() && self.comment != text {
            self.comment.extend(["\n", text]);
        }
    }

    /// A point has room for one.
    pub fn add_sign(&mut self, point: Point, sign: &str) {
        self.markup.retain(|it| it.0 != point);
        self.markup.push((point, sign.into()));
    }
}

/// A node, with the way to the others.
#[derive(Clone, Copy)]
pub struct Branch<'a> {
    tree: &'a Tree,
    pub id: usize,
}

impl Deref for Branch<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.tree.node(self.id)
    }
}

impl<'a> Branch<'a> {
    pub fn children(self) -> impl Iterator<Item = Branch<'a>> {
        (self.tree.node(self.id).children.iter()).map(move |&id| self.tree.branch(id))
    }

    pub fn moves(self) -> impl Iterator<Item = (Move, Branch<'a>)> {
        self.children().filter_map(|it| Some((it.played?.1, it)))
    }

    pub fn right_moves(self) -> impl Iterator<Item = (Move, Branch<'a>)> {
        self.moves().filter(|it| it.1.right)
    }

    pub fn next_moves(self) -> impl Iterator<Item = Move> {
        self.moves().map(|it| it.0)
    }

    pub fn find(self, line: &[Move]) -> Option<Branch<'a>> {
        (line.iter()).try_fold(self, |above, &played| {
            Some(above.moves().find(|it| it.0 == played)?.1)
        })
    }

    /// From this node back to the root.
    pub fn ancestry(self) -> impl Iterator<Item = Branch<'a>> {
        std::iter::successors(Some(self), |it| Some(it.tree.branch(it.parent?)))
    }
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

    pub fn root(&self) -> Branch<'_> {
        self.branch(Tree::ROOT)
    }

    pub fn branch(&self, id: usize) -> Branch<'_> {
        Branch { tree: self, id }
    }

    /// Every node but the root.
    pub fn branches(&self) -> impl Iterator<Item = Branch<'_>> {
        (1..self.len()).map(|id| self.branch(id))
    }

    /// The number of nodes, the root included.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Where `colour` begins the lines that the file calls right.
    pub fn right_first_moves(&self, colour: Colour) -> impl Iterator<Item = Point> {
        let right = self.root().right_moves().filter_map(|it| it.1.played);
        right.filter_map(move |(mover, played)| played.point().filter(|_| mover == colour))
    }

    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// The first moves whose marks can be read in two ways.
    pub fn disputed_first_moves(&self) -> impl Iterator<Item = (Colour, Move)> {
        (self.root().children().filter(|it| it.is_disputed)).filter_map(|it| it.played)
    }

    /// The moves from the root to a node.
    pub fn line(&self, id: usize) -> Vec<(Colour, Move)> {
        let mut line = Vec::from_iter(self.branch(id).ancestry().filter_map(|it| it.played));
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

    /// The child with this move, which is added if need be.
    fn reach(&mut self, parent: usize, played: (Colour, Move)) -> usize {
        let known = self
            .branch(parent)
            .children()
            .find(|it| it.played == Some(played));
        (known.map(|it| it.id)).unwrap_or_else(|| self.add(parent, played, 0))
    }

    /// Adds the moves of a proven line that are new, and gives the last its `outcome` if that is known.
    pub fn add_line(&mut self, line: &[(Colour, Move)], right: bool, outcome: Option<Outcome>) {
        let first_new = self.len();
        let last = (line.iter()).fold(Tree::ROOT, |parent, &played| self.reach(parent, played));
        for node in &mut self.nodes[first_new..] {
            (node.right, node.is_proven) = (right, true);
        }
        self.nodes[last].outcome = outcome.or(self.nodes[last].outcome);
    }

    /// The undisputed legal lines in which the colours alternate, with each move once however often
    /// it is repeated; and the nodes whose moves are illegal.
    pub fn playable(&self, board: Board, to_play: Colour) -> (Tree, Vec<(usize, IllegalMove)>) {
        let (mut tree, mut illegal) = (Tree::new(Tree::ROOT), Vec::new());
        let mut pending = vec![(self.root(), board, Some(Tree::ROOT), 0)];
        while let Some((node, mut board, mut home, depth)) = pending.pop() {
            if let Some((colour, played)) = node.played {
                match board.play(colour, played) {
                    Ok(_) => {}
                    // The ko threat and its answer are left out, so the rest cannot be played.
                    Err(IllegalMove::Ko) if node.is_forced => {
                        home = None;
                        let passed = board.play(colour, Move::Pass);
                        passed.and_then(|_| board.play(colour, played)).ok();
                    }
                    Err(cause) => {
                        illegal.extend((!node.is_forced).then_some((node.id, cause)));
                        continue;
                    }
                }
                let fits = !node.is_disputed
                    && depth <= LONGEST_PLAYABLE
                    && colour != to_play.after(depth);
                home = (home.filter(|_| fits)).map(|parent| tree.reach(parent, (colour, played)));
            }
            if let Some(copy) = home.map(|id| tree.node_mut(id)) {
                copy.add_comment(&node.comment);
                (node.markup.iter()).for_each(|it| copy.add_sign(it.0, &it.1));
                (copy.right, copy.is_proven) =
                    (copy.right || node.right, copy.is_proven || node.is_proven);
                copy.why = copy.why.take().or_else(|| node.why.clone());
                (copy.outcome, copy.is_aside) = (copy.outcome.or(node.outcome), node.is_aside);
            }
            let children = node.children.iter().rev();
            pending.extend(children.map(|&id| (self.branch(id), board, home, depth + 1)));
        }
        (tree, illegal)
    }

    /// The same nodes, with the verdicts of `proofs`, and then those that `proofs` alone has.
    pub fn with_proofs(&self, proofs: &Tree, has_asides: bool) -> Tree {
        let (mut tree, mut homes) = (self.clone(), vec![None; proofs.len()]);
        let is_wanted = |it: &Branch| has_asides || !it.is_aside;
        // Each node's proof, and whether its line has failed.
        let mut judged = vec![(Some(proofs.root()), false)];
        homes[Tree::ROOT] = Some(Tree::ROOT);
        for own in self.branches() {
            let (above, has_failed) = judged[own.parent.unwrap_or(Tree::ROOT)];
            let proof = above.and_then(|it| {
                it.children()
                    .filter(is_wanted)
                    .find(|it| it.played == own.played && !it.is_guess())
            });
            let (has_failed, node) = (
                proof.map_or(has_failed, |it| !it.right),
                tree.node_mut(own.id),
            );
            if proof.is_some() || has_failed {
                (node.right, node.is_disputed) = (!has_failed, false);
            }
            if let Some(proof) = proof.filter(|it| homes[it.id].is_none()) {
                (homes[proof.id], node.is_proven, node.outcome) =
                    (Some(own.id), true, proof.outcome);
                node.why.clone_from(&proof.why);
            }
            judged.push((proof, has_failed));
        }
        for proof in proofs.branches().filter(is_wanted) {
            let parent = proof
                .parent
                .and_then(|it| homes[it])
                .filter(|_| homes[proof.id].is_none());
            // The author knows more than a guess.
            let is_new = |&(above, played): &(usize, (Colour, Move))| {
                !proof.is_guess() || tree.branch(above).find(&[played.1]).is_none()
            };
            if let Some((above, played)) = parent.zip(proof.played).filter(is_new) {
                let (id, children) = (tree.add(above, played, 0), Vec::new());
                (homes[proof.id], tree.nodes[id]) = (
                    Some(id),
                    Node {
                        parent,
                        children,
                        ..Node::clone(&proof)
                    },
                );
            }
        }
        tree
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
