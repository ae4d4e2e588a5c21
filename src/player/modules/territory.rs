//! Territory: a stone swings the undecided points near it.

use super::{Evaluation, Module, Proposals};
use crate::analysis::network::Map;
use crate::board::{Bitboard, Point};

pub fn propose(evaluation: &Evaluation, proposals: &mut Proposals) {
    let (size, empty) = (evaluation.board().size(), evaluation.board().empty());
    let spread = |map: &Map, points: Bitboard, share: f32| {
        let around = |point: Point| size.neighbours(point).map(|near| map.at(near)).sum::<f32>();
        Map::new(points, |point| map.at(point) + share * around(point))
    };
    // Two steps over empty points, so that a stone's reach ends at a wall.
    let undecided = Map::new(empty, |point| 1.0 - evaluation.owner.at(point).abs());
    let within_reach = spread(&spread(&undecided, empty, 0.6), proposals.playable, 0.6);
    for point in proposals.playable {
        proposals.offer_at(Module::Territory, point, within_reach.at(point));
    }
}
