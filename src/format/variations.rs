//! A problem's solution tree, and the ways in which files mark its lines.

use super::error::Repairs;
use super::sgf::{Property, SgfTree};
use super::{phrases, setup};
use crate::board::{Colour, Size};
use crate::problem::tree::{Basis, Tree, Verdict};

/// What one node says of the line that it is on.
fn verdict_of(sgf: &SgfTree, id: usize, to_play: Colour) -> Option<Verdict> {
    let has = |name| sgf.get(id, name).is_some();
    let good_for_player = match to_play {
        Colour::Black => "GB",
        Colour::White => "GW",
    };
    let mut texts = sgf.values(id, "C").chain(sgf.values(id, "N"));
    if has("WV") || has("BM") {
        Some(Verdict::Wrong)
    } else if has("TE") || has(good_for_player) {
        Some(Verdict::Right)
    } else {
        texts.find_map(phrases::verdict)
    }
}

/// An SGF node that is still to be read.
struct Pending {
    id: usize,
    /// The move that it follows.
    after: usize,
    /// Whether a fork lies between that move and this node, so that its words are about what follows.
    forked: bool,
    /// What the nodes since that fork said.
    heading: Option<Verdict>,
}

/// The variations from the node that holds the position, which may hold the first move too.
pub(super) fn read(
    sgf: &SgfTree,
    position: usize,
    size: Size,
    to_play: Colour,
    repairs: &mut Repairs,
) -> Tree {
    let mut tree = Tree::new(position);
    tree.node_mut(Tree::ROOT).comment = sgf.values(position, "C").collect::<Vec<_>>().join("\n");
    let mut pending = vec![Pending {
        id: position,
        after: Tree::ROOT,
        forked: true,
        heading: None,
    }];
    while let Some(Pending {
        id,
        after,
        forked,
        heading,
    }) = pending.pop()
    {
        let properties = sgf.properties(id);
        if let Some(stone) = properties
            .iter()
            .find(|property| property.is_setup() && id != position)
        {
            repairs.add(
                stone.at,
                "a variation that adds or removes stones is no part of the solution",
            );
            continue;
        }
        let Some(last) = add_moves(&mut tree, after, properties, id, size, repairs) else {
            continue;
        };
        let children = sgf.children(id);
        let is_heading = last == after && (last == Tree::ROOT || forked && !children.is_empty());
        let said = verdict_of(sgf, id, to_play)
            .filter(|_| id != position || last != after)
            .or(heading);
        if !is_heading {
            let node = tree.node_mut(last);
            node.mark = said.or(node.mark);
            for comment in sgf.values(id, "C") {
                node.comment
                    .extend((!node.comment.is_empty()).then_some('\n'));
                node.comment.push_str(comment);
            }
        }
        pending.extend(children.iter().rev().map(|&id| Pending {
            id,
            after: last,
            forked: is_heading || children.len() > 1,
            heading: said.filter(|_| is_heading),
        }));
    }
    let basis = if (0..tree.len()).any(|id| tree.node(id).mark == Some(Verdict::Right)) {
        Basis::Marks
    } else if (0..sgf.len()).any(|id| sgf.get(id, "WV").is_some()) {
        Basis::Elimination
    } else {
        Basis::FirstVariation
    };
    tree.judge(basis, to_play);
    tree
}

/// Adds a node's moves and gives the last; `None` if one of them names no point.
fn add_moves(
    tree: &mut Tree,
    mut last: usize,
    properties: &[Property],
    source: usize,
    size: Size,
    repairs: &mut Repairs,
) -> Option<usize> {
    for property in properties.iter().filter(|property| property.is_move()) {
        // A move just off a small board is kept, for `check` to report.
        match setup::played(property, size)
            .or_else(|flaw| setup::played(property, Size::FULL).or(Err(flaw)))
        {
            Ok(played) => last = tree.add(last, played, source),
            Err(flaw) => {
                repairs.add(
                    flaw.at,
                    format!("{}; its variation was skipped", flaw.cause),
                );
                return None;
            }
        }
    }
    Some(last)
}
