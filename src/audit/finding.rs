//! What is amiss in a tree.

use crate::board::{Colour, IllegalMove, Move};
use crate::problem::Outcome;
use crate::solve::Judge;

/// The kinds of fault and of omission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// A line marked right throws away the best outcome.
    WrongSolution,
    /// A move that the file treats as wrong reaches the best outcome.
    MissedSolution,
    /// A move cannot be played.
    IllegalMove(#[serde(skip)] IllegalMove),
    /// A first move that is not in the file reaches the best outcome.
    UnlistedSolution,
    /// A wrong move has no reply, or none that refutes it.
    MissingRefutation,
    /// A right line lacks the opponent's most stubborn answer.
    WeakReply,
}

impl FindingKind {
    /// Whether the file is wrong, and not just incomplete.
    pub fn is_fault(self) -> bool {
        matches!(
            self,
            FindingKind::WrongSolution | FindingKind::MissedSolution | FindingKind::IllegalMove(_)
        )
    }
}

/// One thing that is amiss in a tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// From the start to the move at issue.
    pub line: Vec<(Colour, Move)>,
    /// The moves after `line` that show why.
    pub evidence: Vec<(Colour, Move)>,
    /// The target's fate after `line`.
    pub outcome: Option<Outcome>,
}

impl Finding {
    pub(super) fn new(
        judge: &mut Judge,
        kind: FindingKind,
        line: &[Move],
        evidence: &[Move],
    ) -> Finding {
        Finding {
            kind,
            line: judge.mover(&[]).alternating(line),
            evidence: judge.mover(line).alternating(evidence),
            outcome: judge.outcome(line),
        }
    }
}
