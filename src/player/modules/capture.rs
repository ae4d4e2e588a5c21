//! Capture and escape of strings.

use super::{Evaluation, Module, Proposals};
use crate::analysis::Grade;

pub fn propose(evaluation: &Evaluation, proposals: &mut Proposals) {
    let (table, colour) = (&evaluation.analysis.table, evaluation.to_play);
    for graded in evaluation
        .analysis
        .strings
        .iter()
        .filter(|s| s.grade >= Grade::Dangerous)
    {
        let string = &graded.string;
        let swing = graded.risk * (2.0 * f32::from(string.size) + string.liberty_count as f32);
        let is_ours = string.colour == colour;
        for liberty in string.liberties {
            let after = table.liberties_after(colour, liberty);
            let helps = match is_ours {
                true => after > string.liberty_count,
                false => after > 1 || string.liberty_count == 1,
            };
            if helps && proposals.playable.contains(liberty) {
                proposals.offer_at(Module::Capture, liberty, swing);
            }
        }
        // A weaker neighbour decides the string's fate: it is taken, or must be saved first.
        for neighbour in table.enemies(string) {
            if neighbour.liberty_count <= string.liberty_count.min(2) {
                let share = 1.0 / neighbour.liberty_count.max(1) as f32;
                proposals.offer(Module::Capture, neighbour.liberties, share * swing);
            }
        }
    }
}
