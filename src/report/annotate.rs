//! Adding to a problem's own SGF.

use crate::board::Colour;
use crate::format::{Record, SgfTree, sgf_point};
use crate::problem::tree::Tree;

/// What says which game a position is from.
const GAME_INFO: [&str; 11] = [
    "PB", "PW", "BR", "WR", "DT", "EV", "RO", "PC", "SO", "CP", "GC",
];

/// All that the file holds on a problem, or a game's position alone, and the node that holds the
/// position. That node says who plays and, if it was named, what the target is.
pub(super) fn problem_sgf(record: &Record) -> (SgfTree, usize) {
    let problem = &record.problem;
    if record.is_game {
        let mut sgf = SgfTree::from_problem(problem);
        for name in GAME_INFO {
            for value in record.sgf.values(SgfTree::ROOT, name) {
                sgf.push(SgfTree::ROOT, name, value);
            }
        }
        return (sgf, SgfTree::ROOT);
    }
    let (mut sgf, holder) = (
        record.sgf.clone(),
        record.variations.node(Tree::ROOT).source,
    );
    if Colour::BOTH
        .iter()
        .all(|colour| sgf.get(holder, colour.letter()).is_none())
    {
        sgf.set(holder, "PL", problem.to_play.letter());
    }
    if let Some(target) = problem.target {
        let named: Vec<_> = target.iter().map(sgf_point).collect();
        let is_marked = |name| {
            named.iter().any(|point| {
                sgf.values(holder, name)
                    .any(|value| value.contains(':') || value == point)
            })
        };
        if !["MA", "TR", "SQ", "CR"].into_iter().any(is_marked) {
            let stones: Vec<_> = problem.board.occupied().iter().map(sgf_point).collect();
            sgf.remove_if(holder, "MA", |point| {
                stones.iter().any(|stone| stone == point)
            });
            named
                .into_iter()
                .for_each(|point| sgf.push(holder, "MA", point));
        }
    }
    (sgf, holder)
}

/// Adds a paragraph to a node's comment, unless it is there already.
pub(super) fn add_comment(sgf: &mut SgfTree, node: usize, text: &str) {
    if !sgf.values(node, "C").any(|comment| comment.contains(text)) {
        sgf.push(node, "C", text);
    }
}
