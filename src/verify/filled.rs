//! Death as certificates of version 1 define it, by rules of thumb on a board with a filled outside.

use super::death::{Enclosed, has_two_apart};
use super::rejection::{Rejection, require};

pub fn check_death(enclosed: &Enclosed) -> Result<(), Rejection> {
    let Enclosed {
        rules,
        stones,
        safe,
        reach,
        ..
    } = *enclosed;
    let strings = stones
        .target
        .spread(stones.defenders | stones.unknown(rules));
    let outside = rules.exits.spread(reach - strings);
    require!(
        !strings.meets(rules.exits) && !(outside & strings.neighbours()).meets(rules.open_ground),
        "the target may get out"
    );
    let room = (rules.eye_space & reach) - safe.neighbours();
    let sound = enclosed.sound_points(room, safe);
    // Beside a false hollow of several points, stones may be given up and their points won back.
    let hollow = room - stones.defenders;
    let false_hollows = ((hollow - sound) & hollow.neighbours()).with_neighbours() & hollow;
    let sacrifices = false_hollows.neighbours() & stones.defenders;
    let eyes = sound & (hollow | sacrifices.with_neighbours());
    if !has_two_apart(eyes) {
        return Ok(());
    }
    require!(
        !eyes.meets(stones.defenders),
        "the target may play under the stones"
    );
    let eyes = enclosed.unspoiled(eyes, safe);
    let walls = (stones.defenders - room).spread(stones.defenders);
    require!(
        !has_two_apart(eyes) || enclosed.fills_big_eye(eyes, hollow, |wall| wall.is_within(walls)),
        "the target may have room for two eyes"
    );
    Ok(())
}
