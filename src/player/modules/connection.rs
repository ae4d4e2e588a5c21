//! Connecting and cutting: the points between two strings of one colour.

use super::{Evaluation, Module, Proposals, fighting};
use crate::analysis::shape::patterns::Match;
use crate::board::{Bitboard, GoString};

/// A cut puts the weaker string at risk, and the more so the fewer its liberties.
fn stake(evaluation: &Evaluation, a: &GoString, b: &GoString) -> f32 {
    let alone =
        |string: &GoString| 4.0 * f32::from(string.size) / string.liberty_count.max(2) as f32;
    let group = evaluation
        .analysis
        .group_at(a.anchor)
        .map_or(0.0, fighting::stake);
    alone(a).max(alone(b)) + group / 4.0
}

/// The only liberty that two strings share both joins and cuts them.
pub fn propose(evaluation: &Evaluation, proposals: &mut Proposals) {
    let strings = &evaluation.analysis.strings;
    for (index, graded) in strings.iter().enumerate() {
        let a = &graded.string;
        for b in strings[..index].iter().map(|other| &other.string) {
            let shared: Bitboard = a.liberties & b.liberties;
            if a.colour == b.colour && !shared.is_empty() && shared.len() == 1 {
                let can_cut =
                    |point| evaluation.analysis.table.liberties_after(!a.colour, point) > 1;
                if shared.iter().all(can_cut) {
                    proposals.offer(Module::Connection, shared, stake(evaluation, a, b));
                }
            }
        }
    }
}

/// A pattern works on a looser link, where less is decided at once.
pub fn propose_match(evaluation: &Evaluation, found: &Match, proposals: &mut Proposals) {
    let mut strings = found
        .named
        .iter()
        .filter_map(|&stone| evaluation.analysis.table.at(stone));
    if let Some(a) = strings.next() {
        let swing = stake(evaluation, a, strings.next().unwrap_or(a)) / 2.0;
        proposals.offer_at(Module::Connection, found.point, swing);
    }
}
