//! Death as certificates of version 1 define it, by rules of thumb on a board with a filled outside.

use super::death::{Siege, has_two_apart};
use super::rejection::{Rejection, require};

pub fn check_death(siege: &Siege) -> Result<(), Rejection> {
    let Siege {
        frame,
        stones,
        safe,
        reach,
        ..
    } = *siege;
    let strings = stones
        .target
        .spread(stones.defenders | stones.unknown(frame));
    let outside = frame.exits.spread(reach - strings);
    require!(
        !strings.meets(frame.exits) && !(outside & strings.neighbours()).meets(frame.open_ground),
        "the target may get out"
    );
    let room = (frame.eye_space & reach) - safe.neighbours();
    let sound = siege.sound_points(room, safe);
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
    let eyes = siege.unspoiled(eyes, safe);
    let walls = (stones.defenders - room).spread(stones.defenders);
    require!(
        !has_two_apart(eyes) || siege.fills_big_eye(eyes, hollow, |wall| wall.is_within(walls)),
        "the target may have room for two eyes"
    );
    Ok(())
}
