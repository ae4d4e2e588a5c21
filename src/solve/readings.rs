//! Choosing what an unmarked diagram is about.
//!
//! In a book a move matters, and few moves work. A reading that fails this test gives way to a
//! rival that passes it.

use super::siege::{Front, Siege};
use super::status::Status;
use super::trust;
use super::trust::Finding;
use crate::board::{Bitboard, Move};
use crate::problem::Outcome;
use crate::prove::Level;

/// What each rival reading may cost.
const NODES_A_TRY: u64 = 25_000;
/// What the test of one more solution may cost beyond an eighth of the nodes so far.
const NODES_A_SOLUTION: u64 = 1500;
const MOST_SOLUTIONS: usize = 4;
/// The count of solutions ends when so many moves have failed.
const MOST_FAILURES: usize = 3;

/// The finding for the best reading, which the siege is left with, and whether that is a rival.
pub fn read_diagram(siege: &mut Siege) -> (Finding, bool) {
    let finding = trust::find(siege, &[]);
    let status = match finding {
        _ if !siege.is_unmarked => return (finding, false),
        Finding::Proven(status) if is_loose(siege, status) => status,
        Finding::Proven(_) => return (finding, false),
        Finding::Open(_, guess) if guess.outcome == Outcome::Unknown => return (finding, false),
        Finding::Pointless(status) | Finding::Loose(status) | Finding::Open(_, status) => status,
    };
    let succeeds = Level::to_reach(status.outcome, siege.attacker_moves(&[])).is_some();
    if let Some(found) = try_rivals(siege, succeeds) {
        return (found, true);
    }
    let finding = match finding {
        Finding::Proven(status) => Finding::Loose(status),
        Finding::Pointless(status) if status.outcome == Outcome::Dead && !succeeds => {
            second_look(siege, status)
        }
        _ => finding,
    };
    (finding, false)
}

/// A book that says "to live" has seen a way, so the whole wall is doubted before it is denied.
fn second_look(siege: &mut Siege, dead: Status) -> Finding {
    let (board, setting) = (siege.tools.task.board, *siege.setting());
    if siege.front.is_given || (setting.exits | setting.brittle[0]).is_empty() {
        return Finding::Pointless(dead);
    }
    let points = setting.exits.spread(board.empty(), 1);
    let widened = siege.take_in(points, setting.brittle[0], Bitboard::EMPTY);
    match widened.map(|()| trust::find(siege, &[])) {
        Ok(Finding::Proven(status)) if is_loose(siege, status) => Finding::Loose(status),
        Ok(Finding::Open(reason, guess)) if guess.outcome == Outcome::Unknown => {
            Finding::Open(reason, Status::guess(dead.outcome, guess.best))
        }
        Ok(finding) => finding,
        Err(reason) => Finding::Open(reason, dead),
    }
}

fn try_rivals(siege: &mut Siege, is_too_easy: bool) -> Option<Finding> {
    let (board, mover) = (siege.tools.task.board, siege.tools.task.to_play);
    for roles in siege.front.roles.rivals(&board, mover, is_too_easy) {
        let rival = Front::new(&mut siege.tools, roles, None);
        let first = std::mem::replace(&mut siege.front, rival);
        let finding = siege.within(NODES_A_TRY, |siege| trust::find(siege, &[]));
        if matches!(finding, Finding::Proven(status) if !is_loose(siege, status)) {
            return Some(finding);
        }
        siege.front = first;
    }
    None
}

/// Whether other stones could be the subject, and a short search finds too many solutions.
fn is_loose(siege: &mut Siege, status: Status) -> bool {
    let roles = &siege.front.roles;
    let has_others = siege.tools.task.board.stones(!roles.attacker) != roles.target;
    let level = Level::to_reach(status.outcome, siege.attacker_moves(&[]));
    let Some(level) = level.filter(|_| has_others && status.outcome != Outcome::Ko) else {
        return false;
    };
    let nodes = siege.tools.meter.nodes / 8 + NODES_A_SOLUTION;
    let (mut solutions, mut failures) = (1, 0);
    for (played, _) in siege.natural_moves(&[]) {
        if solutions > MOST_SOLUTIONS || failures == MOST_FAILURES {
            break;
        }
        if Some(played) != status.best && played != Move::Pass {
            match siege.glance(&[played], level.running(siege.attacker_moves(&[])), nodes) {
                Ok(answer) if !answer.mover_wins => solutions += 1,
                _ => failures += 1,
            }
        }
    }
    solutions > MOST_SOLUTIONS
}
