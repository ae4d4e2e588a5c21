//! Problems as the sites that host them want them: stones in turn, and a line judged by its end.

pub mod goproblems;
pub mod ogs;

use super::solved::Solved;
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

/// A node's comment, with those of the moves that are left out after it, and its keywords.
fn words(node: Branch, solved: &Solved) -> (String, Vec<&'static str>) {
    let ((mut text, keywords), offered) = (without_keywords(&node.comment), offered(node));
    let left_out = node
        .children()
        .filter(|it| node.parent.is_some() && offered.iter().all(|kept| kept.id != it.id));
    for ((colour, played), next) in left_out.filter_map(|it| Some((it.played?, it))) {
        let comment = without_keywords(&next.comment).0;
        text += &match played.point().map(|it| solved.size().vertex(it)) {
            None if node.children.len() == 1 => format!("\n{colour} need not answer. {comment}"),
            Some(name) if !comment.is_empty() => format!("\nIf {colour} plays {name}: {comment}"),
            _ => continue,
        };
    }
    (text.trim().into(), keywords)
}
