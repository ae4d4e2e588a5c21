//! The main line of a reading.

use super::question::{Question, State};
use super::reading::{Effect, Reading};
use super::search::Search;
use super::{climb, turns};
use crate::board::{Colour, Move};

const LONGEST: usize = 80;
/// An escape has no last move, so its line stops here.
const LONGEST_ESCAPE: usize = 7;

/// The winner's moves against the loser's likeliest ones.
pub fn main_line<Q: Question>(
    search: &mut Search<Q>,
    mover: Colour,
    reading: Reading,
    breadth: u8,
) -> Vec<Move> {
    let (question, succeeds) = (search.question, reading.guess > Effect::Failure);
    let winner = if succeeds { mover } else { !mover };
    let is_escape = winner != question.prover();
    let longest = if is_escape { LONGEST_ESCAPE } else { LONGEST };
    let (mut line, mut mover) = (Vec::new(), mover);
    let mut known = reading.best_move;
    while line.len() < longest {
        let mut move_set = question.move_set(search.table, mover);
        match question.state(search.table, mover) {
            State::Won(_) | State::Lost if known.is_none() => break,
            State::Forced { moves, .. } => move_set.moves = moves,
            _ => {}
        }
        let next = known.take().or_else(|| match mover == winner {
            true => {
                Some(climb::read(search, mover, breadth))
                    .filter(|found| found.effect != Effect::Unknown)?
                    .best_move
            }
            false => turns::likeliest(search, &move_set, mover).first().copied(),
        });
        match next {
            Some(played @ Move::Play(_)) if search.play(mover, played).is_ok() => line.push(played),
            _ => break,
        }
        mover = !mover;
    }
    line
}
