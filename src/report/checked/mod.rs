//! What `check` says about a problem.

mod exhibit;
mod text;

pub use text::Tally;

use serde::Serialize;

use super::words::{fate, line_in_words, outcome_name};
use super::{Diagram, json};
use crate::audit::{Audit, Finding, FindingKind, Undecided, Verdict};
use crate::board::{Colour, Move, Size};
use crate::collection::{Entry, Place};
use crate::problem::Outcome;

const CUT_SHORT: &str = "The budget ran out before every omission had been looked for.";

/// A problem with its audit. It displays as a verdict, and a diagram for each finding.
pub struct Checked<'a> {
    entry: &'a Entry,
    audit: &'a Audit,
    /// The earlier problem that is the same.
    repeats: Option<&'a Place>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    place: &'a Place,
    verdict: Verdict,
    reason: Option<String>,
    reason_code: Option<&'static str>,
    complete: bool,
    outcome: Option<Outcome>,
    repeats: Option<&'a str>,
    findings: Vec<FindingLine>,
}

#[derive(Serialize)]
struct FindingLine {
    kind: &'static str,
    line: Vec<String>,
    evidence: Vec<String>,
    outcome: Option<Outcome>,
    message: String,
}

fn kind_name(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::WrongSolution => "wrong_solution",
        FindingKind::MissedSolution => "missed_solution",
        FindingKind::IllegalMove(_) => "illegal_move",
        FindingKind::UnlistedSolution => "unlisted_solution",
        FindingKind::MissingRefutation => "missing_refutation",
        FindingKind::WeakReply => "weak_reply",
    }
}

fn reason_code(reason: &Undecided) -> &'static str {
    match reason {
        Undecided::NoSolution => "no_solution",
        Undecided::Unproven => "unproven",
        Undecided::Hopeless => "hopeless",
        Undecided::Settled => "settled",
        Undecided::OtherQuestion => "other_question",
        Undecided::TooOpen(_) => "too_open",
        Undecided::WayOut(_) => "way_out",
        Undecided::PartialLife(_) => "partial_life",
        Undecided::OneString(_) => "one_string",
        Undecided::Loose => "loose",
        Undecided::OutOfBudget => "out_of_budget",
    }
}

fn repeat_in_words(name: &str) -> String {
    format!("It repeats {name}.")
}

fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ok => "ok",
        Verdict::Faults => "faults",
        Verdict::Undecided => "undecided",
    }
}

impl<'a> Checked<'a> {
    pub fn new(entry: &'a Entry, audit: &'a Audit, repeats: Option<&'a Place>) -> Checked<'a> {
        Checked {
            entry,
            audit,
            repeats,
        }
    }

    fn size(&self) -> Size {
        self.entry.record.problem.board.size()
    }

    /// One object, with no newline.
    pub fn json(&self) -> String {
        let names = |line: &[(Colour, Move)]| {
            line.iter()
                .map(|&(_, played)| self.size().move_name(played))
                .collect()
        };
        let finding = |finding: &Finding| FindingLine {
            kind: kind_name(finding.kind),
            line: names(&finding.line),
            evidence: names(&finding.evidence),
            outcome: finding.outcome,
            message: self.message(finding),
        };
        let proven = self
            .audit
            .solution
            .as_ref()
            .filter(|solution| solution.proven);
        json::line(&Line {
            place: &self.entry.place,
            verdict: self.audit.verdict(),
            reason: self.reason(),
            reason_code: self.audit.undecided.as_ref().map(reason_code),
            complete: self.audit.complete,
            outcome: proven.map(|solution| solution.outcome),
            repeats: self.repeats.map(|it| &*it.name),
            findings: self.audit.findings.iter().map(finding).collect(),
        })
    }

    fn diagram(&self, line: &[(Colour, Move)]) -> Diagram {
        let target = self.audit.solution.as_ref().map(|solution| solution.target);
        Diagram::of_line(
            &self.entry.record.problem.board,
            target.unwrap_or_default(),
            line,
        )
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
        let reason = self.reason().map(|reason| format!(" {reason}"));
        format!(
            "{}.{}",
            verdict_name(self.audit.verdict()),
            reason.unwrap_or_default()
        )
    }
}
