//! The life-and-death mistakes of a game: the moves after which a group's fate was worse for
//! their player than before.

mod history;
mod loss;
mod mistake;
#[cfg(test)]
mod tests;
mod waste;

use std::ops::Range;

pub use history::History;
pub use mistake::{Mistake, MistakeKind};

use crate::board::Colour;
use crate::format::Turn;
use crate::search::Budget;
use crate::survey::{Scope, Survey, Surveyor};

/// For each question.
pub const DEFAULT_NODES: u64 = 150_000;
/// A game is reviewed in stretches of so many moves, each of which can have a thread.
const STRETCH: usize = 48;
/// The survey of a position gets this share of a question's budget.
const SURVEY_SHARE: f64 = 0.2;
/// Where a budget has only a time, the survey is planned as if it allowed so many nodes a second.
const NODES_A_SECOND: f64 = 300_000.0;

/// What is asked of a game.
#[derive(Clone, Copy)]
pub struct Brief {
    /// For each question about a group.
    pub budget: Budget,
    /// Whether Black's and White's moves are judged.
    pub players: [bool; 2],
}

/// A move, between the surveys of its two positions.
struct Moment<'a> {
    turn: &'a Turn,
    before: &'a Survey,
    after: &'a Survey,
}

impl Moment<'_> {
    fn mover(&self) -> Colour {
        self.turn.colour
    }
}

/// The stretches of a game of so many moves. There is at least one.
pub fn stretches(moves: usize) -> impl Iterator<Item = Range<usize>> {
    (0..moves.max(1))
        .step_by(STRETCH)
        .map(move |start| start..moves.min(start + STRETCH))
}

/// The mistakes of both players. `progress` is told the share that is done.
pub fn of_game(
    surveyor: &mut Surveyor,
    turns: &[Turn],
    budget: Budget,
    progress: impl Fn(f64),
) -> Vec<Mistake> {
    let (mut history, players) = (History::default(), [true; 2]);
    let progress = |turn: &Turn| progress(turn.number as f64 / turns.len() as f64);
    for stretch in stretches(turns.len()) {
        history.extend(read(
            surveyor,
            &turns[stretch],
            Brief { budget, players },
            progress,
        ));
    }
    history.findings()
}

/// Reviews one stretch, and calls `progress` after each move. The result depends on no other.
pub fn read(
    surveyor: &mut Surveyor,
    turns: &[Turn],
    brief: Brief,
    progress: impl Fn(&Turn),
) -> History {
    let share = brief.budget.scaled(SURVEY_SHARE);
    let by_time = share
        .time
        .map_or(0, |time| (time.as_secs_f64() * NODES_A_SECOND) as u64);
    let mut scope = Scope::brisk(share.nodes.unwrap_or(by_time));
    scope.budget.time = share.time;
    let (mut history, mut last) = (History::default(), None::<Survey>);
    for turn in turns {
        // Stones may be set up between two moves.
        let before = (last.filter(|it| *it.board() == turn.before))
            .unwrap_or_else(|| surveyor.survey(&turn.before, scope));
        let after = surveyor.follow(&turn.after, scope);
        if brief.players[turn.colour as usize] {
            let moment = Moment {
                turn,
                before: &before,
                after: &after,
            };
            let losses = loss::find(&mut surveyor.solver, &moment, brief.budget);
            let waste = losses.is_empty().then(|| waste::find(&moment)).flatten();
            history.mistakes.extend(losses.into_iter().chain(waste));
        }
        history.moves.push(turn.played);
        history.verdicts.push(after.verdicts.clone());
        last = Some(after);
        progress(turn);
    }
    history
}
