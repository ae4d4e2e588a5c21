//! The life and death of groups: the points that make or spoil an eye.

use super::{Evaluation, Module, Proposals};

pub fn propose(evaluation: &Evaluation, proposals: &mut Proposals) {
    for group in evaluation
        .analysis
        .groups
        .iter()
        .filter(|group| group.eyes < 2.0)
    {
        // A group that can still run does not die with its eye.
        let stake = 2.0 * group.area().len() as f32 * if group.enclosed { 1.0 } else { 0.3 };
        let decisive = if group.eyes >= 1.5 { 1.0 } else { 0.25 };
        for region in &group.eye_regions {
            let vital = region.vital.into_iter().collect();
            proposals.offer(Module::LifeAndDeath, vital, stake * decisive);
            // Widening or narrowing the eye space from its rim.
            let rim = (region.points.adjacent() & group.boundary) | region.half_points;
            proposals.offer(Module::LifeAndDeath, rim, stake * decisive / 4.0);
        }
    }
}
