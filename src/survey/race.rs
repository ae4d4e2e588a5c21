//! Both questions of a capturing race.

use super::Owl;
use crate::analysis::Analysis;
use crate::board::{Board, Move, Point};
use crate::capture::{Effect, Effort, Reader};
use crate::search::{Budget, Meter};

/// What the side that moves first achieves in a capturing race.
pub struct RaceResult {
    pub saves: Effect,
    pub kills: Effect,
    pub best_move: Option<Move>,
}

/// The race between two strings, with the owner of the first to move.
pub fn race(
    reader: &mut Reader,
    owl: &mut Owl,
    board: &Board,
    [own, other]: [Point; 2],
    budget: Budget,
) -> RaceResult {
    let mut meter = Meter::start(budget);
    let effort = |budget: Budget| Effort {
        breadth: 24,
        nodes: budget.nodes.unwrap_or(u64::MAX),
        time: budget.time,
        ..Effort::NORMAL
    };
    let mut kill = reader.win_race(board, own, other, effort(meter.share(0.5)));
    meter.nodes += kill.nodes;
    if kill.guess == Effect::Failure {
        // Taking a group off the board is far more work than showing that it has no eyes. If no move
        // is needed for that, the frame has taken the rival in the race to be safe, and says nothing.
        let by_eyes = owl.attack(&Analysis::new(board), other, meter.share(0.4));
        meter.nodes += by_eyes.nodes;
        if by_eyes.effect == Effect::Success && by_eyes.best_move != Some(Move::Pass) {
            kill = by_eyes;
        }
    }
    let mut save = kill;
    if kill.guess < Effect::Success {
        save = reader.survive_race(board, own, other, effort(meter.share(1.0)));
    }
    let best = if kill.guess >= save.guess { kill } else { save };
    RaceResult {
        saves: best.guess,
        kills: kill.guess,
        best_move: best.best_move.filter(|_| best.guess > Effect::Failure),
    }
}
