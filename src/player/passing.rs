//! Knowing when the game is over.

use super::count::Count;
use crate::analysis::network::{Evaluation, sign};
use crate::board::Bitboard;
use crate::survey::Survey;

/// A point whose expected worth is this near to its count needs no more play.
const SETTLED: f32 = 0.35;

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    /// The game is over.
    Due,
    /// The search decides.
    Allowed,
    /// A pass would give up points in the count.
    Early,
}

impl Passing {
    pub fn of(survey: &Survey, evaluation: &Evaluation) -> Passing {
        let (board, table, colour) = (survey.board(), &survey.analysis.table, evaluation.to_play);
        let count = Count::of(survey);
        let in_seki = board.liberties(count.seki);
        let dame = (count.neutral(board) & board.empty()) - in_seki;
        let leaves_dame = dame
            .iter()
            .any(|point| table.liberties_after(colour, point) > 1);
        let can_decide = (survey.unsettled())
            .any(|it| it.is_proven() && it.status(colour).best_move().is_some());
        // A proof settles a dead group or a seki, whatever the network makes of it.
        let lost = survey
            .verdicts
            .iter()
            .filter(|it| it.is_proven() && it.stones.intersects(count.dead | count.seki));
        let proven = Bitboard::union(lost.map(|it| it.area | board.liberties(it.stones)));
        let is_settled = |point| {
            let gain =
                |mover| sign(mover) * (survey.ownership.at(point, mover) - count.owner(point));
            gain(colour) < SETTLED && gain(!colour) < SETTLED
        };
        // The search values a pass by what the position should become, not by its count.
        let loss = evaluation.lead() - sign(colour) * count.lead();
        if !leaves_dame && !can_decide && (board.points() - proven).iter().all(is_settled) {
            Passing::Due
        } else if leaves_dame && loss > 0.5 {
            Passing::Early
        } else {
            Passing::Allowed
        }
    }
}
