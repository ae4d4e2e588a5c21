//! What `check` says about a problem.

mod exhibit;
mod text;

pub use text::Tally;

use serde_json::json;

use super::Diagram;
use super::words::{capitalised, fate, line_in_words, outcome_name};
use crate::audit::{Audit, Finding, FindingKind, Undecided};
use crate::board::{Colour, Move, Size};
use crate::collection::{Entry, Place};
use crate::problem::Outcome;

const CUT_SHORT: &str = "The budget ran out before every omission had been looked for.";

/// A problem with its audit. It displays as a verdict, and a diagram for each finding.
pub struct Checked<'a> {
    pub entry: &'a Entry,
    pub audit: &'a Audit,
    /// The earlier problem that is the same.
    pub repeats: Option<Place>,
}

fn repeat_in_words(name: &str) -> String {
    format!("It repeats {name}.")
}

impl Checked<'_> {
    fn size(&self) -> Size {
        self.entry.record.problem.board.size()
    }

    /// One object, with no newline.
    pub fn json(&self) -> String {
        let (size, audit, place) = (self.size(), self.audit, &self.entry.place);
        let names =
            |line: &[(Colour, Move)]| Vec::from_iter(line.iter().map(|it| size.move_name(it.1)));
        let finding = |it: &Finding| {
            json!({
                "kind": it.kind,
                "line": names(&it.line),
                "evidence": names(&it.evidence),
                "outcome": it.outcome,
                "message": self.message(it),
            })
        };
        let solution = audit.solution.as_ref();
        super::json::line(&json!({
            "file": place.file,
            "index": place.index,
            "name": place.name,
            "verdict": audit.verdict(),
            "reason": self.reason(),
            "reason_code": audit.undecided,
            "complete": audit.complete,
            "outcome": solution.filter(|it| it.proven).map(|it| it.outcome),
            "target": solution.map(|it| size.vertices(it.target)),
            "region": solution.map(|it| size.vertices(it.region)),
            "repeats": self.repeats.as_ref().map(|it| &it.name),
            "findings": Vec::from_iter(audit.findings.iter().map(finding)),
        }))
    }

    /// Such as "Then: Black B1, White C1. White is alive."
    fn evidence_in_words(&self, finding: &Finding) -> Option<String> {
        let result = (self.audit.solution.as_ref().zip(finding.outcome))
            .map_or(String::new(), |it| {
                format!(" {}.", capitalised(&fate(it.0, it.1)))
            });
        let line = line_in_words(self.size(), &finding.evidence);
        (!line.is_empty()).then(|| format!("Then: {line}.{result}"))
    }

    fn diagram(&self, line: &[(Colour, Move)]) -> Diagram {
        let target = self.audit.solution.as_ref().map(|solution| solution.target);
        let board = &self.entry.record.problem.board;
        Diagram::of_line(board, target.unwrap_or_default(), line)
    }

    fn finding_diagram(&self, finding: &Finding) -> Diagram {
        self.diagram(&[&finding.line[..], &finding.evidence].concat())
    }

    /// Why some or all of the tree was not judged.
    fn reason(&self) -> Option<String> {
        let player = self.entry.record.problem.to_play;
        let result = (self.audit.solution.as_ref())
            .map_or_else(String::new, |solution| fate(solution, solution.outcome));
        let elsewhere = "so the problem may be about points, shape or other stones";
        let names = |line: &[_]| self.size().move_names(line).join(" ");
        Some(match self.audit.undecided.as_ref()? {
            Undecided::NoSolution if self.entry.record.variations.disputed_first_moves().count() > 0 => {
                "Programs disagree on what the file's marks mean. Put RIGHT in a comment at the end of each right line.".into()
            }
            Undecided::NoSolution => format!("The file gives no solution for {player}."),
            Undecided::Unproven => {
                "The problem was not proven within the budget, in a region that can be trusted."
                    .into()
            }
            Undecided::Hopeless => format!("Whatever {player} plays, {result}, {elsewhere}."),
            Undecided::Settled => format!("Even if {player} plays elsewhere, {result}, {elsewhere}."),
            Undecided::OtherQuestion => format!(
                "The file's lines do not fit the target that was inferred, {elsewhere}. Mark the target to settle it."
            ),
            Undecided::TooOpen(line) => format!("After {} the fight is too open to prove.", names(line)),
            Undecided::WayOut(line) => format!(
                "The file's mark on {} is wrong only if the target can escape, or join stones that the proof takes to be safe.",
                names(line)
            ),
            Undecided::PartialLife(line) => format!(
                "The file calls {} wrong. It saves a part of the target, so the problem may be to save all of it.",
                names(line)
            ),
            Undecided::OneString(line) => format!(
                "The file's mark on {} is wrong only if the problem is about one string alone. Mark the target to settle it.",
                names(line)
            ),
            Undecided::Loose => format!("Many first moves that the file lacks work too, {elsewhere}."),
            Undecided::OutOfBudget => "The budget ran out before every move was judged.".into(),
        })
    }

    /// A finding in a sentence or two.
    fn message(&self, finding: &Finding) -> String {
        let (earlier, last) = finding.line.split_at(finding.line.len() - 1);
        let played = line_in_words(self.size(), last);
        let reply = line_in_words(self.size(), finding.evidence.get(..1).unwrap_or_default());
        let solution = self.audit.solution.as_ref();
        let result = (solution.zip(finding.outcome))
            .map_or_else(String::new, |(solution, outcome)| {
                format!(": {}", fate(solution, outcome))
            });
        let claim = match finding.kind {
            FindingKind::WrongSolution => {
                let best = solution.map_or(Outcome::Unknown, |solution| solution.outcome);
                format!(
                    "{played} is marked right but fails{result}. The best outcome is {}",
                    outcome_name(best)
                )
            }
            FindingKind::MissedSolution => {
                format!("{played} is treated as wrong but works{result}")
            }
            FindingKind::IllegalMove(cause) => format!("{played} cannot be played: {cause}"),
            FindingKind::UnlistedSolution => {
                format!("{played} is not in the file but works{result}")
            }
            FindingKind::MissingRefutation => format!(
                "{played} is wrong, but no reply in the file shows why. {reply} does{result}"
            ),
            FindingKind::WeakReply => {
                format!("{played} is right, but the file lacks the stubborn reply {reply}")
            }
        };
        match earlier {
            [] => format!("{claim}."),
            _ => format!("After {}: {claim}.", line_in_words(self.size(), earlier)),
        }
    }

    fn verdict_in_words(&self) -> String {
        let (name, reason) = (super::json::name(self.audit.verdict()), self.reason());
        format!("{name}. {}", reason.unwrap_or_default())
            .trim()
            .into()
    }
}
