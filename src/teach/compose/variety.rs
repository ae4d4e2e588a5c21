//! Keeping repeats out of a batch.

use crate::hashing::FastSet;
use crate::problem::Problem;
use crate::problem::likeness::{Likeness, Portrait};

/// The problems that have been seen, however they were turned or coloured.
#[derive(Default)]
pub struct Variety(FastSet<Likeness>);

impl Variety {
    /// Notes a problem, and says whether it is new.
    pub fn admit(&mut self, problem: &Problem) -> bool {
        self.0.insert(Portrait::of(problem).likeness)
    }
}
