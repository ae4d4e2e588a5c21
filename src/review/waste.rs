//! The moves that were spent on a group that was settled already.

use super::loss::Change;
use super::{Mistake, Moment};
use crate::analysis::network::{Evaluation, Ownership};
use crate::board::{Bitboard, Move};
use crate::net::residual::Weights;
use crate::survey::Verdict;

const FEWEST_STONES: usize = 4;
/// A point that is worth this much to one side, whoever plays, needs no move.
const SURE: f32 = 0.8;
/// A move that gains more points than this round itself had a use.
const MOST_GAIN: f32 = 1.0;
const REACH: usize = 4;
/// With fewer points than this in the next move, the game is as good as over.
const FEWEST_POINTS: f32 = 4.0;

pub(super) fn find(moment: &Moment) -> Option<Mistake> {
    let (turn, mover, board) = (moment.turn, moment.mover(), moment.before.board());
    // Where a ko is being fought, a threat need not be real.
    let point = turn.played.point().filter(|_| board.ko().is_none())?;
    let near = Bitboard::single(point).spread(board.points(), REACH);
    let changes = Vec::from_iter(Change::all(moment).filter(|it| it.after.area.intersects(near)));
    let concerns = |it: &&Change| {
        it.before.is_settled()
            && it.after.is_settled()
            && it.before.attack.outcome() == it.after.attack.outcome()
            && it.before.stones.len() >= FEWEST_STONES
            && (it.before.area | board.liberties(it.before.stones)).contains(point)
    };
    // Of a dead group and the living one round it, the move was about the dead one.
    let group = changes
        .iter()
        .filter(concerns)
        .max_by_key(|it| it.before.safety())?
        .before;
    let is_sure = |ownership: &Ownership| {
        [mover, !mover]
            .iter()
            .all(|&it| ownership.at(point, it).abs() >= SURE)
    };
    let decides =
        |it: &Verdict| it.area.contains(point) || it.status(mover).best_move() == Some(turn.played);
    // In the group's own eye space the proof is enough, whatever the network makes of it.
    let inside = board.with_nooks(group.stones, group.stones.len());
    if !(inside.contains(point) || is_sure(&moment.before.ownership))
        || changes.iter().any(|it| it.gain(mover) > 0.0)
        || moment.before.unsettled().any(decides)
    {
        return None;
    }
    let [before, after] = [board, &turn.after].map(|it| Ownership::new(it, 4));
    let total = |ownership: &Ownership, points: Bitboard, next| {
        ownership.worth(points, mover, next) * points.len() as f32
    };
    let gain = |next| total(&after, near - inside, next) - total(&before, near - inside, next);
    let rest = board.points() - near;
    let points = total(&before, rest, mover) - total(&before, rest, !mover);
    if gain(mover).max(gain(!mover)) > MOST_GAIN || points < FEWEST_POINTS {
        return None;
    }
    let evaluation = Evaluation::new(&Weights::built_in(), board, mover);
    let moves = (rest & board.empty())
        .iter()
        .map(Move::Play)
        .filter(|&it| board.after(mover, &[it]).is_ok());
    let better =
        moves.max_by(|&a, &b| evaluation.policy_of(a).total_cmp(&evaluation.policy_of(b)))?;
    Some(Mistake {
        turn: *turn,
        target: group.stones,
        owner: group.colour,
        before: group.attack.outcome(),
        after: group.attack.outcome(),
        line: vec![better],
        refutation: Vec::new(),
        points: points.round() as usize,
        why: None,
        punished: false,
        proven: true,
        span: [turn.number; 2],
        is_race: false,
        reading: None,
    })
}
