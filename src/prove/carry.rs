//! Carrying what is proven into a wider region.

use super::rules::Rules;
use super::zone_table::{SolvedZone, Terms, ZoneTable};
use crate::board::{Bitboard, Bits};
use crate::framing::Region;
use crate::search::proof::{PASS, Proof, Step};

/// Those of `patterns`, found in the region `old`, that lean on nothing which differs in `new`.
pub fn still_true<const N: usize>(
    rules: &Rules<N>,
    patterns: &ZoneTable<N>,
    old: &Region,
    new: &Region,
) -> impl Iterator<Item = SolvedZone<N>> {
    let near = |points: Bitboard| rules.grid.widened(rules.crop.bits(points));
    let opened = near(new.points - old.points);
    let lost_friends = near(old.friends - new.friends);
    let more_brittle = (new.brittle.iter().zip(old.brittle)).map(|(&new, old)| new - old);
    let new_alarms = near((new.exits - old.exits) | Bitboard::union(more_brittle));
    patterns.iter().filter_map(move |&(mut pattern)| {
        let zone = pattern.proof.zone;
        let holds = if pattern.defender_wins() {
            !pattern.terms.leans_on_exits && !zone.intersects(lost_friends)
        } else {
            pattern.terms.leans_on_exits |= zone.intersects(new_alarms);
            !zone.intersects(opened)
        };
        holds.then_some(pattern)
    })
}

/// Adds the solved zones of one region to those of another, whose points are numbered differently.
pub fn transfer<const N: usize, const M: usize>(
    known: impl Iterator<Item = SolvedZone<N>>,
    from: &Rules<N>,
    to: &Rules<M>,
    patterns: &mut ZoneTable<M>,
) {
    let mut numbers = [PASS; 512];
    for index in from.grid.points {
        numbers[index] = (to.crop.index(from.crop.point(index))).map_or(PASS, |it| it as Step);
    }
    let step = |step: Step| numbers[usize::from(step)];
    let bits = |set: Bits<N>| Bits::union(set.iter().map(|it| Bits::single(numbers[it].into())));
    for SolvedZone {
        proof,
        stones,
        target,
        ko,
        root,
        terms,
    } in known
    {
        patterns.add(SolvedZone {
            proof: Proof {
                step: proof.step.map(step),
                size: proof.size,
                ..Proof::of_ending(proof.mover_wins, bits(proof.zone), proof.variants)
            },
            stones: stones.map(bits),
            target: bits(target),
            ko: step(ko),
            root,
            terms: Terms {
                leans_on_exits: terms.leans_on_exits,
                tolerated: Bits::ALL - bits(Bits::ALL - terms.tolerated),
                tag: terms.tag,
            },
        });
    }
}
