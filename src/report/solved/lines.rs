//! The author's lines and ours as one tree, and the words on it.

use super::{CUT_SHORT, Solved};
use crate::board::{Bitboard, Point};
use crate::format::{SHAPES, sides_to_play, verdict_in_words, without_keywords};
use crate::problem::Note;
use crate::problem::tree::{Branch, Mark, Tree};
use crate::report::reason;
use crate::report::words::{GUESS, capitalised, fate_of};

impl Solved<'_> {
    /// The file's nodes keep their numbers and their words.
    pub fn lines(&self, has_asides: bool) -> Tree {
        let own = &self.record.variations;
        (self.proofs()).map_or_else(|| own.clone(), |it| own.with_proofs(&it.tree, has_asides))
    }

    /// What a pupil can play, with the question, the target's marks and our verdicts.
    pub(in crate::report) fn commented(&self, has_asides: bool) -> Tree {
        let lines = self.lines(has_asides);
        let mut tree = lines.clone();
        for node in lines.branches() {
            let copy = tree.node_mut(node.id);
            copy.comment = self.corrected(node, &without_earlier_guess(&node.comment));
            (self.remarks_on(node).iter()).for_each(|it| copy.add_comment(it));
            // A page draws the points of a reason in its own way.
            let points = Solved::points_to_mark(node)
                .into_iter()
                .filter(|_| !has_asides);
            points.for_each(|it| copy.add_sign(it, reason::SHAPE.1));
        }
        let root = tree.node_mut(Tree::ROOT);
        root.comment = self.preface();
        self.new_question().inspect(|it| root.add_comment(it));
        if let Some(target) = self.undrawn_target() {
            let (cross, stones) = (SHAPES[0].2, self.problem.board.occupied());
            root.markup
                .retain(|it| it.1 != cross || !stones.contains(it.0));
            target.for_each(|stone| root.add_sign(stone, cross));
        }
        tree.playable(self.problem.board, self.problem.to_play).0
    }

    /// The target, if one is named and the position's own marks do not show it.
    pub(super) fn undrawn_target(&self) -> Option<Bitboard> {
        let drawn = (self.record.variations.root().markup.iter())
            .map(|it| it.0)
            .collect();
        (self.problem.target).filter(|&it| Some(it) != self.record.marked || !it.intersects(drawn))
    }

    /// The file's first comment, without the answers that an earlier run put there.
    pub(super) fn preface(&self) -> String {
        let comment = without_earlier_guess(&self.record.variations.root().comment);
        let ours = [&self.solution.notes[..], &[self.sentence()]].concat();
        Vec::from_iter(
            comment
                .lines()
                .filter(|&line| ours.iter().all(|it| it != line)),
        )
        .join("\n")
    }

    /// The question, unless the file's first comment puts it.
    pub(super) fn new_question(&self) -> Option<String> {
        let (preface, question) = (self.preface(), self.question());
        let is_special = self.problem.goal.is_some()
            || self.problem.all_stones
            || self.proofs().is_some_and(|it| it.asks_status);
        let is_put = preface.contains(&question)
            || !is_special && sides_to_play(&preface) == [self.problem.to_play];
        (!is_put).then_some(question)
    }

    /// The file's mark on a node, if a proof contradicts it.
    pub(super) fn overruled(&self, node: Branch) -> Option<Mark> {
        let own = (node.id < self.record.variations.len())
            .then(|| self.record.variations.node(node.id))?;
        let is_authors = !own.is_disputed && !own.comment.contains(GUESS);
        (own.mark).filter(|&it| {
            is_authors && own.right != node.right && (it == Mark::Right) != node.right
        })
    }

    /// The first words of a comment are its verdict, and the keyword counts anywhere.
    pub(super) fn corrected(&self, node: Branch, comment: &str) -> String {
        match self.overruled(node) {
            Some(Mark::Right) => format!("Wrong.\n{}", without_keywords(comment).0)
                .trim()
                .into(),
            _ => comment.into(),
        }
    }

    /// Whether a proven line ends at a node.
    pub(super) fn is_end(node: Branch) -> bool {
        node.is_proven
            && !(node.children()).any(|it| it.is_aside == node.is_aside && it.right == node.right)
    }

    /// Why the line that ends at a node ends as it does.
    pub(super) fn reason_at(&self, node: Branch) -> Option<String> {
        Some(reason::in_words(
            self.size(),
            !node.played?.0,
            node.why.as_ref()?,
        ))
    }

    /// The points of that reason, unless the node has marks of its own.
    pub(super) fn points_to_mark(node: Branch) -> Vec<Point> {
        let why = node
            .why
            .iter()
            .filter(|it| it.line.is_empty() && node.markup.is_empty());
        why.flat_map(|it| it.points.clone()).collect()
    }

    /// What we add to a node's comment, such as "Correct. White is dead."
    pub(super) fn remarks_on(&self, node: Branch) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.overruled(node).map(|_| {
            let called = if node.right { "wrong" } else { "right" };
            format!("The original calls this line {called}, but the search proves otherwise.")
        }));
        if let (Some(proofs), true) = (self.proofs(), Solved::is_end(node)) {
            let ((goal, best), player) = (proofs.goal, self.problem.to_play);
            let mut since_the_choice = node.ancestry().take_while(|it| it.right == node.right);
            let outcome =
                (since_the_choice.find_map(|it| it.outcome)).or(node.right.then_some(best));
            let fate = outcome.map(|it| {
                capitalised(&fate_of(
                    goal.defender(player),
                    goal,
                    self.solution.all_stones,
                    it,
                )) + "."
            });
            let said = verdict_in_words(&without_keywords(&self.corrected(node, &node.comment)).0);
            let verdict = match (said, node.right) {
                (Some(Mark::Right), true) | (Some(Mark::Wrong), false) => "",
                (_, right) => ["Wrong. ", "Correct. "][usize::from(right)],
            };
            remarks.push(
                format!("{verdict}{}", fate.unwrap_or_default())
                    .trim()
                    .into(),
            );
        }
        remarks.extend(self.reason_at(node));
        remarks.retain(|it| !node.comment.contains(it));
        remarks
    }
}

/// A comment without what an earlier run said of its unfinished search.
pub fn without_earlier_guess(comment: &str) -> String {
    let notes = Note::ABOUT_THE_SEARCH.map(Note::sentence);
    let is_stale =
        |line: &str| line.starts_with(GUESS) || line == CUT_SHORT || notes.contains(&line);
    Vec::from_iter(comment.split('\n').filter(|it| !is_stale(it))).join("\n")
}
