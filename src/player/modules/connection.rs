//! Connecting and cutting: the points between two strings of one colour.

use super::{Module, Outlook, Proposals, fighting};
use crate::board::{Bitboard, GoString};
use crate::shape::patterns::Match;

/// A cut puts the weaker string at risk, and the more so the fewer its liberties.
fn stake(outlook: &Outlook, a: &GoString, b: &GoString) -> f32 {
    let alone =
        |string: &GoString| 4.0 * f32::from(string.size) / string.liberty_count.max(2) as f32;
    let group = outlook
        .analysis
        .group_at(a.anchor)
        .map_or(0.0, fighting::stake);
    alone(a).max(alone(b)) + group / 4.0
}

/// The only liberty that two strings share both joins and cuts them.
pub fn propose(outlook: &Outlook, proposals: &mut Proposals) {
    let strings = &outlook.analysis.strings;
    for (index, graded) in strings.iter().enumerate() {
        let a = &graded.string;
        for b in strings[..index].iter().map(|other| &other.string) {
            let shared: Bitboard = a.liberties & b.liberties;
            if a.colour == b.colour && !shared.is_empty() && shared.len() == 1 {
                let can_cut = |point| outlook.analysis.table.liberties_after(!a.colour, point) > 1;
                if shared.iter().all(can_cut) {
                    proposals.offer(Module::Connection, shared, stake(outlook, a, b));
                }
            }
        }
    }
}

/// A pattern works on a looser link, where less is decided at once.
pub fn propose_match(outlook: &Outlook, found: &Match, proposals: &mut Proposals) {
    let mut strings = found
        .named
        .iter()
        .filter_map(|&stone| outlook.analysis.table.at(stone));
    if let Some(a) = strings.next() {
        let swing = stake(outlook, a, strings.next().unwrap_or(a)) / 2.0;
        proposals.offer_at(Module::Connection, found.point, swing);
    }
}
