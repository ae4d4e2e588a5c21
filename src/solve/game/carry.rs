//! Carrying what is proven into a wider setting.

use super::patterns::Pattern;
use super::{Arena, Patterns, Terms};
use crate::board::{Bitboard, Point};
use crate::framing::Setting;
use crate::search::Bits;
use crate::search::proof::{PASS, Proof, Step};

/// A solved zone, by the points of the board and not of one crop.
pub struct Fact(Pattern<6>);

fn renumbered<const FROM: usize, const TO: usize>(
    pattern: &Pattern<FROM>,
    numbers: &[Step; 512],
) -> Pattern<TO> {
    let bits = |set: Bits<FROM>| {
        let mut words = [0; TO];
        set.for_each(|index| {
            let number = usize::from(numbers[index]);
            if let Some(word) = words.get_mut(number / 64) {
                *word |= 1 << (number % 64);
            }
        });
        Bits(words)
    };
    let step = |step: Step| numbers[usize::from(step)];
    let proof = &pattern.proof;
    Pattern {
        proof: Proof {
            mover_wins: proof.mover_wins,
            step: proof.step.map(step),
            zone: bits(proof.zone),
            variants: proof.variants,
            size: proof.size,
        },
        stones: pattern.stones.map(bits),
        target: bits(pattern.target),
        ko: step(pattern.ko),
        root: pattern.root,
        terms: Terms {
            leans_on_exits: pattern.terms.leans_on_exits,
            tolerated: Bits::ALL - bits(Bits::ALL - pattern.terms.tolerated),
            tag: pattern.terms.tag,
        },
    }
}

impl<const N: usize> Arena<'_, N> {
    /// Those of `patterns`, found in this arena's setting `old`, that lean on nothing which is
    /// different in `new`.
    pub fn facts<'a>(
        &'a self,
        patterns: &'a Patterns<N>,
        old: &Setting,
        new: &Setting,
    ) -> impl Iterator<Item = Fact> + use<'a, N> {
        let near = |points: Bitboard| self.grid.widened(self.crop.bits(points));
        let opened = near(new.region - old.region);
        let lost_friends = near(old.friends - new.friends);
        let more_brittle = (new.brittle.iter().zip(old.brittle)).map(|(&new, old)| new - old);
        let new_alarms = near((new.exits - old.exits) | Bitboard::union(more_brittle));
        let mut numbers = [PASS; 512];
        (self.grid.points)
            .for_each(|index| numbers[index] = self.crop.point(index).index() as Step);
        patterns.iter().filter_map(move |&(mut pattern)| {
            let zone = pattern.proof.zone;
            let holds = if pattern.defender_wins() {
                !pattern.terms.leans_on_exits && !zone.intersects(lost_friends)
            } else {
                pattern.terms.leans_on_exits |= zone.intersects(new_alarms);
                !zone.intersects(opened)
            };
            holds.then(|| Fact(renumbered(&pattern, &numbers)))
        })
    }

    pub fn adopt(&self, facts: impl Iterator<Item = Fact>, patterns: &mut Patterns<N>) {
        let mut numbers = [PASS; 512];
        (self.grid.points)
            .for_each(|index| numbers[self.crop.point(index).index()] = index as Step);
        const { assert!(Point::COUNT <= 6 * 64) };
        facts.for_each(|fact| patterns.add(renumbered(&fact.0, &numbers)));
    }
}
