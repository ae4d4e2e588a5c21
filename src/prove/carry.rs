//! Carrying what is proven into a wider region.

use super::rules::Rules;
use super::zone_table::{SolvedZone, Terms, ZoneTable};
use crate::board::{Bitboard, Bits, Board};
use crate::framing::{Region, exits};
use crate::search::proof::{PASS, Proof, Step};

/// How a region and its board differ from earlier ones.
pub struct Change {
    /// Where the defender's wins may no longer hold, and where the attacker's.
    against: [Bitboard; 2],
    /// Where the attacker's wins have new alarms to face.
    alarms: Bitboard,
}

impl Change {
    pub fn between((before, old): (&Board, &Region), (after, new): (&Board, &Region)) -> Change {
        let stones = after.occupied() - before.occupied();
        let more_brittle = (new.brittle.iter().zip(old.brittle)).map(|(&new, old)| new - old);
        let mut alarms = (new.exits - old.exits) | Bitboard::union(more_brittle);
        if !stones.is_empty() {
            alarms |= exits::helped_points(new, after) - exits::helped_points(old, before);
            alarms |= exits::exposed_points(new, after) - exits::exposed_points(old, before);
            alarms |= exits::crawling_points(new, after) - exits::crawling_points(old, before);
            alarms |= exits::mending_points(old, before) - exits::mending_points(new, after);
        }
        let lost_ways_out = (old.friends - new.friends) | (old.open_board - new.open_board);
        Change {
            against: [stones | lost_ways_out, stones | (new.points - old.points)],
            alarms,
        }
    }
}

/// Those of the solved zones that lean on nothing which has changed.
pub fn still_true<const N: usize>(
    rules: &Rules<N>,
    zones: &ZoneTable<N>,
    change: &Change,
) -> impl Iterator<Item = SolvedZone<N>> {
    let near = |points: Bitboard| rules.grid.widened(rules.crop.bits(points));
    let ([shut, opened], new_alarms) = (change.against.map(near), near(change.alarms));
    zones.iter().filter_map(move |&(mut solved)| {
        let zone = solved.proof.zone;
        let holds = if solved.defender_wins() {
            !solved.terms.leans_on_exits && !zone.intersects(shut)
        } else {
            solved.terms.leans_on_exits |= zone.intersects(new_alarms);
            !zone.intersects(opened)
        };
        holds.then_some(solved)
    })
}

/// Adds the solved zones of one region to those of another, whose points are numbered differently.
pub fn transfer<const N: usize, const M: usize>(
    known: impl Iterator<Item = SolvedZone<N>>,
    from: &Rules<N>,
    to: &Rules<M>,
    zones: &mut ZoneTable<M>,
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
        zones.add(SolvedZone {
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
