//! Puts the proofs of moves together into the proof of a position.

use super::graph::{Edge, FAILS, Id, Proof, WORKS};
use super::question::{Question, State};
use super::search::Search;
use super::zone::Zone;
use crate::board::{Bitboard, Colour, Move};

/// The odds of a reply that the ranking did not think of.
const UNRANKED: f32 = 0.001;

/// The prover has achieved its aim, by virtue of `points`.
pub fn note_win<Q: Question>(search: &mut Search<Q>, id: Id, mover: Colour, points: Bitboard) {
    let (mut zone, proving) = (Zone::of(points), mover == search.question.prover());
    if proving {
        zone.guard(search.table, mover, Bitboard::EMPTY);
    }
    search.graph[id].odds = if proving { WORKS } else { FAILS };
    search.graph.set_proof(id, Proof { zone, by_ko: false });
}

/// The prover's move number `best` wins, or all the resister's lose.
pub fn note_proof<Q: Question>(search: &mut Search<Q>, id: Id, mover: Colour, best: usize) {
    let proof = match mover == search.question.prover() {
        true => proof_by(search, search.graph.edges(id)[best]),
        false => proof_against_all(search, id),
    };
    search.graph.set_proof(id, proof);
    if !proof.by_ko {
        search.graph.name(search.key(mover), id);
    }
}

fn proof_by<Q: Question>(search: &Search<Q>, edge: Edge) -> Proof {
    let prover = search.question.prover();
    let mut proof = *search.graph.proof(edge.child).expect("a move that works");
    proof.by_ko |= search.is_retake(prover, edge.played);
    if let Move::Play(point) = edge.played {
        proof.zone.add_move(search.table, prover, point);
    }
    proof.zone.guard(search.table, prover, Bitboard::EMPTY);
    proof
}

fn proof_against_all<Q: Question>(search: &Search<Q>, id: Id) -> Proof {
    let prover = search.question.prover();
    let (mut zone, mut by_ko) = (Zone::default(), false);
    if let State::Forced {
        moves,
        zone: points,
    } = search.question.state(search.table, !prover)
    {
        zone = Zone::of(points & (search.table.board().occupied() | moves));
        zone.guard(search.table, prover, Bitboard::EMPTY);
        zone.before_pass();
        zone.add(points);
    }
    for edge in search.graph.edges(id) {
        by_ko |= edge.child == Id::BARRED_BY_KO;
        match (search.graph.proof(edge.child).copied(), edge.played) {
            (Some(mut proof), played) => {
                if played == Move::Pass {
                    proof.zone.before_pass();
                }
                zone.merge(&proof.zone);
                by_ko |= proof.by_ko;
            }
            (None, Move::Play(point)) if edge.child != Id::UNTRIED => {
                zone.forbid(search.table, prover, point)
            }
            _ => {}
        }
    }
    Proof { zone, by_ko }
}

/// The resister's pass has lost: so does every move outside that proof's zone, and every move
/// inside it must be tried.
pub fn keep_relevant_moves<Q: Question>(search: &mut Search<Q>, id: Id, after_pass: Id) {
    let Some(proof) = search.graph.proof(after_pass).filter(|_| Q::EVERY_REPLY) else {
        return;
    };
    let relevant = proof.zone.core() & search.table.board().empty();
    let mut unranked = relevant;
    for edge in search.graph.edges_mut(id) {
        match edge.played {
            Move::Play(point) if relevant.contains(point) => unranked -= Bitboard::single(point),
            Move::Play(_) => edge.settle(Id::UNTRIED, FAILS),
            Move::Pass => {}
        }
    }
    if !unranked.is_empty() {
        let edge = |point| Edge::new(Move::Play(point), UNRANKED);
        search.graph.extend(id, unranked.iter().map(edge));
    }
}
