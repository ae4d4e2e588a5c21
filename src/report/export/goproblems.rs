//! SGF for goproblems.com, by its "Problem Construction Basics": the colours alternate, there is no
//! pass and no node without a move, and `RIGHT` ends each right line.

use super::{Solved, is_players, offered, words};
use crate::format::{KEYWORDS, SgfTree, write_markup};
use crate::problem::tree::Branch;
use crate::report::annotate::add_credits;
use crate::report::words::capitalised;

pub fn sgf(solved: &Solved) -> Result<SgfTree, &'static str> {
    let (tree, mut sgf) = (super::tree(solved)?, SgfTree::from_problem(solved.problem));
    // The tree's own markup has the target.
    sgf.remove(SgfTree::ROOT, "MA");
    add_credits(&mut sgf, solved.record);
    write(solved, &mut sgf, SgfTree::ROOT, tree.root(), false);
    Ok(sgf)
}

/// The site plays the first reply, or else any of those that are a `CHOICE`.
fn write(solved: &Solved, sgf: &mut SgfTree, id: usize, node: Branch, is_choice: bool) {
    let ((mut text, own), next) = (words(node, solved), offered(node));
    let mut keywords = Vec::new();
    for keyword in KEYWORDS {
        // The site finds them anywhere, and "COPYRIGHT" must not solve the problem.
        text = text.replace(keyword, &capitalised(&keyword.to_lowercase()));
        let applies = match keyword {
            "RIGHT" => node.right && next.is_empty(),
            "CHOICE" => is_choice,
            "NOTTHIS" => own.contains(&keyword) && !node.right,
            _ => own.contains(&keyword),
        };
        keywords.extend(applies.then_some(keyword));
    }
    sgf.push_text(id, "C", &text);
    sgf.push_text(id, "C", &keywords.join(" "));
    write_markup(&node, sgf, id);
    for (&child, (colour, played)) in next.iter().filter_map(|it| Some((it, it.played?))) {
        let is_sound = child.right || child.is_proven || !next[0].is_proven;
        let added = sgf.add_move(id, colour, played);
        write(
            solved,
            sgf,
            added,
            child,
            is_players(node) && next.len() > 1 && is_sound,
        );
    }
}
