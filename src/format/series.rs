//! Problems that are made by editing an earlier position of the same game tree.

use super::error::{Place, Repairs};
use super::game::force;
use super::item::Item;
use super::setup::{self, Setup};
use super::sgf::{Property, SgfTree};
use crate::board::Board;

/// A node at which a new problem begins.
struct Cut {
    id: usize,
    /// The stones that it keeps from the position before.
    kept: Board,
    /// Whether it builds on its parent's position, and so shares what is said about that.
    builds_on_parent: bool,
}

/// The problems of a game tree, which is most often one: the tree itself.
pub fn split(item: Item) -> Box<dyn Iterator<Item = Item> + Send> {
    let cuts = find_cuts(&item.tree).unwrap_or_default();
    if cuts.is_empty() {
        return Box::new(std::iter::once(item));
    }
    let Item { tree, own, at, .. } = item;
    let mut is_cut = vec![false; tree.len()];
    cuts.iter().for_each(|cut| is_cut[cut.id] = true);
    let first = (!cuts[0].builds_on_parent).then(|| {
        let mut first = SgfTree::rootless();
        copy_branch(&tree, SgfTree::ROOT, &is_cut, &mut first);
        Item::new(first, own, at)
    });
    Box::new(first.into_iter().chain(cuts.into_iter().map(move |cut| {
        let mut part = SgfTree::from_board(&cut.kept);
        if let Some(parent) = tree.parent(cut.id).filter(|_| cut.builds_on_parent) {
            for name in ["GN", "PL", "C", "MA", "TR", "SQ", "CR"] {
                for property in tree.named(parent, name) {
                    part.push_at(SgfTree::ROOT, name, &property.value, property.at);
                }
            }
        }
        copy_branch(&tree, cut.id, &is_cut, &mut part);
        let at = (tree.properties(cut.id).first()).map_or(Place::START, |it| it.at);
        Item::new(part, 1, at)
    })))
}

/// Copies a node and what lies below it, as far as the next problems, to the end of `copy`.
fn copy_branch(tree: &SgfTree, top: usize, is_cut: &[bool], copy: &mut SgfTree) {
    let mut pending = vec![(top, copy.len().checked_sub(1))];
    while let Some((id, parent)) = pending.pop() {
        let copied = copy.attach(tree.origin(id), parent, tree.properties(id).to_vec());
        let below = tree
            .children(id)
            .iter()
            .rev()
            .filter(|&&child| !is_cut[child]);
        pending.extend(below.map(|&child| (child, Some(copied))));
    }
}

/// `None` where there is nothing to split, or the board is faulty, which reading it will report.
fn find_cuts(tree: &SgfTree) -> Option<Vec<Cut>> {
    let adds_stone = |id| tree.properties(id).iter().any(Property::adds_stone);
    (0..tree.len()).filter(|&id| adds_stone(id)).nth(1)?;
    let size = setup::size(tree).ok()?;
    let sets_problem = |&id: &usize| {
        let goes_on = tree.children(id).iter().any(|&it| tree.has_move(it));
        adds_stone(id) && !tree.has_move(id) && (goes_on || tree.get(id, "PL").is_some())
    };
    let mut cuts = Vec::new();
    let mut pending = vec![(SgfTree::ROOT, Board::new(size), false, false)];
    while let Some((id, mut board, mut played, is_sibling_problem)) = pending.pop() {
        let setup = Setup::read(tree, id, size, &mut Repairs::default()).unwrap_or_default();
        let stones = board.occupied();
        let starts_afresh = setup.stones.iter().all(|added| !added.is_empty())
            && setup.cleared.intersects(stones)
            && 2 * (setup.touched() & stones).len() > stones.len();
        if starts_afresh || is_sibling_problem {
            let mut kept = board;
            for point in setup.touched() {
                kept.set(point, None);
            }
            cuts.push(Cut {
                id,
                kept,
                builds_on_parent: !starts_afresh,
            });
        }
        setup.apply(&mut board);
        played |= tree.has_move(id);
        for (colour, point) in tree.moves(id).flat_map(|it| setup::played(it, size)) {
            force(&mut board, colour, point).ok();
        }
        let children = tree.children(id);
        let all_set_problems = !played && children.len() > 1 && children.iter().all(sets_problem);
        pending.extend(
            children
                .iter()
                .rev()
                .map(|&child| (child, board, played, all_set_problems)),
        );
    }
    Some(cuts)
}
