//! The points on which a move is wasted.

use crate::board::{Bitboard, Colour};
use crate::survey::Survey;

/// A point with this worth to one side, whoever plays, is not in doubt.
const SURE: f32 = 0.8;
/// A move may matter to what is in doubt from this far away.
const REACH: usize = 2;

/// The empty points far from all that is in doubt. Until the game `is_late` they must also belong to
/// a group that is proven settled. While `mover` needs a ko threat there are none.
pub fn points(survey: &Survey, mover: Colour, is_late: bool) -> Bitboard {
    let board = survey.board();
    if board.barred(mover).is_some() {
        return Bitboard::EMPTY;
    }
    let in_doubt = board.points().iter().filter(|&point| {
        let [black, white] = Colour::BOTH.map(|mover| survey.ownership.at(point, mover));
        black.min(white) < SURE && black.max(white) > -SURE
    });
    let open = Bitboard::union(survey.unsettled().map(|it| it.area)) | in_doubt.collect();
    let strings = Bitboard::union(board.strings_through(open & board.occupied()));
    let quiet = board.empty() - (open | strings).spread(board.points(), REACH);
    let settled = survey.verdicts.iter().filter(|it| it.is_settled());
    match is_late {
        true => quiet,
        false => quiet & Bitboard::union(settled.map(|it| it.area)),
    }
}
