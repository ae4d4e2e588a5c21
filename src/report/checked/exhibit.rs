//! An audit as SGF, as a page and as figures.

use super::{CUT_SHORT, Checked, repeat_in_words};
use crate::audit::{Finding, FindingKind};
use crate::board::{Colour, Move};
use crate::format::SgfTree;
use crate::problem::tree::Tree;
use crate::report::annotate::{add_comment, problem_sgf};
use crate::report::json;
use crate::report::output::Exhibit;
use crate::report::svg::Figure;
use crate::report::words::answer_sentence;
use crate::report::{Tone, page};

fn tone(finding: &Finding) -> Tone {
    [Tone::Warning, Tone::Bad][usize::from(finding.kind.is_fault())]
}

/// The nodes that a line leads to. A file may have it more than once.
fn ends_of(tree: &Tree, line: &[(Colour, Move)]) -> Vec<usize> {
    line.iter().fold(vec![Tree::ROOT], |nodes, &played| {
        let children = nodes.into_iter().flat_map(|id| tree.branch(id).children());
        Vec::from_iter(
            children
                .filter(|it| it.played == Some(played))
                .map(|it| it.id),
        )
    })
}

impl Exhibit for Checked<'_> {
    /// The file's own tree, with each finding as a comment at the move at issue.
    fn sgf(&self) -> SgfTree {
        let tree = &self.entry.record.variations;
        let (mut sgf, holder) = problem_sgf(&self.entry.record);
        let verdict = format!("Check: {}", self.verdict_in_words());
        add_comment(&mut sgf, holder, &verdict);
        for finding in &self.audit.findings {
            let ends = ends_of(tree, &finding.line);
            let node = ends.first().map_or(holder, |&id| tree.node(id).source);
            let evidence = self.evidence_in_words(finding).unwrap_or_default();
            let text = format!("Check: {} {evidence}", self.message(finding));
            add_comment(&mut sgf, node, text.trim());
        }
        sgf
    }

    fn sgf_in_place(&self) -> Option<SgfTree> {
        (!self.entry.record.is_game).then(|| self.sgf())
    }

    fn pages(&self) -> Vec<page::Entry> {
        let (record, audit, solution) =
            (&self.entry.record, self.audit, self.audit.solution.as_ref());
        let mut entry = page::Entry::of_problem(&self.entry.place, &record.problem, solution);
        let verdict_tone = [Some(Tone::Good), Some(Tone::Bad), None][audit.verdict() as usize];
        (entry.tags).push((verdict_tone, json::name(audit.verdict())));
        let answer = solution.map(|it| answer_sentence(self.size(), &[], it));
        entry.answer = self.reason().or(answer).unwrap_or_default();
        (entry.notes)
            .extend((!audit.complete && audit.undecided.is_none()).then(|| CUT_SHORT.into()));
        (entry.playable, entry.preface) = (true, record.variations.root().comment.clone());
        // A move has the colour that the proof gives it.
        let mut proofs = Tree::new(Tree::ROOT);
        for finding in audit.findings.iter().filter(|it| it.kind.is_fault()) {
            for count in 1..=finding.line.len() {
                let given = ends_of(&record.variations, &finding.line[..count]);
                let is_right = match count == finding.line.len() {
                    true => finding.kind == FindingKind::MissedSolution,
                    false => given.iter().any(|&id| record.variations.node(id).right),
                };
                proofs.add_line(&finding.line[..count], is_right, None);
            }
        }
        let board = &record.problem.board;
        entry.add_tree(board, &record.variations.with_proofs(&proofs, false));
        if let Some(earlier) = &self.repeats {
            entry.tags.push((Some(Tone::Warning), "repeat".into()));
            entry.notes.push(repeat_in_words(&earlier.short_name()));
        }
        for it in &audit.findings {
            let tag = (Some(tone(it)), json::name(it.kind).replace('_', " "));
            entry
                .tags
                .extend((!entry.tags.contains(&tag)).then_some(tag));
            entry.add_finding(board, (self.message(it), tone(it)), &it.line, &it.evidence);
        }
        vec![entry.cropped(board)]
    }

    /// One for each finding, or else the bare problem.
    fn figures(&self) -> Vec<Figure> {
        let (name, findings) = (self.entry.place.short_name(), &self.audit.findings);
        let figure = |it| Figure {
            diagram: self.finding_diagram(it),
            title: name.clone(),
            caption: vec![(Some(tone(it)), self.message(it))],
        };
        let bare = || Figure::new(self.diagram(&[]), name.clone(), [self.verdict_in_words()]);
        Vec::from_iter(
            findings
                .iter()
                .map(figure)
                .chain(findings.is_empty().then(bare)),
        )
    }
}
