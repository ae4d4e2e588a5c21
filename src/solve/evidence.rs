//! What a file's own lines say about which question it asks. They never bear on the answer.

use super::siege::Siege;
use crate::board::Move;
use crate::hashing::FastSet;
use crate::prove::Level;

/// How much likelier a question becomes if all the file's marks fit it; if it parts the file's
/// first moves into a few that work and more that fail, however they are marked; and if none works.
const FITS_THE_MARKS: f32 = 300.0;
const PARTS_THE_MOVES: f32 = 100.0;
const FITS_NO_MOVE: f32 = 0.2;

/// A whole variation, and whether the file calls it right.
pub struct Claim {
    pub line: Vec<Move>,
    pub is_right: bool,
}

/// The factor on the odds of the siege's question, which the side to play wins at `level`.
pub fn likelihood(siege: &mut Siege, level: Level, claims: &[Claim], nodes: u64) -> f32 {
    let mut holds = |line: &[Move]| {
        siege.make_room_for(line.iter().filter_map(|it| it.point()).collect());
        let answer = siege.glance(line, level, nodes).ok()?;
        Some(answer.mover_wins == line.len().is_multiple_of(2))
    };
    let mut seen = FastSet::default();
    let firsts = claims
        .iter()
        .map(|it| it.line[0])
        .filter(|&it| seen.insert(it));
    let (working, others): (Vec<Move>, Vec<Move>) =
        firsts.partition(|&it| holds(&[it]) == Some(true));
    if working.is_empty() {
        return FITS_NO_MOVE;
    }
    let is_called_right =
        |played: &Move| claims.iter().any(|it| it.is_right && it.line[0] == *played);
    let mut right = claims.iter().filter(|it| it.is_right);
    if working.iter().all(is_called_right) && right.all(|it| holds(&it.line) == Some(true)) {
        return FITS_THE_MARKS;
    }
    // An author who has read this fight has a line that works to its end, and has refuted the rest.
    let mut worked_out = claims
        .iter()
        .filter(|it| working.contains(&it.line[0]) && it.line.len() % 2 == 1);
    let is_worked_out = worked_out.any(|it| holds(&it.line) == Some(true));
    let mut refuted = claims
        .iter()
        .filter(|it| others.contains(&it.line[0]) && it.line.len() > 1);
    let is_refuted = refuted.all(|it| holds(&it.line[..2]) != Some(true));
    match is_worked_out && is_refuted && !others.is_empty() {
        true => PARTS_THE_MOVES,
        false => 1.0,
    }
}
