//! A solved problem as a page and as a figure.

use super::{CUT_SHORT, Solved, sgf};
use crate::format::SgfTree;
use crate::problem::{Rank, Solution};
use crate::report::output::Exhibit;
use crate::report::page::{self, Standing};
use crate::report::svg::Figure;
use crate::report::words::{outcome_name, remarks};
use crate::report::{Diagram, Tone};
use crate::teach::SolutionTree;

impl Solved<'_> {
    fn add_tree(&self, entry: &mut page::Entry, tree: &SolutionTree) {
        entry.playable = true;
        entry.status = (tree.goal.filter(|_| tree.asks_status)).map(|it| it.1);
        for (id, step) in tree.steps().iter().enumerate() {
            let standing = Standing {
                right: step.right,
                is_aside: id >= tree.main_steps().len(),
            };
            let comment = self.verdict_in_words(tree, id).unwrap_or_default();
            let played = (self.colour_of(tree, id), step.played);
            entry.add_node(step.parent, played, standing, &comment);
        }
        entry
            .notes
            .extend((!tree.complete).then(|| CUT_SHORT.into()));
    }
}

impl Exhibit for Solved<'_> {
    fn sgf(&self) -> SgfTree {
        sgf::solution_tree(self)
    }

    fn solution(&self) -> Option<&Solution> {
        Some(self.solution).filter(|_| self.after.is_empty())
    }

    fn page(&self) -> page::Entry {
        let (board, solution) = (&self.problem.board, self.solution);
        let mut entry = page::Entry::of_problem(self.place, self.problem, Some(solution));
        (entry.question, entry.preface) = (self.question(), self.authors_question());
        let line = self.whole_line();
        match self.tree.filter(|tree| !tree.steps().is_empty()) {
            Some(tree) => self.add_tree(&mut entry, tree),
            None => {
                for (id, &played) in line.iter().enumerate() {
                    entry.add_node(id.checked_sub(1), played, false.into(), "");
                }
            }
        }
        let (tone, outcome) = match solution.proven {
            true => (Tone::Good, outcome_name(solution.outcome)),
            false => (Tone::Warning, "unproven"),
        };
        if self.after.is_empty() {
            (entry.answer, entry.is_practice) = (self.sentence(), true);
            entry.tags.push((Some(tone), outcome.into()));
            entry.rank = Some(Rank::nearest(solution.difficulty).to_string());
        } else {
            let (asked, answer) = line.split_at(self.after.len());
            let moves = self.size().move_names(self.after).join(" ");
            entry
                .tags
                .push((Some(Tone::Fair), format!("after {moves}: {outcome}")));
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
            title: self.place.short_name(),
            caption: words.map(|text| (None, text)).collect(),
        }]
    }

    fn exercise(&self) -> Option<[Figure; 2]> {
        let (board, solution) = (&self.problem.board, self.solution);
        // The marks of a sheet are those that the question needs.
        let is_marked = self.problem.target.is_some()
            || solution.is_settled()
            || !solution.goal.is_life_and_death();
        let target = Some(solution.target)
            .filter(|_| is_marked)
            .unwrap_or_default();
        let preface = Some(self.authors_question()).filter(|it| !it.is_empty());
        let question = Figure {
            diagram: Diagram::of_line(board, target, &[]),
            title: self.question(),
            caption: preface.map(|it| (None, it)).into_iter().collect(),
        };
        let rank = Rank::nearest(solution.difficulty);
        let answer = Figure {
            diagram: Diagram::of_line(board, target, &self.whole_line()),
            title: format!("{} ({rank})", self.place.short_name()),
            caption: vec![(None, self.sentence())],
        };
        Some([question, answer])
    }
}
