//! SGF for goproblems.com, by its "Problem Construction Basics": the colours alternate, there is no
//! pass and no node without a move, and `RIGHT` ends each right line. It replies with the first branch.

use super::{Branch, Puzzle};
use crate::board::Move;
use crate::format::SgfTree;

/// The site finds it anywhere in a comment.
const KEYWORD: &str = "RIGHT";

pub fn sgf(puzzle: &Puzzle) -> SgfTree {
    let mut sgf = SgfTree::from_problem(&puzzle.problem);
    write(&mut sgf, SgfTree::ROOT, &puzzle.start);
    sgf
}

fn write(sgf: &mut SgfTree, node: usize, branch: &Branch) {
    // "COPYRIGHT" must not solve the problem.
    let comment = branch.comment.replace(KEYWORD, "Right");
    if !comment.is_empty() {
        sgf.push(node, "C", comment);
    }
    if branch.right && branch.branches.is_empty() {
        sgf.push(node, "C", KEYWORD);
    }
    for next in &branch.branches {
        if let Some((colour, point)) = next.played {
            let child = sgf.add_move(node, colour, Move::Play(point));
            write(sgf, child, next);
        }
    }
}
