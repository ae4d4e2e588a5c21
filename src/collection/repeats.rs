//! Finding the problems of a collection that repeat an earlier one.

use super::{Entry, Place};
use crate::hashing::FastMap;
use crate::problem::likeness::{Likeness, Portrait};

/// The ways in which its target can be drawn; none if it is not marked.
type Targets = Vec<Vec<(usize, usize)>>;

#[derive(Default)]
pub struct Repeats(FastMap<Likeness, Vec<(Targets, Place)>>);

impl Repeats {
    /// Notes a problem, or gives the one that it repeats. Two that mark other targets are two.
    pub fn earlier(&mut self, entry: &Entry) -> Option<Place> {
        let Portrait { likeness, targets } = Portrait::of(&entry.record.problem);
        let alike = self.0.entry(likeness).or_default();
        let asks_the_same = |(other, _): &&(Targets, Place)| {
            other.is_empty() || targets.first().is_none_or(|it| other.contains(it))
        };
        let earlier = alike.iter().find(asks_the_same).map(|it| it.1.clone());
        if earlier.is_none() {
            alike.push((targets, entry.place.clone()));
        }
        earlier
    }
}
