//! The five modules that propose moves, and the ranking of what they propose.
//!
//! A module scores a move by the points that it is expected to swing. Fitted weights then add
//! up those scores, the patterns that the move matches and the look of its shape.

mod capture;
mod connection;
mod fighting;
mod life;
mod proposals;
mod territory;
#[cfg(test)]
mod tests;

use crate::analysis::Safety;
use crate::analysis::network::Evaluation;
use crate::analysis::shape::patterns::{Health, Patterns, Purpose};
pub use proposals::{Module, Proposals};

pub fn propose(evaluation: &Evaluation) -> Proposals {
    let (mut proposals, analysis) = (Proposals::blank(evaluation), &evaluation.analysis);
    life::propose(evaluation, &mut proposals);
    fighting::propose(evaluation, &mut proposals);
    connection::propose(evaluation, &mut proposals);
    capture::propose(evaluation, &mut proposals);
    territory::propose(evaluation, &mut proposals);
    let health = |stone| match analysis.group_at(stone).map(|group| group.safety) {
        Some(Safety::Alive) => Health::Alive,
        Some(Safety::Unsettled) => Health::Weak,
        _ => Health::Dead,
    };
    let (patterns, playable) = (Patterns::built_in(), proposals.playable);
    patterns.find(
        &analysis.table,
        evaluation.to_play,
        playable,
        health,
        |found| {
            proposals.note_match(&found);
            match found.pattern.purpose {
                Purpose::Connect | Purpose::Cut => {
                    connection::propose_match(evaluation, &found, &mut proposals)
                }
                _ => fighting::propose_match(evaluation, &found, &mut proposals),
            }
        },
    );
    proposals
}
