//! Adding to a problem's own SGF.

use crate::format::{Record, SgfTree, sgf_point, write_terms};

/// Copies what says where a position is from, and whose it is.
pub(super) fn add_credits(sgf: &mut SgfTree, record: &Record) {
    for name in "PB PW BR WR DT EV RO PC SO CP GC AN US".split(' ') {
        let values = record
            .sgf
            .main_line()
            .filter_map(|id| record.sgf.get(id, name));
        values
            .last()
            .inspect(|&it| sgf.push(SgfTree::ROOT, name, it));
    }
}

/// All that the file holds on a problem, or a game's position alone, and the node that holds the
/// position. That node says who plays and, if it was named, what the target is.
pub(super) fn problem_sgf(record: &Record) -> (SgfTree, usize) {
    let problem = &record.problem;
    if record.is_game {
        let mut sgf = SgfTree::from_problem(problem);
        add_credits(&mut sgf, record);
        write_terms(&mut sgf, SgfTree::ROOT, problem);
        return (sgf, SgfTree::ROOT);
    }
    let (mut sgf, holder) = (record.sgf.clone(), record.variations.root().source);
    if !sgf.has_move(holder) && sgf.get(holder, "PL") != Some(problem.to_play.letter()) {
        sgf.remove(holder, "PL");
        sgf.push(holder, "PL", problem.to_play.letter());
    }
    if let Some(target) = problem.target.filter(|_| problem.target != record.marked) {
        let stones: Vec<_> = problem.board.occupied().iter().map(sgf_point).collect();
        let is_on_stone = |point: &String| point.contains(':') || stones.contains(point);
        (sgf.properties_mut(holder)).retain(|it| it.name != "MA" || !is_on_stone(&it.value));
        target.for_each(|stone| sgf.push(holder, "MA", sgf_point(stone)));
    }
    write_terms(&mut sgf, holder, problem);
    (sgf, holder)
}

/// Adds a paragraph to a node's comment, unless it is there already.
pub(super) fn add_comment(sgf: &mut SgfTree, node: usize, text: &str) {
    if !sgf.values(node, "C").any(|comment| comment.contains(text)) {
        sgf.push(node, "C", text);
    }
}

/// Rewrites a node's comment, and drops it if nothing is left.
pub(super) fn edit_comment(sgf: &mut SgfTree, node: usize, edit: impl FnOnce(&str) -> String) {
    let old = Vec::from_iter(sgf.values(node, "C")).join("\n");
    let new = edit(&old);
    if new != old {
        sgf.remove(node, "C");
        sgf.push_text(node, "C", new.trim());
    }
}
