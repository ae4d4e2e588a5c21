//! Which moves each side tries in the AND-OR search, and their first odds.

use super::graph::{Edge, Id};
use super::question::{MoveSet, Question};
use super::ranking::{Ranking, Scene};
use super::search::Search;
use crate::board::{Bitboard, Colour, Move, Point};
use crate::net::accelerated;

/// The first odds of the moves that the ranking does not judge.
const FORCED_MOVE: f32 = 0.3;
const PROVERS_PASS: f32 = 0.02;
const RESISTERS_PASS: f32 = 0.01;
/// The resister's pass is tried early, because its refutation shows which moves matter.
pub const URGENCY_OF_A_PASS: f32 = 0.1;
/// No move has worse odds than this at first, since the ranking can be badly wrong.
const LONGEST_SHOT: f32 = 0.0005;

/// The question's candidates, with the opponent's key point and the answers to the last move.
#[inline]
pub fn move_set<Q: Question>(search: &Search<Q>, mover: Colour, hint: Option<Move>) -> MoveSet {
    let mut move_set = accelerated(
        #[inline(always)]
        || search.question.move_set(search.table, mover),
    );
    if move_set.moves.is_empty() {
        return move_set;
    }
    let last = search.line.last().and_then(|step| step.0.point());
    if let Some(string) = last
        .and_then(|point| search.table.at(point))
        .filter(|string| string.liberty_count <= 2)
    {
        move_set.moves |= string.liberties;
    }
    if let Some(Move::Play(point)) = hint {
        move_set.moves |= Bitboard::single(point) & search.table.board().empty();
    }
    move_set
}

pub fn scene<'s, Q: Question>(
    search: &'s Search<Q>,
    move_set: &'s MoveSet,
    mover: Colour,
    hint: Option<Move>,
) -> Scene<'s> {
    let back = |plies: usize| search.line.iter().rev().nth(plies).map(|step| step.0);
    Scene {
        table: search.table,
        move_set,
        mover,
        recent: [back(0), back(1)],
        hint,
        ko_master: match search.ko_rule.retakes {
            0 => 1,
            _ => 2 * usize::from(search.ko_rule.master != mover),
        },
    }
}

#[inline]
fn rank<Q: Question>(
    search: &Search<Q>,
    move_set: &MoveSet,
    mover: Colour,
    hint: Option<Move>,
) -> Ranking {
    let role = usize::from(mover != search.question.prover());
    let (scene, net) = (
        scene(search, move_set, mover, hint),
        search.nets.map(|nets| &nets[role]),
    );
    accelerated(
        #[inline(always)]
        || scene.rank(net),
    )
}

/// The moves of a set, the likeliest first.
pub fn likeliest<Q: Question>(search: &Search<Q>, move_set: &MoveSet, mover: Colour) -> Vec<Move> {
    let mut ranking = rank(search, move_set, mover, None);
    ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranking.iter().map(|entry| Move::Play(entry.0)).collect()
}

pub fn add_forced_moves<Q: Question>(search: &mut Search<Q>, id: Id, moves: Bitboard) {
    let edge = |point| Edge::new(Move::Play(point), FORCED_MOVE);
    search.graph.extend(id, moves.iter().map(edge));
}

pub fn add_ranked_moves<Q: Question>(
    search: &mut Search<Q>,
    id: Id,
    mover: Colour,
    hint: Option<Move>,
) {
    let ranking = rank(search, &move_set(search, mover, hint), mover, hint);
    let edge = |&(point, odds): &(Point, f32)| Edge::new(Move::Play(point), LONGEST_SHOT + odds);
    let pass = if mover == search.question.prover() {
        // Waiting lifts a ko ban.
        let ko = search.table.board().ko();
        ko.map(|_| Edge::new(Move::Pass, PROVERS_PASS))
    } else {
        Some(Edge {
            urgency: URGENCY_OF_A_PASS,
            ..Edge::new(Move::Pass, RESISTERS_PASS)
        })
    };
    search
        .graph
        .extend(id, ranking.iter().map(edge).chain(pass));
}
