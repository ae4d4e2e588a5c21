//! A quick reading of the position at the end of a line. It is evidence, and never an answer.
//!
//! The position gets a frame of its own, so a line may go anywhere, and widens no other proof.

use std::mem::{replace, take};

use super::siege::{Front, Siege};
use crate::board::Move;
use crate::framing::Candidate;
use crate::problem::Outcome;
use crate::prove::{KoCondition, Open};

/// How a line ends for the side that began it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Unknown,
    /// Less than the best outcome, but a ko or better.
    Ko,
    /// It is not sure if its assumptions have not passed their tests.
    Decided {
        wins: bool,
        is_sure: bool,
    },
}

impl Ending {
    pub fn is_clear(self) -> bool {
        matches!(self, Ending::Ko | Ending::Decided { is_sure: true, .. })
    }
}

/// The fate of the candidate's target after `line`. A loss is told from a ko only if it `may_be_ko`.
pub fn read(
    siege: &mut Siege,
    candidate: &Candidate,
    line: &[Move],
    may_be_ko: bool,
    nodes: u64,
) -> Ending {
    let (mut board, player) = (siege.tools.task.board, siege.tools.task.to_play);
    let mut later = candidate.clone();
    let (roles, attacks) = (&mut later.roles, player == candidate.roles.attacker);
    for (count, &played) in line.iter().enumerate() {
        if board.play(player.after(count), played).is_err() {
            return Ending::Unknown;
        }
        let defenders = board.stones(!roles.attacker);
        for stones in [&mut roles.target, &mut roles.friends] {
            *stones = (*stones & defenders).flood(defenders);
        }
    }
    if roles.target.is_empty() || roles.target.intersects(roles.friends) {
        let wins = roles.target.is_empty() == attacks;
        return Ending::Decided {
            wins,
            is_sure: true,
        };
    }
    if !siege.tools.has_nodes_left() {
        return Ending::Unknown;
    }
    let task = &mut siege.tools.task;
    let (start, hints) = (replace(&mut task.board, board), take(&mut task.hints));
    task.to_play = player.after(line.len());
    let front = Front::new(&mut siege.tools, &later, None);
    let own_front = replace(&mut siege.front, front);
    let mut reaches = |outcome| match KoCondition::to_reach(outcome, attacks) {
        Some(condition) => decide(siege, condition, attacks, nodes),
        None => Ending::Unknown,
    };
    let ending = match reaches(Outcome::ranked(attacks)[0]) {
        loss @ Ending::Decided { wins: false, .. } if may_be_ko => match reaches(Outcome::Ko) {
            Ending::Decided { wins: true, .. } => Ending::Ko,
            _ => loss,
        },
        ending => ending,
    };
    siege.front = own_front;
    let task = &mut siege.tools.task;
    (task.board, task.to_play, task.hints) = (start, player, hints);
    ending
}

fn decide(siege: &mut Siege, condition: KoCondition, attacks: bool, nodes: u64) -> Ending {
    let decided = |attacker_wins: bool, is_sure| Ending::Decided {
        wins: attacker_wins == attacks,
        is_sure,
    };
    match siege.glance(&[], condition.running(true), nodes) {
        Ok(first) => match siege.ask(&[], condition, nodes) {
            Ok(answer) => decided(answer.attacker_wins, true),
            Err(Open::Escapes) => decided(false, true),
            Err(_) => decided(
                first.attacker_wins,
                !first.attacker_wins && !first.leans_on_exits,
            ),
        },
        Err(_) => (siege.glance(&[], condition.running(false), nodes / 2))
            .map_or(Ending::Unknown, |it| {
                decided(it.attacker_wins, !it.leans_on_exits)
            }),
    }
}
