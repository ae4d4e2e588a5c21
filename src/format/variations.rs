//! A problem's solution tree.

use super::error::Repairs;
use super::item::Item;
use super::marks;
use super::setup::{self, Setup};
use super::sgf::{Property, SgfTree, sgf_point};
use crate::board::{Bitboard, Colour, Size};
use crate::problem::tree::{Node, Tree};

/// Each shape as SGF and online-go.com name it, and as it is drawn.
pub const SHAPES: [(&str, &str, &str); 4] = [
    ("MA", "cross", "×"),
    ("TR", "triangle", "△"),
    ("SQ", "square", "□"),
    ("CR", "circle", "○"),
];

/// An SGF node that is still to be read.
struct Pending {
    id: usize,
    /// The move that it follows.
    after: usize,
    /// Whether a fork lies between that move and this node, so that its words are about what follows.
    forked: bool,
    /// The last node since that fork that said anything.
    heading: Option<usize>,
}

/// The variations from the last of the `nodes` that set the position, which may hold the first move too.
pub(super) fn read(
    item: &Item,
    nodes: &[usize],
    size: Size,
    to_play: Colour,
    repairs: &mut Repairs,
) -> Tree {
    let (sgf, position) = (&item.tree, nodes.last().copied().unwrap_or(SgfTree::ROOT));
    let mut tree = Tree::new(position);
    for &id in nodes.iter().filter(|&&id| id >= item.own) {
        add_notes(tree.node_mut(Tree::ROOT), sgf, id, size);
    }
    let fight = points_in_play(sgf, size);
    let mut sources = vec![Vec::new()];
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
        let mut children = sgf.children(id);
        if let Some(stone) =
            (properties.iter()).find(|property| property.is_setup() && id != position)
        {
            let setup = Setup::read(sgf, id, size, &mut Repairs::default());
            // Authors add a stone to a refutation to show what follows from it.
            if after != Tree::ROOT && setup.is_ok_and(|setup| !setup.touched().intersects(fight)) {
                repairs.add(
                    stone.at,
                    "stones that a variation adds or removes away from the play were ignored",
                );
            } else {
                repairs.add(
                    stone.at,
                    "what follows a change of stones in a variation is no part of the solution",
                );
                let is_move = properties.iter().any(Property::is_move);
                if after == Tree::ROOT || !is_move && (forked || !children.is_empty()) {
                    continue;
                }
                children = &[];
            }
        }
        let Some(last) = add_moves(&mut tree, after, properties, id, size, repairs) else {
            continue;
        };
        sources.resize(tree.len(), Vec::new());
        let is_heading = last == after && (last == Tree::ROOT || forked && !children.is_empty());
        if !is_heading {
            sources[last].extend(heading.into_iter().chain([id]));
            let node = tree.node_mut(last);
            node.is_forced |= sgf.get(id, "KO").is_some();
            (heading.into_iter().chain([id])).for_each(|id| add_notes(node, sgf, id, size));
        }
        let speaks = id != position && !properties.is_empty();
        pending.extend(children.iter().rev().map(|&child| Pending {
            id: child,
            after: last,
            forked: is_heading || children.len() > 1,
            heading: speaks.then_some(id).or(heading).filter(|_| is_heading),
        }));
    }
    sources.resize(tree.len(), Vec::new());
    match item.has_flags {
        true => marks::judge_by_flags(&mut tree, sgf, to_play),
        false => marks::judge(&mut tree, sgf, &sources, to_play, repairs),
    }
    tree
}

/// Takes in an SGF node's comments, labels and shapes.
fn add_notes(node: &mut Node, sgf: &SgfTree, id: usize, size: Size) {
    for property in sgf.properties(id) {
        let shape = SHAPES.iter().find(|it| it.0 == property.name);
        let (points, sign) = match (&*property.name, property.value.split_once(':'), shape) {
            ("C", ..) => {
                node.add_comment(&property.value);
                continue;
            }
            ("LB", Some((point, label)), _) => (
                setup::point(property, point, size).map(Bitboard::single),
                label,
            ),
            (_, _, Some(shape)) => (setup::points(property, size), shape.2),
            _ => continue,
        };
        (points.unwrap_or_default()).for_each(|point| node.add_sign(point, sign));
    }
}

pub fn write_markup(node: &Node, sgf: &mut SgfTree, id: usize) {
    for (point, sign) in &node.markup {
        match SHAPES.iter().find(|it| it.2 == sign) {
            Some(shape) => sgf.push(id, shape.0, sgf_point(*point)),
            None => sgf.push(id, "LB", format!("{}:{sign}", sgf_point(*point))),
        }
    }
}

/// The points of all the moves, and those next to them.
fn points_in_play(sgf: &SgfTree, size: Size) -> Bitboard {
    let moves = (0..sgf.len())
        .flat_map(|id| sgf.properties(id))
        .filter(|property| property.is_move());
    let points: Bitboard = moves
        .filter_map(|property| setup::played(property, size).ok()?.1.point())
        .collect();
    points | points.adjacent()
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
