//! A solution tree, merged into the problem's own SGF.

use super::{CUT_SHORT, Solved, without_earlier_guess};
use crate::format::{SgfTree, without_keyword};
use crate::problem::tree::{Basis, Mark, Tree};
use crate::report::annotate::{add_comment, edit_comment, problem_sgf};
use crate::teach::SolutionTree;

pub fn solution_tree(solved: &Solved) -> SgfTree {
    let (mut sgf, holder) = problem_sgf(solved.record);
    edit_comment(&mut sgf, holder, without_earlier_guess);
    let tree = solved.tree.filter(|tree| !tree.steps().is_empty());
    // With a tree to try, the first comment does not give the move away.
    let opening = match tree {
        Some(_) if solved.after.is_empty() => solved.question(),
        _ => solved.sentence(),
    };
    for text in [&opening].into_iter().chain(&solved.solution.notes) {
        add_comment(&mut sgf, holder, text);
    }
    if let Some(tree) = tree {
        if !tree.complete {
            add_comment(&mut sgf, holder, CUT_SHORT);
        }
        let nodes = mark_own_variations(solved, &mut sgf, tree);
        add_new_variations(solved, &mut sgf, holder, tree, nodes);
    }
    sgf
}

/// Puts our verdicts on the file's own lines, and gives each step's SGF node if the file has one.
fn mark_own_variations(
    solved: &Solved,
    sgf: &mut SgfTree,
    tree: &SolutionTree,
) -> Vec<Option<usize>> {
    #[derive(Clone, Copy)]
    enum Standing {
        /// At this step, or at the start.
        Judged(Option<usize>),
        /// Past the end of the tree, in a line that has failed or not.
        Beyond { has_failed: bool },
    }
    let variations = &solved.record.variations;
    let mut nodes = vec![None; tree.main_steps().len()];
    let mut standings = vec![Standing::Judged(None)];
    for node in (1..variations.len()).map(|id| variations.node(id)) {
        let standing = match (standings[node.parent.unwrap_or(Tree::ROOT)], node.played) {
            (Standing::Judged(above), Some((colour, played))) => {
                let step = (tree.step_after(above, played)).filter(|&it| it < nodes.len());
                let has_failed = above.is_some_and(|above| !tree.steps()[above].right);
                step.filter(|&step| solved.colour_of(tree, step) == colour)
                    .map_or(Standing::Beyond { has_failed }, |step| {
                        Standing::Judged(Some(step))
                    })
            }
            (beyond, _) => beyond,
        };
        standings.push(standing);
        let has_failed = match standing {
            Standing::Judged(Some(step)) => {
                nodes[step].get_or_insert(node.source);
                !tree.steps()[step].right
            }
            Standing::Judged(None) => false,
            Standing::Beyond { has_failed } => has_failed,
        };
        let is_unmarked_solution = node.right
            && !node.is_disputed
            && node.children.is_empty()
            && variations.basis() != Basis::Marks;
        if has_failed && node.mark == Some(Mark::Right) {
            overrule(sgf, node.source, &["TE", "IT", "GB", "GW"], "right");
            // The first words of a comment are its verdict, and the keyword counts anywhere.
            edit_comment(sgf, node.source, |it| {
                format!("Wrong.\n{}", without_keyword(it))
            });
            mark_bad(sgf, node.source);
        } else if !has_failed && is_unmarked_solution && matches!(standing, Standing::Beyond { .. })
        {
            // Beside marked lines, an unmarked one would now be read as wrong.
            mark_right(solved, sgf, node.source);
        }
    }
    nodes
}

fn add_new_variations(
    solved: &Solved,
    sgf: &mut SgfTree,
    holder: usize,
    tree: &SolutionTree,
    own: Vec<Option<usize>>,
) {
    let mut nodes: Vec<usize> = Vec::new();
    for (id, step) in tree.main_steps().iter().enumerate() {
        let parent = step.parent.map_or(holder, |parent| nodes[parent]);
        let node = own[id]
            .unwrap_or_else(|| sgf.add_move(parent, solved.colour_of(tree, id), step.played));
        nodes.push(node);
        if !step.right && step.parent.is_none_or(|parent| tree.steps()[parent].right) {
            mark_bad(sgf, node);
        } else if step.right && sgf.get(node, "WV").is_some() {
            overrule(sgf, node, &["WV"], "wrong");
        }
        if let Some(words) = solved.verdict_in_words(tree, id) {
            add_comment(sgf, node, &words);
            if step.right {
                mark_right(solved, sgf, node);
            }
        }
    }
}

/// `RIGHT` is for goproblems, and "good for" that colour for other viewers.
fn mark_right(solved: &Solved, sgf: &mut SgfTree, node: usize) {
    if ["BM", "WV"]
        .iter()
        .any(|name| sgf.get(node, name).is_some())
    {
        overrule(sgf, node, &["BM", "WV"], "wrong");
    }
    add_comment(sgf, node, "RIGHT");
    // SGF allows one such judgement in a node.
    if ["GB", "GW", "DM", "UC"]
        .iter()
        .all(|name| sgf.get(node, name).is_none())
    {
        sgf.push(node, ["GB", "GW"][solved.problem.to_play as usize], "1");
    }
}

fn mark_bad(sgf: &mut SgfTree, node: usize) {
    if sgf.get(node, "BM").is_none() {
        sgf.push(node, "BM", "1");
    }
}

/// Takes off marks that a proof contradicts, and says so.
fn overrule(sgf: &mut SgfTree, node: usize, marks: &[&str], called: &str) {
    marks.iter().for_each(|name| sgf.remove(node, name));
    add_comment(
        sgf,
        node,
        &format!("The original calls this line {called}, but the search proves otherwise."),
    );
}
