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
use crate::judge::Outlook;
use crate::shape::patterns::{Health, Patterns, Purpose};
pub use proposals::{Module, Proposals};

pub fn propose(outlook: &Outlook) -> Proposals {
    let (mut proposals, analysis) = (Proposals::blank(outlook), &outlook.analysis);
    life::propose(outlook, &mut proposals);
    fighting::propose(outlook, &mut proposals);
    connection::propose(outlook, &mut proposals);
    capture::propose(outlook, &mut proposals);
    territory::propose(outlook, &mut proposals);
    let health = |stone| match analysis.group_at(stone).map(|group| group.safety) {
        Some(Safety::Alive) => Health::Alive,
        Some(Safety::Unsettled) => Health::Weak,
        _ => Health::Dead,
    };
    let (patterns, playable) = (Patterns::built_in(), proposals.playable);
    patterns.find(
        &analysis.table,
        outlook.to_play,
        playable,
        health,
        |found| {
            proposals.note_match(&found);
            match found.pattern.purpose {
                Purpose::Connect | Purpose::Cut => {
                    connection::propose_match(outlook, &found, &mut proposals)
                }
                _ => fighting::propose_match(outlook, &found, &mut proposals),
            }
        },
    );
    proposals
}
