//! Showing the prover the way of a net or a ladder, which the capture search finds sooner.
//! The way only steers the proof.

use super::context::SearchContext;
use super::region_proof::RegionProof;
use super::wall;
use crate::board::{Bitboard, Move};
use crate::capture::{Confines, Effort};
use crate::framing::drawing;
use crate::prove::KoCondition;

const EFFORT: Effort = Effort {
    nodes: 600,
    ..Effort::NORMAL
};
/// How far beyond the stones of a diagram the target may run in the first chase.
const RUNWAY: usize = 3;
/// The steps of room on each side of the way.
const WIDTH: usize = 2;
const NODES_A_STEP: u64 = 300;

/// The chase that a target of one string has not had yet.
#[derive(Clone, Copy, PartialEq)]
pub enum Chase {
    /// A book does not show what a ladder would meet, so captures within the diagram come first.
    Near,
    Far,
}

/// Takes the way of a capture into the region, if there is one, and proves it from its end back.
/// Says whether the region grew.
pub fn follow(
    proof: &mut RegionProof,
    cx: &mut SearchContext,
    chase: Chase,
    line: &[Move],
    condition: KoCondition,
) -> bool {
    if proof.chase != Some(chase) {
        return false;
    }
    proof.chase = (chase == Chase::Near).then_some(Chase::Far);
    let Some(way) = scout(proof, cx, chase, line) else {
        return false;
    };
    let (board, region) = (proof.board, proof.region);
    let points: Bitboard = way.iter().filter_map(|played| played.point()).collect();
    let grows = !(board.liberties(points) - region.points).is_empty();
    if grows {
        let wider = drawing::including(&region, &board, points.spread(board.empty(), WIDTH));
        let wider = wall::watched(cx, &board, wider);
        proof.move_to(cx, board, wider);
    }
    // Not within the turn, which a long way would outlast.
    let ceiling = std::mem::replace(&mut cx.ceiling, u64::MAX);
    for steps in (1..=way.len()).rev() {
        let line = [line, &way[..steps]].concat();
        let _ = proof.prove_untested(cx, &line, condition.running(true), NODES_A_STEP);
    }
    cx.ceiling = ceiling;
    grows
}

fn scout(
    proof: &RegionProof,
    cx: &mut SearchContext,
    chase: Chase,
    line: &[Move],
) -> Option<Vec<Move>> {
    let (position, attacks) = (proof.position(line).ok()?, proof.attacker_moves(line));
    let target = proof.region.target & position.stones(!proof.region.attacker);
    let region = match chase {
        Chase::Near if !attacks => return None,
        Chase::Near => position.occupied().spread(position.points(), RUNWAY),
        Chase::Far => position.points(),
    };
    let (mover, barred) = (proof.mover(line), Bitboard::EMPTY);
    let confines = Confines { region, barred };
    let (reading, way) =
        (cx.reader).way_of_capture(&position, target.first()?, mover, confines, EFFORT);
    cx.charge(reading.nodes);
    Some(way).filter(|way| !way.is_empty())
}
