//! What is amiss in a tree.

use crate::board::{Colour, IllegalMove, Move};
use crate::problem::Outcome;

/// The moves with their colours.
pub fn alternating(first: Colour, moves: &[Move]) -> Vec<(Colour, Move)> {
    let colours = [first, !first].into_iter().cycle();
    colours.zip(moves.iter().copied()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A line marked right throws away the best outcome.
    WrongSolution,
    /// A move that the file treats as wrong reaches the best outcome.
    MissedSolution,
    IllegalMove(IllegalMove),
    /// A first move that is not in the file reaches the best outcome.
    UnlistedSolution,
    /// A wrong move has no reply, or none that refutes it.
    MissingRefutation,
    /// A right line lacks the opponent's most stubborn answer.
    WeakReply,
}

impl Kind {
    /// Whether the file is wrong, and not just incomplete.
    pub fn is_fault(self) -> bool {
        matches!(
            self,
            Kind::WrongSolution | Kind::MissedSolution | Kind::IllegalMove(_)
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    /// From the start to the move at issue.
    pub line: Vec<(Colour, Move)>,
    /// The moves after `line` that show why.
    pub evidence: Vec<(Colour, Move)>,
    /// The target's fate after `line`.
    pub outcome: Option<Outcome>,
}

impl Finding {
    pub(super) fn new(kind: Kind, line: Vec<(Colour, Move)>) -> Finding {
        Finding {
            kind,
            line,
            evidence: Vec::new(),
            outcome: None,
        }
    }
}
