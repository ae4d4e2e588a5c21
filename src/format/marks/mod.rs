//! Which lines a file calls right, and which wrong.

mod context;
mod signs;
mod status;
mod words;

pub use signs::calls_right;
pub use words::{KEYWORDS, verdict as verdict_in_words, without_keywords};

use super::error::Repairs;
use super::sgf::SgfTree;
use crate::board::Colour;
use crate::problem::tree::{Basis, Mark, Tree};
use signs::Meaning::{self, *};
use signs::{Cue, VARIATION, is_named, marks_of, texts};

/// For a puzzle, whose flags have become annotations, and whose words are only words.
pub fn judge_by_flags(tree: &mut Tree, sgf: &SgfTree, to_play: Colour) {
    for id in 1..tree.len() {
        let node = tree.node_mut(id);
        let has = |names: &[&str]| names.iter().any(|it| sgf.get(node.source, it).is_some());
        let right = has(&["TE", "GB", "GW"]).then_some(Mark::Right);
        node.mark = right.or(has(&["BM", "WV"]).then_some(Mark::Wrong));
    }
    tree.judge(Basis::Marks, to_play);
}

/// Works out which lines are right. `sources` are the SGF nodes that speak of each move.
pub fn judge(
    tree: &mut Tree,
    sgf: &SgfTree,
    sources: &[Vec<usize>],
    to_play: Colour,
    repairs: &mut Repairs,
) {
    let (mut marks, mut named) = (Vec::<Vec<Cue>>::new(), Vec::new());
    for (id, sources) in sources.iter().enumerate() {
        let node = tree.node(id);
        named.push(
            node.parent.is_some_and(|it| named[it]) || sources.iter().any(|&it| is_named(sgf, it)),
        );
        marks.push(marks_of(node, sgf, sources, to_play, named[id]));
    }
    status::add_marks(tree, sgf, sources, to_play, &mut marks);
    context::settle(tree, sgf, sources, to_play, &mut marks, repairs);

    let has = |test: fn(Meaning) -> bool| marks.iter().flatten().any(|mark| test(mark.0));
    let main_line =
        || std::iter::successors(Some(tree.root()), |it| it.children().next()).map(|it| it.id);
    let main_end = main_line().last().unwrap_or(Tree::ROOT);
    // EasyGo needs no mark on the main line.
    let may_be_easygo =
        main_line().all(|id| marks[id].is_empty()) && !has(|meaning| meaning == Right);
    let otherwise = match () {
        _ if has(|meaning| meaning == Eliminated) => Basis::Elimination,
        _ => Basis::FirstVariation,
    };
    let basis = match () {
        _ if !has(Meaning::is_right) => otherwise,
        _ if may_be_easygo && !has(|meaning| meaning == RightInProse) => {
            Basis::MarksAndFirstVariation
        }
        _ => Basis::Marks,
    };
    let ends_with_player = tree.node(main_end).played.is_some_and(|it| it.0 == to_play);
    if basis == Basis::Marks && may_be_easygo && ends_with_player {
        let at = sgf.properties(tree.node(main_end).source)[0].at;
        let why = "an unmarked main line is right in EasyGo, and wrong elsewhere";
        // A comment that opens with "Correct" is the mark of collections that mark every solution.
        let mut said = sources.iter().flatten().flat_map(|&id| texts(sgf, id));
        if said.any(|(text, _)| text.trim_start().starts_with("Correct")) {
            repairs.add(
                at,
                format!("{why}; beside a line marked Correct it counts as wrong"),
            );
        } else {
            marks[main_end].push((Disputed(why), at));
        }
    }

    let mut read = |disputed: Option<Mark>| -> Vec<bool> {
        for (id, marks) in marks.iter().enumerate() {
            let usual = |it: Meaning| (it == VARIATION).then_some(Mark::Wrong);
            tree.node_mut(id).mark = marks
                .last()
                .and_then(|it| it.0.verdict().or(disputed).or(usual(it.0)));
        }
        let is_marked = (0..tree.len()).any(|id| tree.node(id).mark == Some(Mark::Right));
        let by_marks = is_marked && basis == otherwise;
        tree.judge(if by_marks { Basis::Marks } else { basis }, to_play);
        (0..tree.len()).map(|id| tree.node(id).right).collect()
    };
    let readings = [Some(Mark::Right), Some(Mark::Wrong), None].map(&mut read);
    for id in 0..tree.len() {
        let node = tree.node_mut(id);
        node.is_disputed = id != Tree::ROOT && readings.iter().any(|right| right[id] != node.right);
    }
    for (id, marks) in marks.iter().enumerate() {
        if let (Some(&(Disputed(why), at)), true) = (marks.last(), tree.node(id).is_disputed) {
            repairs.add(
                at,
                format!("{why}; the lines that depend on it are not judged"),
            );
        }
    }
}
