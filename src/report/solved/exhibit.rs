//! A solved problem as a page, as a figure, and as an exercise with its key.

use std::iter::successors;

use super::{CUT_SHORT, Solved, sgf, without_earlier_guess};
use crate::board::{Bitboard, Move};
use crate::format::{SgfTree, without_keywords};
use crate::problem::tree::{Branch, Tree};
use crate::problem::{Certainty, Note, Rank, Solution};
use crate::report::output::Exhibit;
use crate::report::svg::Figure;
use crate::report::words::{answer_sentence, capitalised, outcome_for, remarks};
use crate::report::{Diagram, Tone, page, reason};

impl Solved<'_> {
    /// The author's words that go beside the question.
    fn caption(&self) -> String {
        let questions = [
            self.question(),
            format!("{} to play.", self.problem.to_play),
        ];
        let preface = without_keywords(&self.preface()).0;
        let is_number = |line: &str| {
            let name = line.trim().trim_end_matches(['.', ':', ')']);
            let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
            word != name
                && word.split_whitespace().count() <= 1
                && !word.ends_with(|c: char| c.is_ascii_uppercase())
        };
        let lines = (preface.lines())
            .filter(|&line| !is_number(line) && questions.iter().all(|it| it != line));
        Vec::from_iter(lines).join("\n").trim().into()
    }

    /// The stones that a sheet marks: those that the question needs, and that the author has not.
    fn needed_target(&self) -> Bitboard {
        let is_needed = self.solution.is_settled()
            || self.solution.all_stones
            || !self.solution.goal.is_life_and_death();
        let target = (self.proofs().is_some() && is_needed).then_some(self.solution.target);
        let named = (self.problem.target).map(|_| self.undrawn_target().unwrap_or_default());
        named.or(target).unwrap_or_default()
    }

    /// The answer, with each of the right first moves.
    fn answer(&self, root: Branch) -> String {
        let right = Vec::from_iter(root.right_moves().map(|it| it.0));
        let names = self.size().move_names(&right);
        match right[..] {
            _ if self.is_authors() => format!("The author's answer is {}.", names.join(" or ")),
            [] | [Move::Pass, ..] => self.sentence(),
            [first, ref others @ ..] => {
                let solution = Solution {
                    best_move: Some(first),
                    ..self.solution.clone()
                };
                let also = (!others.is_empty())
                    .then(|| format!(" Also right: {}.", names[1..].join(", ")));
                answer_sentence(self.size(), &[], &solution) + &also.unwrap_or_default()
            }
        }
    }

    pub(in crate::report) fn exercise(&self) -> Figure {
        let mut diagram = Diagram::of_line(&self.problem.board, self.needed_target(), &[]);
        diagram.add_markup(&self.record.variations.root().markup);
        Figure::new(diagram, self.question(), [self.caption()])
    }

    /// The first right line with the author's notes on it, and the other right first moves with theirs.
    pub(in crate::report) fn key(&self) -> Figure {
        let (board, player) = (self.problem.board, self.problem.to_play);
        let (tree, _) = self.lines(false).playable(board, player);
        let main = successors(Some(tree.root()), |it| Some(it.right_moves().next()?.1));
        let line = Some(Vec::from_iter(main.clone().filter_map(|it| it.played)));
        let line = (line.filter(|it| !it.is_empty())).unwrap_or_else(|| self.whole_line());
        let mut diagram = Diagram::of_line(&board, self.needed_target(), &line);
        let numbered = main.enumerate().map(|it| (it.0.to_string(), it.1));
        let others =
            (tree.root().right_moves().skip(1)).map(|it| (board.size().move_name(it.0), it.1));
        let mut words = vec![self.answer(tree.root())];
        for (name, node) in numbered.chain(others) {
            diagram.add_markup(&node.markup);
            let text = without_keywords(&without_earlier_guess(&node.comment)).0;
            let is_bare = text.is_empty() || text.trim_end_matches('.') == "Correct";
            words.extend((node.id > 0 && !is_bare).then(|| format!("{name}: {text}")));
        }
        let is_telling =
            |it: &&String| !self.is_authors() && *it != Note::AssumesNothing.sentence();
        words.extend(self.solution.notes.iter().filter(is_telling).cloned());
        let rank = Rank::nearest(self.solution.difficulty);
        // The sheet has numbers of its own, so the problem's name comes last.
        words.push(format!("From {}.", self.place.short_name()));
        Figure::new(diagram, format!("Solution ({rank})"), words)
    }
}

impl Exhibit for Solved<'_> {
    fn sgf(&self) -> SgfTree {
        sgf::solution_tree(self)
    }

    fn sgf_in_place(&self) -> Option<SgfTree> {
        (!self.record.is_game).then(|| self.sgf())
    }

    fn solved(&self) -> Option<&Solved<'_>> {
        Some(self)
    }

    fn pages(&self) -> Vec<page::Entry> {
        let (solution, line, mut tree) = (self.solution, self.whole_line(), self.commented(true));
        let is_authors = self.is_authors() && self.after.is_empty();
        let mut entry = page::Entry::of_problem(
            self.place,
            self.problem,
            Some(solution).filter(|_| !is_authors),
        );
        (entry.question, entry.preface) = (self.question(), self.caption());
        entry.playable = self.is_authors() || self.proofs().is_some();
        if let Some(proofs) = self.proofs() {
            entry.status = proofs.asks_status.then_some(proofs.goal.1);
            entry
                .notes
                .extend((!proofs.complete).then(|| CUT_SHORT.into()));
        } else if !entry.playable {
            tree.add_line(&line, false, None);
        }
        for id in Tree::ROOT..tree.len() {
            tree.node_mut(id).comment = without_keywords(&tree.node(id).comment).0;
        }
        let board = &self.problem.board;
        entry.add_tree(board, &tree);
        let (tone, outcome) = match solution.certainty {
            Certainty::Proven if !is_authors => (
                Tone::Good,
                outcome_for(solution.goal, solution.all_stones, solution.outcome),
            ),
            Certainty::Likely if !is_authors => (Tone::Fair, "likely"),
            _ => (Tone::Warning, "unproven"),
        };
        if self.after.is_empty() {
            // An aside that works is no solution to be named.
            (entry.answer, entry.is_practice) = (self.answer(self.commented(false).root()), true);
            entry
                .notes
                .extend(self.difference().map(|it| capitalised(&it)));
            entry.tags.push((Some(tone), outcome.into()));
            if let Some(why) = solution.why.as_ref().filter(|_| !is_authors) {
                entry.why = reason::in_words(self.size(), solution.to_play, why);
            }
            entry.rank = Some(Rank::nearest(solution.difficulty).to_string());
        } else {
            let (asked, answer) = line.split_at(self.after.len());
            let moves = self.size().move_names(self.after).join(" ");
            (entry.tags).push((Some(Tone::Fair), format!("after {moves}: {outcome}")));
            entry.add_finding(board, (self.sentence(), Tone::Fair), asked, answer);
            entry.starts_at_finding = true;
        }
        vec![entry.cropped(board)]
    }

    fn figures(&self) -> Vec<Figure> {
        let words = [
            vec![self.sentence()],
            remarks(&self.problem.board, self.solution),
        ]
        .concat();
        vec![Figure::new(self.diagram(), self.place.short_name(), words)]
    }
}
