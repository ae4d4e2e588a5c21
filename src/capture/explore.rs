//! The AND-OR search, best first.
//!
//! Every move has odds of working: at first the ranking's, and then the inverse of the opponent's
//! odds in the position after it. The search follows the move with the best odds for the work that
//! it has had. Odds only guide: the prover wins by a proof that answers every reply.

use super::graph::{Edge, FAILS, Id, LEAST_ODDS, WORKS};
use super::question::{Question, State};
use super::search::{Exhausted, Search};
use super::turns::URGENCY_OF_A_PASS;
use super::{proof, turns};
use crate::board::{Colour, Move};

/// Longer than any ladder.
const LONGEST_LINE: usize = 250;
/// The ranking's share in the odds of a move that has been searched, and the work that halves it.
const TRUST_IN_RANKING: f32 = 0.3;
const TRUST_HALVED_AT: f32 = 10.0;
/// A move's urgency is its odds over this power of its work.
const IMPATIENCE: f32 = 0.85;
/// The prover's moves tend to work or fail together, so all but the best count only so much.
const SECOND_CHANCES: f32 = 0.6;
/// Where the resister's pass holds, several of its moves do.
const MOVES_LIKE_A_PASS: f32 = 3.0;

/// The node of the position, which is made and given its first odds if it is new.
pub fn enter<Q: Question>(
    search: &mut Search<Q>,
    mover: Colour,
    hint: Option<Move>,
) -> Result<Id, Exhausted> {
    search.count_node()?;
    let state = search.question.state(search.table, mover);
    if matches!(state, State::Lost) || search.line.len() > LONGEST_LINE {
        return Ok(Id::LOST);
    }
    let key = search.key(mover);
    let ruled = key ^ search.ko_rule.key();
    if let Some(id) = search.graph.find(key).or_else(|| search.graph.find(ruled)) {
        return Ok(id);
    }
    let id = search.graph.add(hint, !matches!(state, State::Open));
    match state {
        State::Won(points) => {
            proof::note_win(search, id, mover, points);
            return Ok(id);
        }
        State::Forced { moves, .. } => turns::add_forced_moves(search, id, moves),
        _ => turns::add_ranked_moves(search, id, mover, hint),
    }
    search.graph.name(ruled, id);
    weigh(search, id, mover);
    Ok(id)
}

/// Searches about `quota` more positions below the current one, whose node is `id`.
pub fn explore<Q: Question>(
    search: &mut Search<Q>,
    id: Id,
    mover: Colour,
    quota: u64,
) -> Result<(), Exhausted> {
    let (start, mut result) = (search.nodes, Ok(()));
    search.graph[id].is_on_line = true;
    let mut next = weigh(search, id, mover);
    while let Some(index) = next {
        result = follow(search, id, index, mover, start + quota - search.nodes);
        next = weigh(search, id, mover);
        if result.is_err() || search.nodes >= start + quota {
            break;
        }
    }
    let node = &mut search.graph[id];
    node.is_on_line = false;
    node.work += (search.nodes - start) as u32;
    result
}

/// Gives one move its turn, and revises its odds.
fn follow<Q: Question>(
    search: &mut Search<Q>,
    id: Id,
    index: usize,
    mover: Colour,
    quota: u64,
) -> Result<(), Exhausted> {
    let mut edge = search.graph.edges(id)[index];
    let mut result = Ok(());
    match search.play(mover, edge.played) {
        Err(why) => edge.settle(why, FAILS),
        Ok(()) => {
            result = descend(search, &mut edge, !mover, search.graph[id].answer, quota);
            search.undo();
            revise(search, &mut edge, mover);
        }
    }
    search.graph.edges_mut(id)[index] = edge;
    if let Some(child) = search.graph.node(edge.child)
        && child.odds > 1.0
        && child.best.is_some()
    {
        search.graph[id].answer = child.best;
    }
    if edge.played == Move::Pass && edge.odds == FAILS && mover != search.question.prover() {
        proof::keep_relevant_moves(search, id, edge.child);
    }
    result
}

fn descend<Q: Question>(
    search: &mut Search<Q>,
    edge: &mut Edge,
    mover: Colour,
    hint: Option<Move>,
    quota: u64,
) -> Result<(), Exhausted> {
    let is_new = edge.child == Id::UNTRIED;
    if is_new {
        edge.child = enter(search, mover, hint)?;
    }
    match search.graph.node(edge.child) {
        Some(child) if child.is_on_line => edge.child = Id::LOST,
        // A forced position has no odds of its own, so the search goes straight through it.
        Some(child) if !child.is_settled() && (child.is_forced || !is_new) => {
            let share = 1 + u64::from(child.work / 2);
            explore(search, edge.child, mover, quota.min(share))?;
        }
        _ => {}
    }
    Ok(())
}

fn revise<Q: Question>(search: &Search<Q>, edge: &mut Edge, mover: Colour) {
    let proving = mover == search.question.prover();
    match search.graph.node(edge.child) {
        None if edge.child == Id::UNTRIED => {}
        None => edge.settle(edge.child, if proving { FAILS } else { WORKS }),
        Some(child) if child.is_settled() => edge.settle(edge.child, child.odds.recip()),
        Some(child) => {
            let work = child.work as f32;
            let trust = TRUST_IN_RANKING / (1.0 + work / TRUST_HALVED_AT);
            edge.odds = (child.odds * edge.prior).powf(trust) / child.odds;
            let mut hope = edge.odds;
            if edge.played == Move::Pass && !proving {
                hope = hope.max(URGENCY_OF_A_PASS);
                edge.odds *= MOVES_LIKE_A_PASS;
            }
            edge.urgency = hope / (1.0 + work).powf(IMPATIENCE);
        }
    }
}

/// Sums up the moves of the current position. Gives the most urgent, unless it is settled.
fn weigh<Q: Question>(search: &mut Search<Q>, id: Id, mover: Colour) -> Option<usize> {
    let edges = search.graph.edges(id);
    let (mut sum, mut best, mut next) = (0.0, (FAILS, 0), (FAILS, 0));
    for (index, edge) in edges.iter().enumerate() {
        sum += edge.odds;
        if edge.odds > best.0 {
            best = (edge.odds, index);
        }
        if edge.urgency > next.0 {
            next = (edge.urgency, index);
        }
    }
    let proving = mover == search.question.prover();
    let played = edges.get(best.1).map(|edge| edge.played);
    let node = &mut search.graph[id];
    (node.odds, node.best) = (sum, played.filter(|_| sum > FAILS));
    if !node.is_settled() {
        let others = if proving { SECOND_CHANCES } else { 1.0 };
        node.odds = (best.0 + others * (sum - best.0)).clamp(LEAST_ODDS, 1.0 / LEAST_ODDS);
        return Some(next.1);
    }
    if (sum == WORKS) == proving {
        proof::note_proof(search, id, mover, best.1);
    }
    None
}
