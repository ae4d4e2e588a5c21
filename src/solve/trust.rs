//! Telling a proof from a guess, and from the answer to a question that nobody asked.

use super::siege::Siege;
use super::status;
use super::status::{KoTerms, Status};
use crate::board::Move;
use crate::problem::Outcome;
use crate::prove::{Answer, KoCondition, Open};

/// What the test of a pass may cost beyond a third of the nodes so far.
const NODES_FOR_A_PASS: u64 = 1500;
/// The same for a marked target, which is as likely to be settled as not.
const NODES_FOR_A_MARKED_PASS: u64 = 200_000;

/// How far the search got.
#[derive(Clone, Copy)]
pub enum Finding {
    /// Proven, with its assumptions tested.
    Proven(Status),
    /// Proven, but no move matters. In a book, that means a misread problem.
    Pointless(Status),
    /// Proven, but the diagram may well ask another question.
    Doubtful(Status),
    /// Not proven, for this reason; with the best guess.
    Open(Open, Status),
}

impl Finding {
    pub fn status(self) -> Status {
        let (Finding::Proven(status)
        | Finding::Pointless(status)
        | Finding::Doubtful(status)
        | Finding::Open(_, status)) = self;
        status
    }

    /// Whether more nodes could prove it.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Finding::Open(Open::OutOfBudget(_), _))
    }

    /// A second finding, made in a wider setting. Where two proofs differ neither counts, so that
    /// no budget proves another outcome than a smaller one.
    fn revised(self, again: Finding) -> Finding {
        match again {
            Finding::Proven(other) if other.outcome != self.status().outcome => {
                Finding::Open(Open::Contradicted, other)
            }
            _ => again,
        }
    }
}

/// Tells a pointless proof, which took so many `nodes`, from one in which a move matters.
pub fn appraise(siege: &mut Siege, line: &[Move], finding: Finding, nodes: u64) -> Finding {
    match finding {
        Finding::Proven(status) if !move_matters(siege, line, status, nodes) => {
            Finding::Pointless(status)
        }
        finding => finding,
    }
}

pub fn prove(siege: &mut Siege, line: &[Move]) -> Finding {
    let mut guess = None;
    let reason = match status::prove_status(siege, line, &mut guess) {
        Ok(status) => return Finding::Proven(status),
        Err(reason) => reason,
    };
    let mut guess = guess.unwrap_or(Status::guess(Outcome::Unknown, None));
    match reason {
        Open::OutOfBudget(favourite) => guess.best = guess.best.or(favourite),
        Open::Escapes => guess.outcome = Outcome::Alive,
        _ => {}
    }
    Finding::Open(reason, guess)
}

/// Settling the terms of a ko can widen the setting, and then the ko must hold in that too.
pub fn with_ko_terms(
    siege: &mut Siege,
    line: &[Move],
    mut finding: Finding,
) -> (Finding, Option<KoTerms>) {
    while finding.status().outcome == Outcome::Ko {
        let region = siege.region().points;
        let terms = status::ko_terms(siege, line);
        if region == siege.region().points || !matches!(finding, Finding::Proven(_)) {
            return (finding, Some(terms));
        }
        finding = match prove(siege, line) {
            Finding::Open(Open::OutOfBudget(_), _) => return (finding, Some(terms)),
            again => finding.revised(again),
        };
    }
    (finding, None)
}

/// False if the mover achieves nothing, or a short search shows that a pass does as well.
fn move_matters(siege: &mut Siege, line: &[Move], status: Status, spent: u64) -> bool {
    let condition = KoCondition::to_reach(status.outcome, siege.attacker_moves(line));
    let Some(condition) = condition.filter(|_| status.best.is_some()) else {
        return false;
    };
    // In a ko, moving first may only improve the terms.
    status.outcome == Outcome::Ko || {
        let passed = [line, &[Move::Pass]].concat();
        let nodes = match siege.is_unmarked {
            true => spent / 3 + NODES_FOR_A_PASS,
            false => spent + NODES_FOR_A_MARKED_PASS,
        };
        let is_attacker = siege.attacker_moves(line);
        let holds = |answer: Result<Answer, Open>| answer.is_ok_and(|it| !it.mover_wins);
        !(holds(siege.glance(&passed, condition.running(is_attacker), nodes))
            && holds(siege.ask(&passed, condition, nodes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_that_a_wider_setting_contradicts_leaves_a_guess() {
        let proven = |outcome| Finding::Proven(Status::guess(outcome, None));
        let revised = |outcome| proven(Outcome::Ko).revised(proven(outcome));
        assert!(matches!(revised(Outcome::Ko), Finding::Proven(_)));
        assert!(
            matches!(revised(Outcome::Alive), Finding::Open(_, it) if it.outcome == Outcome::Alive)
        );
    }
}
