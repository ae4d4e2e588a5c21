//! An audit as SGF, as a page and as figures.

use super::{CUT_SHORT, Checked, kind_name, repeat_in_words, verdict_name};
use crate::audit::{Finding, FindingKind, Verdict};
use crate::format::SgfTree;
use crate::problem::tree::Tree;
use crate::report::annotate::{add_comment, problem_sgf};
use crate::report::output::Exhibit;
use crate::report::svg::Figure;
use crate::report::words::{answer_sentence, line_in_words};
use crate::report::{Tone, page};

fn tone(finding: &Finding) -> Tone {
    if finding.kind.is_fault() {
        Tone::Bad
    } else {
        Tone::Warning
    }
}

/// The nodes that a finding's line leads to. A file may have it more than once.
fn ends_of(tree: &Tree, finding: &Finding) -> Vec<usize> {
    finding
        .line
        .iter()
        .fold(vec![Tree::ROOT], |nodes, &played| {
            let children = nodes
                .into_iter()
                .flat_map(|id| &tree.node(id).children)
                .copied();
            children
                .filter(|&child| tree.node(child).played == Some(played))
                .collect()
        })
}

impl Exhibit for Checked<'_> {
    /// The file's own tree, with each finding as a comment at the move at issue.
    fn sgf(&self) -> SgfTree {
        let tree = &self.entry.record.variations;
        let (mut sgf, holder) = problem_sgf(&self.entry.record);
        add_comment(
            &mut sgf,
            holder,
            &format!("Check: {}", self.verdict_in_words()),
        );
        for finding in &self.audit.findings {
            let ends = ends_of(tree, finding);
            let node = ends.first().map_or(holder, |&id| tree.node(id).source);
            let mut text = format!("Check: {}", self.message(finding));
            if !finding.evidence.is_empty() {
                text += &format!(" Then: {}.", line_in_words(self.size(), &finding.evidence));
            }
            add_comment(&mut sgf, node, &text);
        }
        sgf
    }

    fn page(&self) -> page::Entry {
        let (record, audit) = (&self.entry.record, self.audit);
        let (board, tree) = (&record.problem.board, &record.variations);
        let mut entry =
            page::Entry::of_problem(&self.entry.place, &record.problem, audit.solution.as_ref());
        let verdict_tone = match audit.verdict() {
            Verdict::Ok => Some(Tone::Good),
            Verdict::Faults => Some(Tone::Bad),
            Verdict::Undecided => None,
        };
        entry
            .tags
            .push((verdict_tone, verdict_name(audit.verdict()).into()));
        let answer = audit
            .solution
            .as_ref()
            .map(|solution| answer_sentence(self.size(), &[], solution));
        entry.answer = self.reason().or(answer).unwrap_or_default();
        entry
            .notes
            .extend((!audit.complete && audit.undecided.is_none()).then(|| CUT_SHORT.into()));
        entry.playable = true;
        entry.preface = tree.node(Tree::ROOT).comment.clone();
        let mut proven = vec![None; tree.len()];
        for finding in audit.findings.iter().filter(|it| it.kind.is_fault()) {
            for id in ends_of(tree, finding) {
                proven[id] = Some(finding.kind == FindingKind::MissedSolution);
            }
        }
        for (id, node) in (0..tree.len()).map(|id| (id, tree.node(id))) {
            if let Some((parent, played)) = node.parent.zip(node.played) {
                // A move has the colour that the proof gives it, and nothing after a failure is right.
                proven[id] = proven[id].or(proven[parent].filter(|&right| !right));
                let right = proven[id].unwrap_or(node.right);
                // The page has no node for the root.
                entry.add_node(parent.checked_sub(1), played, right.into(), &node.comment);
            }
        }
        if let Some(name) = self.repeats {
            entry.tags.push((Some(Tone::Warning), "repeat".into()));
            entry.notes.push(repeat_in_words(&name.short_name()));
        }
        for finding in &audit.findings {
            let tag = (
                Some(tone(finding)),
                kind_name(finding.kind).replace('_', " "),
            );
            if !entry.tags.contains(&tag) {
                entry.tags.push(tag);
            }
            entry.add_finding(
                self.message(finding),
                tone(finding),
                &finding.line,
                &finding.evidence,
            );
        }
        entry.cropped(board)
    }

    /// One for each finding, or else the bare problem.
    fn figures(&self) -> Vec<Figure> {
        let figure = |diagram, caption| Figure {
            diagram,
            title: self.entry.place.short_name(),
            caption: vec![caption],
        };
        if self.audit.findings.is_empty() {
            return vec![figure(self.diagram(&[]), (None, self.verdict_in_words()))];
        }
        (self.audit.findings.iter())
            .map(|finding| {
                figure(
                    self.finding_diagram(finding),
                    (Some(tone(finding)), self.message(finding)),
                )
            })
            .collect()
    }
}
