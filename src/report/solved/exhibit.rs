//! A solved problem as a page and as a figure.

use super::{CUT_SHORT, Solved, sgf};
use crate::format::SgfTree;
use crate::report::output::Exhibit;
use crate::report::svg::Figure;
use crate::report::words::{outcome_name, remarks};
use crate::report::{Tone, page};

impl Exhibit for Solved<'_> {
    fn sgf(&self) -> SgfTree {
        sgf::solution_tree(self)
    }

    fn page(&self) -> page::Entry {
        let (board, solution) = (&self.problem.board, self.solution);
        let mut entry = page::Entry::of_problem(self.place, board, Some(solution));
        entry.tags.push(match solution.proven {
            true => (Some(Tone::Good), outcome_name(solution.outcome).into()),
            false => (Some(Tone::Warning), "unproven".into()),
        });
        let line = self.whole_line();
        if let Some(tree) = self.tree.filter(|tree| !tree.steps.is_empty()) {
            entry.playable = true;
            for (id, step) in tree.steps.iter().enumerate() {
                let comment = self.verdict_in_words(tree, id).unwrap_or_default();
                entry.add_node(
                    step.parent,
                    (self.colour_of(tree, id), step.played),
                    step.right,
                    comment,
                );
            }
            entry
                .notes
                .extend((!tree.complete).then(|| CUT_SHORT.into()));
        } else {
            for (id, &played) in line.iter().enumerate() {
                entry.add_node(id.checked_sub(1), played, false, String::new());
            }
        }
        if self.after.is_empty() {
            entry.answer = self.sentence();
        } else {
            let (asked, answer) = line.split_at(self.after.len());
            entry.add_finding(self.sentence(), Tone::Fair, asked, answer);
            entry.starts_at_finding = true;
        }
        entry.cropped(board)
    }

    fn figures(&self) -> Vec<Figure> {
        let words = [self.sentence()]
            .into_iter()
            .chain(remarks(&self.problem.board, self.solution));
        vec![Figure {
            diagram: self.diagram(),
            title: self.place.name.clone(),
            caption: words.map(|text| (None, text)).collect(),
        }]
    }
}
