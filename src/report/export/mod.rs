//! Problems as the sites that host them want them: stones in turn, and a line judged by its end.

pub mod goproblems;
pub mod ogs;

use super::solved::Solved;
use super::words::line_in_words;
use crate::board::{Colour, Move, Size};
use crate::format::without_keywords;
use crate::problem::tree::{Branch, Tree};

/// The tree that a site is given, or why it cannot pose the problem.
fn tree(solved: &Solved) -> Result<Tree, &'static str> {
    let tree = solved.commented(false);
    match offered(tree.root()).iter().any(|it| it.right) {
        _ if solved.problem.board.ko().is_some() => Err("the site cannot start with a ko ban"),
        true => Ok(tree),
        false => Err("it has no right move, which the site needs"),
    }
}

fn is_players(node: Branch) -> bool {
    node.ancestry().count().is_multiple_of(2)
}

/// The moves after a node that a site is given. A right line must be able to end rightly, whatever
/// the site replies, and a wrong move meets a proven refutation if there is one.
fn offered(node: Branch) -> Vec<Branch> {
    let mut next = Vec::from_iter(
        node.moves()
            .filter(|it| it.0.point().is_some())
            .map(|it| it.1),
    );
    if node.right && (is_players(node) || next.iter().all(|it| !it.right)) {
        next.retain(|it| it.right);
    } else if is_players(node) {
        next.sort_by_key(|it| !it.is_proven);
    }
    next
}

/// A node's comment, with those of the lines that are left out after it, and its keywords.
fn words(node: Branch, solved: &Solved) -> (String, Vec<&'static str>) {
    let ((mut text, keywords), offered) = (without_keywords(&node.comment), offered(node));
    let is_left_out =
        |it: &Branch| node.id != Tree::ROOT && offered.iter().all(|kept| kept.id != it.id);
    for next in node.children().filter(is_left_out) {
        if let (Some((colour, Move::Pass)), 1) = (next.played, node.children.len()) {
            text += &format!(
                "\n{colour} need not answer. {}",
                without_keywords(&next.comment).0
            );
        } else if next.played.is_some_and(|it| it.1 != Move::Pass) {
            text += &sideline(next, &[], solved.size());
        }
    }
    (text.trim().into(), keywords)
}

/// A branch's comments, each with the moves that lead to it and the points of its marks.
fn sideline(node: Branch, before: &[(Colour, Move)], size: Size) -> String {
    let (line, comment) = (
        [before, node.played.as_slice()].concat(),
        without_keywords(&node.comment).0,
    );
    let marks = String::from_iter(
        (node.markup.iter()).map(|it| format!(" {} is {}.", it.1, size.vertex(it.0))),
    );
    let own = (!comment.is_empty())
        .then(|| format!("\nIf {}: {comment}{marks}", line_in_words(size, &line)));
    String::from_iter(
        own.into_iter()
            .chain(node.children().map(|it| sideline(it, &line, size))),
    )
}
