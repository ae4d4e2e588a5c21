//! A solution tree, merged into the problem's own SGF.

use super::Solved;
use super::exhibit::CUT_SHORT;
use crate::audit::Lesson;
use crate::board::Colour;
use crate::format::SgfTree;
use crate::problem::tree::{Basis, Tree, Verdict};
use crate::report::annotate::{add_comment, problem_sgf};
use crate::report::words::question;

impl Solved<'_> {
    pub(super) fn solution_tree(&self) -> SgfTree {
        let (mut sgf, holder) = problem_sgf(self.record);
        let lesson = self.lesson.filter(|lesson| !lesson.steps.is_empty());
        // With a tree to try, the first comment does not give the move away.
        let opening = match lesson {
            Some(_) if self.after.is_empty() => question(self.solution),
            _ => self.sentence(),
        };
        for text in [&opening].into_iter().chain(&self.solution.notes) {
            add_comment(&mut sgf, holder, text);
        }
        if let Some(lesson) = lesson {
            if !lesson.complete {
                add_comment(&mut sgf, holder, CUT_SHORT);
            }
            let nodes = self.mark_own_variations(&mut sgf, lesson);
            self.add_new_variations(&mut sgf, holder, lesson, nodes);
        }
        sgf
    }

    /// Puts our verdicts on the file's own lines, and gives each step's SGF node if the file has one.
    fn mark_own_variations(&self, sgf: &mut SgfTree, lesson: &Lesson) -> Vec<Option<usize>> {
        #[derive(Clone, Copy)]
        enum Standing {
            /// At this step, or at the start.
            Judged(Option<usize>),
            /// Past the end of the lesson, in a line that has failed or not.
            Beyond { has_failed: bool },
        }
        let variations = &self.record.variations;
        let mut nodes = vec![None; lesson.steps.len()];
        let mut standings = vec![Standing::Judged(None)];
        for node in (1..variations.len()).map(|id| variations.node(id)) {
            let standing = match (standings[node.parent.unwrap_or(Tree::ROOT)], node.played) {
                (Standing::Judged(above), Some((colour, played))) => {
                    let step = lesson.step_after(above, played);
                    let has_failed = above.is_some_and(|above| !lesson.steps[above].right);
                    step.filter(|&step| self.colour_of(lesson, step) == colour)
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
                    !lesson.steps[step].right
                }
                Standing::Judged(None) => false,
                Standing::Beyond { has_failed } => has_failed,
            };
            let is_unmarked_solution = node.right
                && !node.is_disputed
                && node.children.is_empty()
                && variations.basis() != Basis::Marks;
            if has_failed && node.mark == Some(Verdict::Right) {
                overrule(sgf, node.source, &["TE", "IT", "GB", "GW"], "right");
                mark_bad(sgf, node.source);
            } else if !has_failed
                && is_unmarked_solution
                && matches!(standing, Standing::Beyond { .. })
            {
                // Beside marked lines, an unmarked one would now be read as wrong.
                self.mark_right(sgf, node.source);
            }
        }
        nodes
    }

    fn add_new_variations(
        &self,
        sgf: &mut SgfTree,
        holder: usize,
        lesson: &Lesson,
        own: Vec<Option<usize>>,
    ) {
        let mut nodes: Vec<usize> = Vec::new();
        for (id, step) in lesson.steps.iter().enumerate() {
            let parent = step.parent.map_or(holder, |parent| nodes[parent]);
            let node = own[id]
                .unwrap_or_else(|| sgf.add_move(parent, self.colour_of(lesson, id), step.played));
            nodes.push(node);
            if !step.right && step.parent.is_none_or(|parent| lesson.steps[parent].right) {
                mark_bad(sgf, node);
            } else if step.right && sgf.get(node, "WV").is_some() {
                overrule(sgf, node, &["WV"], "wrong");
            }
            if let Some(words) = self.verdict_in_words(lesson, id) {
                add_comment(sgf, node, &words);
                if step.right {
                    self.mark_right(sgf, node);
                }
            }
        }
    }

    /// `RIGHT` is for goproblems, and "good for" that colour for other viewers.
    fn mark_right(&self, sgf: &mut SgfTree, node: usize) {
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
            sgf.push(
                node,
                if self.problem.to_play == Colour::Black {
                    "GB"
                } else {
                    "GW"
                },
                "1",
            );
        }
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
