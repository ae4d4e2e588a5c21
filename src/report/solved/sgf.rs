//! The proven lines, merged into the problem's own SGF.

use super::{CUT_SHORT, Solved, without_earlier_guess};
use crate::board::Move;
use crate::format::{SgfTree, sgf_point};
use crate::problem::tree::{Basis, Branch, Mark};
use crate::report::annotate::{add_comment, edit_comment, problem_sgf};
use crate::report::reason::SHAPE;
use crate::report::words::GUESS;

pub fn solution_tree(solved: &Solved) -> SgfTree {
    let ((mut sgf, holder), lines) = (problem_sgf(solved.record), solved.lines(false));
    edit_comment(&mut sgf, holder, without_earlier_guess);
    (solved.new_question()).inspect(|it| add_comment(&mut sgf, holder, it));
    let mut ids = vec![holder];
    for node in lines.branches() {
        let new = node
            .parent
            .zip(node.played)
            .filter(|_| node.id >= solved.record.variations.len());
        ids.push(new.map_or(node.source, |(parent, it)| {
            sgf.add_move(ids[parent], it.0, it.1)
        }));
        if solved.proofs().is_some() {
            mark(solved, &mut sgf, ids[node.id], node);
        }
    }
    if solved.is_authors() && solved.after.is_empty() {
        return sgf;
    }
    // What would give the answer away stands at the move that it is about.
    let (problem, solution) = (solved.problem, solved.solution);
    let first = lines
        .root()
        .moves()
        .filter(|it| it.1.is_proven)
        .min_by_key(|it| !it.1.right);
    let guess =
        (solution.best_move).filter(|&it| problem.board.after(problem.to_play, &[it]).is_ok());
    let line = match solved.after {
        [] => &[first.map(|it| it.0).or(guess).unwrap_or(Move::Pass)],
        after => after,
    };
    let mut id = holder;
    for (count, (colour, played)) in (1..).zip(problem.to_play.alternating(line)) {
        id = lines
            .root()
            .find(&line[..count])
            .map_or_else(|| sgf.add_move(id, colour, played), |it| ids[it.id]);
    }
    if lines.root().find(line).is_none() {
        // Unmarked, it could be read as the solution.
        sgf.push(id, "DO", "");
    }
    edit_comment(&mut sgf, id, without_earlier_guess);
    let sentence = (first.is_none() || !solved.after.is_empty()).then(|| solved.sentence());
    let cut_short = solved
        .proofs()
        .filter(|it| !it.complete)
        .map(|_| CUT_SHORT.into());
    for text in sentence.iter().chain(&solution.notes).chain(&cut_short) {
        add_comment(&mut sgf, id, text);
    }
    sgf
}

/// Puts our verdict on a move, and takes off the marks that it contradicts.
fn mark(solved: &Solved, sgf: &mut SgfTree, id: usize, node: Branch) {
    let (overruled, is_guess) = (
        solved.overruled(node),
        node.is_proven && node.comment.contains(GUESS),
    );
    let stale: &[&str] = match overruled {
        Some(Mark::Right) => &["TE", "IT", "GB", "GW"],
        Some(Mark::Wrong) => &["BM", "WV", "DO"],
        None if is_guess => &["DO"],
        None => &[],
    };
    stale.iter().for_each(|name| sgf.remove(id, name));
    if node.is_proven || overruled.is_some() {
        edit_comment(sgf, id, |it| {
            solved.corrected(node, &without_earlier_guess(it))
        });
    }
    (solved.remarks_on(node).iter()).for_each(|it| add_comment(sgf, id, it));
    for point in Solved::points_to_mark(node) {
        sgf.push(id, SHAPE.0, sgf_point(point));
    }
    let lacks = |sgf: &SgfTree, names: &[&str]| names.iter().all(|it| sgf.get(id, it).is_none());
    let is_choice = node
        .ancestry()
        .nth(1)
        .is_some_and(|it| it.right || it.parent.is_none());
    // Beside marked lines, an unmarked one would now be read as wrong.
    let is_unmarked = node.children.is_empty()
        && !node.is_disputed
        && solved.record.variations.basis() != Basis::Marks;
    if node.right && (Solved::is_end(node) || is_unmarked) {
        // `RIGHT` is for goproblems, and "good for" for other viewers. SGF allows one such judgement.
        add_comment(sgf, id, "RIGHT");
        if lacks(sgf, &["GB", "GW", "DM", "UC"]) {
            sgf.push(id, ["GB", "GW"][solved.problem.to_play as usize], "1");
        }
    } else if !node.right
        && (node.is_proven && is_choice || overruled.is_some())
        && lacks(sgf, &["BM"])
    {
        sgf.push(id, "BM", "1");
    }
}
