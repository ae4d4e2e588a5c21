//! From yes-or-no answers to an outcome.

use super::siege::Siege;
use crate::board::Move;
use crate::problem::certificate::LIBERTIES_IN_THE_OPEN;
use crate::problem::{Assumptions, Ko, Outcome};
use crate::prove::ko_condition::MOST_THREATS;
use crate::prove::{Answer, KoCondition, Open};

/// A question that takes so many nodes is set aside for a look at the lesser outcomes, which gets a
/// share of them. The next look comes after several times as many.
const NODES_BEFORE_A_LOOK: u64 = 200_000;
const LOOK_SHARE: u64 = 20;
const GROWTH: u64 = 4;
const NODES_FOR_AN_ALARM: u64 = 200;

/// An outcome, and the mover's way to it unless it is the mover's worst.
#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub outcome: Outcome,
    pub best: Option<Move>,
    /// What its proofs assume; nothing if it has none.
    pub assumes: Assumptions,
}

impl Status {
    pub fn guess(outcome: Outcome, best: Option<Move>) -> Status {
        Status {
            outcome,
            best,
            assumes: Assumptions::default(),
        }
    }
}

/// The terms of a ko, and the move that makes it on the best terms if that has been found.
#[derive(Clone, Copy)]
pub struct KoTerms {
    pub ko: Ko,
    pub best: Option<Move>,
    /// Whether the budget allowed them to be settled.
    pub is_settled: bool,
}

/// The tested outcome after `line`. If there is none, `guess` is the last untested one.
pub fn prove_status(
    siege: &mut Siege,
    line: &[Move],
    guess: &mut Option<Status>,
) -> Result<Status, Open> {
    let is_attacker = siege.attacker_moves(line);
    loop {
        let mut status = sketch(siege, line)?;
        *guess = Some(status);
        let (mut holds, setting) = (true, *siege.region());
        for attacks in [true, false] {
            if let Some(condition) =
                KoCondition::to_reach(status.outcome, attacks).filter(|_| holds)
            {
                let answer = siege.ask(line, condition, u64::MAX)?;
                holds = answer.attacker_wins == attacks;
                note_assumptions(siege, &answer, &mut status.assumes);
                if attacks == is_attacker {
                    status.best = answer.best;
                }
            }
        }
        if holds {
            if is_attacker && status.outcome == Outcome::Dead && status.best.is_none() {
                status.best = answer_to_alarm(siege, line)?;
            }
            return Ok(status);
        }
        if setting == *siege.region() {
            // Only a way into the open board makes two proofs of one setting differ.
            return Err(Open::Escapes);
        }
    }
}

/// A game ends with a dead target although one alarm is still to be answered. This finds the answer.
fn answer_to_alarm(siege: &mut Siege, line: &[Move]) -> Result<Option<Move>, Open> {
    let natural = siege.natural_moves(line).into_iter().map(|it| it.0);
    let moves = Vec::from_iter([Move::Pass].into_iter().chain(natural));
    for nodes in [NODES_FOR_AN_ALARM, u64::MAX] {
        for &played in &moves {
            match siege.glance(
                &[line, &[played]].concat(),
                KoCondition::KILL.running(true),
                nodes,
            ) {
                Ok(answer) if answer.attacker_wins => {
                    return Ok(Some(played).filter(|&it| it != Move::Pass));
                }
                Err(reason) if !siege.tools.has_nodes_left() => return Err(reason),
                _ => {}
            }
        }
    }
    Err(Open::Escapes)
}

fn note_assumptions(siege: &Siege, answer: &Answer, assumes: &mut Assumptions) {
    let (board, setting) = (&siege.tools.task.board, siege.region());
    if answer.attacker_wins {
        let (near, wall) = (answer.zone | answer.zone.adjacent(), setting.wall(board));
        assumes.region |= near.intersects(setting.rim(board));
        assumes.safe |= (near & wall).flood(wall) - setting.invincible;
    } else {
        assumes.safe |= setting.friends_in(answer.zone) - setting.invincible;
        assumes.escape |= (answer.zone & setting.open_board).len() >= LIBERTIES_IN_THE_OPEN;
    }
}

/// The mover's best outcome. Only the two answers that bound it will need their tests.
fn sketch(siege: &mut Siege, line: &[Move]) -> Result<Status, Open> {
    let is_attacker = siege.attacker_moves(line);
    let outcomes = Outcome::ranked(is_attacker);
    for (rank, &outcome) in outcomes.iter().enumerate() {
        let Some(condition) = KoCondition::to_reach(outcome, is_attacker) else {
            break;
        };
        let mut turn = NODES_BEFORE_A_LOOK;
        let answer = loop {
            let answer = match is_attacker {
                true => siege.ask(line, condition, turn),
                false => siege.glance(line, condition, turn),
            };
            if !matches!(answer, Err(Open::OutOfBudget(_))) || !siege.tools.has_nodes_left() {
                break answer?;
            }
            siege.within(turn / LOOK_SHARE, |it| {
                look_at(it, line, &outcomes[rank + 1..])
            });
            turn = turn.saturating_mul(GROWTH);
        };
        if answer.mover_wins {
            return Ok(Status::guess(outcome, answer.best));
        }
    }
    Ok(Status::guess(outcomes[3], None))
}

/// Tries the `lesser` outcomes from the worst up, to have something to say if the budget runs out.
fn look_at(siege: &mut Siege, line: &[Move], lesser: &[Outcome]) {
    let is_attacker = siege.attacker_moves(line);
    for condition in lesser
        .iter()
        .rev()
        .filter_map(|&it| KoCondition::to_reach(it, is_attacker))
    {
        let answer = siege.glance(line, condition.running(is_attacker), u64::MAX);
        if !answer.is_ok_and(|it| it.mover_wins) {
            break;
        }
    }
}

/// The best of the lesser outcomes that the mover is already proven to reach, tests included.
pub fn floor(siege: &mut Siege, line: &[Move]) -> Option<(Outcome, Move)> {
    let is_attacker = siege.attacker_moves(line);
    Outcome::ranked(is_attacker)
        .into_iter()
        .skip(1)
        .find_map(|outcome| {
            let condition = KoCondition::to_reach(outcome, is_attacker)?;
            siege
                .recall(line, condition.running(is_attacker))
                .filter(|it| it.mover_wins)?;
            Some((outcome, siege.ask(line, condition, 0).ok()?.best?))
        })
}

pub fn ko_terms(siege: &mut Siege, line: &[Move]) -> KoTerms {
    let (mover, is_attacker) = (siege.mover(line), siege.attacker_moves(line));
    let condition = |spare: i8| KoCondition::with_spare(spare, is_attacker);
    let (mut needed, mut best, mut settled) = (MOST_THREATS, None, true);
    for spare in 0..MOST_THREATS {
        match siege.ask(line, condition(spare), u64::MAX) {
            Ok(answer) if answer.mover_wins => (needed, best) = (spare, answer.best),
            Ok(_) => continue,
            Err(_) => settled = false,
        }
        break;
    }
    if needed == 0 {
        // A ko that the opponent must win twice is better still, but is not worth a long search.
        let answer = siege
            .ask(line, condition(-1), siege.tools.meter.nodes / 2 + 1000)
            .ok();
        best = answer.and_then(|answer| answer.best).or(best);
    }
    KoTerms {
        ko: Ko::needing(needed as u8, mover),
        best,
        is_settled: settled,
    }
}
