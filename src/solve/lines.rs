//! Lines of play for people to read.

use super::siege::Siege;
use crate::board::Move;
use crate::problem::Outcome;
use crate::prove::KoCondition;

const LONGEST_LINE: usize = 21;
/// A proof of fewer positions than this needs no more explaining.
const PLAIN_SIZE: f32 = 4.0;
const REPLIES_WEIGHED: usize = 5;
/// What one step of a line may cost beyond the proof.
const NODES_A_STEP: u64 = 2000;

pub fn main_line(
    siege: &mut Siege,
    start: &[Move],
    outcome: Outcome,
    first: Option<Move>,
) -> Vec<Move> {
    let mut line = start.to_vec();
    let Ok(mut board) = siege.tools.task.board.after(siege.mover(&[]), start) else {
        return Vec::new();
    };
    let mut shown = line.len();
    while line.len() - start.len() < LONGEST_LINE {
        let condition = KoCondition::to_reach(outcome, siege.attacker_moves(&line));
        let next = match condition {
            _ if first.is_some() && line.len() == start.len() => first,
            Some(condition) => siege
                .glance(
                    &line,
                    condition.running(siege.attacker_moves(&line)),
                    NODES_A_STEP,
                )
                .ok()
                .and_then(|answer| answer.best),
            None => stubborn_reply(siege, &line, outcome, line.len() <= start.len() + 1),
        };
        let Some(next) = next.filter(|&next| board.play(siege.mover(&line), next).is_ok()) else {
            break;
        };
        line.push(next);
        if next == Move::Pass {
            break;
        }
        if condition.is_some() {
            shown = line.len();
        }
        if outcome == Outcome::Ko && board.ko().is_some() && retake_decides(siege, &line) {
            break;
        }
    }
    line[start.len()..shown].to_vec()
}

/// Whether the side that has just taken a ko wins if the other has no threat.
fn retake_decides(siege: &mut Siege, line: &[Move]) -> bool {
    siege
        .glance(line, KoCondition::ko(0), NODES_A_STEP)
        .is_ok_and(|answer| !answer.mover_wins)
}

/// The losing side's natural move that was hardest to refute.
fn stubborn_reply(
    siege: &mut Siege,
    line: &[Move],
    outcome: Outcome,
    is_first: bool,
) -> Option<Move> {
    let is_attacker = siege.attacker_moves(line);
    debug_assert_eq!(outcome, Outcome::ranked(is_attacker)[3]);
    let condition = KoCondition::to_reach(outcome, !is_attacker)?.running(!is_attacker);
    let mut line = line.to_vec();
    let mut best = None;
    for (reply, chance) in siege.natural_moves(&line).into_iter().take(REPLIES_WEIGHED) {
        line.push(reply);
        let known = siege.recall(&line, condition);
        let size = known.map_or(0.0, |answer| answer.size);
        line.pop();
        let merit = size * (chance + 0.02);
        let worth_showing = size >= if is_first { 2.0 } else { PLAIN_SIZE };
        if worth_showing && best.is_none_or(|(_, most)| merit > most) {
            best = Some((reply, merit));
        }
    }
    best.map(|(reply, _)| reply)
}
