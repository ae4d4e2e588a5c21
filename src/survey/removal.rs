//! Taking dead stones off the board by play.

use std::cmp::Reverse;

use super::{Survey, Surveyor};
use crate::board::{Colour, Move};
use crate::problem::Outcome;
use crate::search::Budget;

/// What the test of one move may cost.
const NODES_A_MOVE: u64 = 20_000;

impl Surveyor {
    /// A move that brings a dead group of the opponent's nearer to capture and leaves it dead, by
    /// proof. The outer liberties go first.
    pub fn removal(
        &mut self,
        survey: &Survey,
        mover: Colour,
        is_legal: impl Fn(Move) -> bool,
    ) -> Option<Move> {
        let (board, table) = (survey.board(), &survey.analysis.table);
        let is_dead =
            |it: &&super::Verdict| it.colour != mover && it.defence.outcome() == Outcome::Dead;
        survey.verdicts.iter().filter(is_dead).find_map(|dead| {
            let mut liberties = Vec::from_iter(board.liberties(dead.stones));
            liberties.sort_by_key(|&point| Reverse(table.liberties_after(mover, point)));
            let (mut judge, openings) = self
                .solver
                .judge_group(survey.group(dead.stones), Budget::default())?;
            let mut moves = liberties
                .into_iter()
                .map(Move::Play)
                .filter(|&it| is_legal(it));
            judge.with_patience(NODES_A_MOVE, |judge| {
                moves.find(|&it| judge.status_by(&openings[mover as usize], it).is_some())
            })
        })
    }
}
