//! A problem's solution tree.

use super::error::{Flaw, Repairs};
use super::item::Item;
use super::marks;
use super::setup::{self, Setup};
use super::sgf::{SgfTree, sgf_point};
use crate::board::{Bitboard, Colour, Size};
use crate::problem::tree::{Node, Tree};

/// Each shape as SGF and online-go.com name it, and as it is drawn.
pub const SHAPES: [(&str, &str, &str); 4] = [
    ("MA", "cross", "×"),
    ("TR", "triangle", "△"),
    ("SQ", "square", "□"),
    ("CR", "circle", "○"),
];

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
    // Each is an SGF node; the move that it follows; whether a fork lies between them, so that its
    // words are about what follows; and the last node since that fork that said anything.
    let mut pending = vec![(position, Tree::ROOT, true, None)];
    while let Some((id, after, forked, heading)) = pending.pop() {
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

                if after == Tree::ROOT || !sgf.has_move(id) && (forked || !children.is_empty()) {
                    continue;
                }
                children = &[];
            }
        }
        // A move just off a small board is kept, for `check` to report.
        let played = |it| {
            setup::played(it, size).or_else(|flaw| setup::played(it, Size::FULL).or(Err(flaw)))
        };
        let last = (sgf.moves(id)).try_fold(after, |last, it| Ok(tree.add(last, played(it)?, id)));
        let skip = |it: Flaw| repairs.add(it.at, it.cause + "; its variation was skipped");
        let Ok(last) = last.map_err(skip) else {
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
        let heading = speaks.then_some(id).or(heading).filter(|_| is_heading);
        let forked = is_heading || children.len() > 1;
        pending.extend(children.iter().rev().map(|&it| (it, last, forked, heading)));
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
    let moves = (0..sgf.len()).flat_map(|id| sgf.moves(id));
    let points =
        Bitboard::from_iter(moves.filter_map(|it| setup::played(it, size).ok()?.1.point()));
    points | points.adjacent()
}
