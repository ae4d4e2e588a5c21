//! The endings that the defender wins.

use super::frame::Frame;
use super::points::Points;
use super::position::Stones;

pub fn has_escaped(frame: &Frame, stones: &Stones) -> bool {
    (stones.target.spread(stones.defenders)).meets(frame.friends | frame.exits)
}

/// Benson's test, on the eyes that are known with all their surroundings.
pub fn is_alive(frame: &Frame, stones: &Stones) -> bool {
    let hollows = frame.board - stones.defenders;
    let known_room = frame.eye_space - stones.unknown(frame);
    let mut eyes: Vec<Points> = (hollows.connected_parts())
        .filter(|eye| eye.is_within(known_room))
        .collect();
    let mut living = stones.defenders;
    loop {
        let is_weak = |string: &Points| {
            let beside = string.neighbours();
            let serves =
                |eye: &&Points| eye.meets(beside) && (**eye & stones.empty).is_within(beside);
            !string.meets(frame.friends) && eyes.iter().filter(serves).count() < 2
        };
        let Some(weak) = living.connected_parts().find(is_weak) else {
            return living.meets(stones.target);
        };
        living = living - weak;
        eyes.retain(|eye| !eye.meets(weak.neighbours()));
    }
}

/// Whether the target is sure to have neither escaped nor made unconditional life.
pub fn lacks_life(frame: &Frame, stones: &Stones) -> bool {
    let safe = frame.wall.spread(stones.attackers);
    let reach = stones.target.spread(frame.board - safe);
    let room = (frame.eye_space & reach) - safe.neighbours();
    let near = room.with_neighbours() | stones.target;
    let relevant = near | near.spread(stones.defenders).neighbours();
    !relevant.meets(stones.unknown(frame))
        && !has_escaped(frame, stones)
        && !is_alive(frame, stones)
}
