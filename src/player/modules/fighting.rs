//! Attack and defence of groups: running out, shutting in, and making shape.

use super::{Evaluation, Module, Proposals};
use crate::analysis::Group;
use crate::analysis::shape::patterns::{Level, Match};

/// What hangs on a group's next few moves: most when its life is an even chance.
pub fn stake(group: &Group) -> f32 {
    let unrest = 4.0 * group.life * (1.0 - group.life);
    unrest * 2.0 * group.area().len() as f32
}

/// The points just outside a weak group are its way out, for either side to take.
pub fn propose(evaluation: &Evaluation, proposals: &mut Proposals) {
    let groups = &evaluation.analysis.groups;
    for group in groups.iter().filter(|group| stake(group) > 0.0) {
        let enemies = groups.iter().filter(|other| other.colour != group.colour);
        let way_out = enemies.fold(group.area().adjacent() - group.area(), |points, enemy| {
            points - enemy.territory - enemy.potential
        });
        // The fewer the ways out, the more each is worth.
        let share = 1.0 / (2.0 + group.room as f32 / 2.0);
        proposals.offer(Module::AttackAndDefence, way_out, share * stake(group));
    }
}

/// A pattern that presses, expands or makes shape is worth a share of the groups that it names.
pub fn propose_match(evaluation: &Evaluation, found: &Match, proposals: &mut Proposals) {
    let share = match found.pattern.level {
        Level::Urgent => 0.4,
        Level::Important => 0.25,
        Level::Normal | Level::Special => 0.1,
    };
    let groups = found
        .named
        .iter()
        .filter_map(|&stone| evaluation.analysis.group_at(stone));
    let swing = share * groups.map(stake).sum::<f32>();
    proposals.offer_at(Module::AttackAndDefence, found.point, swing);
}
