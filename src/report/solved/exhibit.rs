//! A solved problem as a page and as a figure.

use super::Solved;
use crate::audit::Lesson;
use crate::board::Colour;
use crate::format::SgfTree;
use crate::report::output::Exhibit;
use crate::report::svg::Figure;
use crate::report::words::{capitalised, fate, outcome_name, remarks};
use crate::report::{Tone, page};

pub(super) const CUT_SHORT: &str = "The budget ran out before the tree was complete.";

impl Exhibit for Solved<'_> {
    fn sgf(&self) -> SgfTree {
        self.solution_tree()
    }

    fn page(&self) -> page::Entry {
        let (board, solution) = (&self.problem.board, self.solution);
        let mut entry = page::Entry::of_problem(self.place, board, Some(solution));
        entry.tags.push(match solution.proven {
            true => (Some(Tone::Good), outcome_name(solution.outcome).into()),
            false => (Some(Tone::Warning), "unproven".into()),
        });
        let line = self.whole_line();
        if let Some(lesson) = self.lesson.filter(|lesson| !lesson.steps.is_empty()) {
            entry.playable = true;
            for (id, step) in lesson.steps.iter().enumerate() {
                let comment = self.verdict_in_words(lesson, id).unwrap_or_default();
                entry.add_node(
                    step.parent,
                    (self.colour_of(lesson, id), step.played),
                    step.right,
                    comment,
                );
            }
            entry
                .notes
                .extend((!lesson.complete).then(|| CUT_SHORT.into()));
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

impl Solved<'_> {
    pub(super) fn colour_of(&self, lesson: &Lesson, step: usize) -> Colour {
        let player = self.problem.to_play;
        if lesson.ancestry(step).count().is_multiple_of(2) {
            !player
        } else {
            player
        }
    }

    /// What to say at a step that ends a line, such as "Correct. White is dead."
    pub(super) fn verdict_in_words(&self, lesson: &Lesson, step: usize) -> Option<String> {
        if lesson.children(Some(step)).next().is_some() {
            return None;
        }
        let verdict = if lesson.steps[step].right {
            "Correct."
        } else {
            "Wrong."
        };
        Some(match lesson.ancestry(step).find_map(|step| step.outcome) {
            Some(outcome) => format!("{verdict} {}.", capitalised(&fate(self.solution, outcome))),
            None => verdict.into(),
        })
    }
}
