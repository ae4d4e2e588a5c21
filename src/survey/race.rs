//! Both questions of a capturing race.

use super::{Scope, Surveyor};
use crate::board::{Bitboard, Board, Move, Point};
use crate::capture::{Effect, Effort};

/// What the side that moves first achieves in a capturing race.
pub struct RaceResult {
    pub saves: Effect,
    pub kills: Effect,
    pub best_move: Option<Move>,
}

impl Surveyor {
    /// The race between the groups of two stones, with the owner of the first to move.
    pub fn race(
        &mut self,
        board: &Board,
        [own, other]: [Point; 2],
        scope: Scope,
    ) -> Option<RaceResult> {
        let mover = board.at(own)?;
        let survey = self.survey(board, scope.on(Bitboard::from_iter([own, other])));
        let [mut save, mut kill] =
            [own, other].map(|it| Some(survey.verdict_at(it)?.reading(mover)));
        let (save, kill) = (save.as_mut()?, kill.as_mut()?);
        let effort = Effort {
            breadth: 24,
            nodes: 40_000,
            ..Effort::NORMAL
        };
        if std::env::var("DUMP").is_ok() {
            let (a, b) = (
                self.reader.win_race(board, own, other, effort),
                self.reader.survive_race(board, own, other, effort),
            );
            let both = [own, other].map(|it| survey.verdict_at(it).unwrap().reading(!mover));
            eprintln!(
                "R {}",
                [*save, *kill, b, a, both[0], both[1]]
                    .map(|it| format!(
                        "{:?},{:?},{}",
                        it.effect,
                        it.guess,
                        board.size().move_name(it.best_move.unwrap_or(Move::Pass))
                    ))
                    .join(" ")
            );
        }
        if kill.effect == Effect::Unknown {
            let played_out = self.reader.win_race(board, own, other, effort);
            if played_out.effect == Effect::Success {
                *kill = played_out;
            }
        }
        if save.effect == Effect::Unknown && kill.guess > save.guess {
            *save = *kill;
        }
        let best = if kill.guess >= save.guess && kill.best_move.is_some() {
            *kill
        } else {
            *save
        };
        Some(RaceResult {
            saves: save.guess,
            kills: kill.guess,
            best_move: best.best_move.or(kill.best_move),
        })
    }
}
