//! Whether a group lives, judged without search.

use super::group::{Group, Safety};
use crate::board::Board;

/// Territory that is sure to yield two eyes.
const AMPLE_TERRITORY: usize = 8;
/// A group with less room than this is enclosed.
const ROOM_TO_RUN: usize = 7;
const ALIVE: f32 = 0.8;
const DEAD: f32 = 0.2;

/// The chance of life from the group's own territory, room, potential and eyes.
fn life_alone(group: &Group) -> f32 {
    if group.eyes >= 2.0 || group.territory.len() >= AMPLE_TERRITORY {
        return 1.0;
    }
    let from_eyes = [0.0, 0.04, 0.1, 0.5][(2.0 * group.eyes) as usize];
    let from_room = 0.035 * group.room.saturating_sub(2) as f32;
    let from_potential = 0.04 * group.potential.len() as f32;
    f32::min(from_eyes + from_room + from_potential, 0.95)
}

/// The liberties that a group would bring to a capturing race.
fn stamina(board: &Board, group: &Group) -> f32 {
    board.liberties(group.stones).len() as f32 + group.eyes.floor()
}

/// Sets each group's safety: first alone, then in the light of weak enemies next to it.
pub fn judge(board: &Board, groups: &mut [Group]) {
    let mut weak = Vec::new();
    for (index, group) in groups.iter_mut().enumerate() {
        group.enclosed = group.room < ROOM_TO_RUN;
        group.life = life_alone(group);
        if group.life < ALIVE {
            weak.push((index, group.life, stamina(board, group)));
        }
    }
    for &(index, life, own_stamina) in &weak {
        let (colour, around) = (groups[index].colour, groups[index].stones.adjacent());
        let mut by_killing: f32 = 0.0;
        for &(other, other_life, other_stamina) in &weak {
            if groups[other].colour != colour && groups[other].stones.intersects(around) {
                let race = (0.5 + 0.2 * (own_stamina - other_stamina)).clamp(0.0, 1.0);
                by_killing = by_killing.max((1.0 - other_life) * race);
            }
        }
        groups[index].life = life + (1.0 - life) * by_killing;
    }
    for group in groups {
        group.safety = match group.life {
            ALIVE.. => Safety::Alive,
            ..DEAD => Safety::Dead,
            _ => Safety::Unsettled,
        };
    }
}
