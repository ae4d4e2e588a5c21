//! Carrying what is proven into a wider setting.

use super::arena::Arena;
use super::patterns::{Pattern, Patterns, Terms};
use crate::board::{Bitboard, Bits};
use crate::framing::Setting;
use crate::search::proof::{PASS, Proof, Step};

/// Those of `patterns`, found in the setting `old`, that lean on nothing which differs in `new`.
pub fn still_true<const N: usize>(
    arena: &Arena<N>,
    patterns: &Patterns<N>,
    old: &Setting,
    new: &Setting,
) -> impl Iterator<Item = Pattern<N>> {
    let near = |points: Bitboard| arena.grid.widened(arena.crop.bits(points));
    let opened = near(new.region - old.region);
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

/// Adds the patterns of one arena to those of another, whose points are numbered differently.
pub fn transfer<const N: usize, const M: usize>(
    known: impl Iterator<Item = Pattern<N>>,
    from: &Arena<N>,
    to: &Arena<M>,
    patterns: &mut Patterns<M>,
) {
    let mut numbers = [PASS; 512];
    for index in from.grid.points {
        numbers[index] = (to.crop.index(from.crop.point(index))).map_or(PASS, |it| it as Step);
    }
    let step = |step: Step| numbers[usize::from(step)];
    let bits = |set: Bits<N>| Bits::union(set.iter().map(|it| Bits::single(numbers[it].into())));
    for Pattern {
        proof,
        stones,
        target,
        ko,
        root,
        terms,
    } in known
    {
        patterns.add(Pattern {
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
