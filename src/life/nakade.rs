//! Big eyes that the attacker can reduce to one by sacrifices.

use super::{EyeRoom, Grid};
use crate::board::Bits;

/// A rabbity six and its last liberty.
const LARGEST: usize = 7;

/// The big eye that holds all of `possible_eyes`, if one attacker's string inside it touches
/// every other point of it and can be grown, whatever the defender does, into a dead shape
/// with one liberty. The defender then has one eye, and no seki.
#[inline(always)]
pub fn killed_eye<const N: usize>(
    room: &EyeRoom<N>,
    grid: &Grid<N>,
    possible_eyes: Bits<N>,
    attackers: Bits<N>,
    defenders: Bits<N>,
    reserved: Bits<N>,
) -> Option<Bits<N>> {
    let seed = (possible_eyes & attackers).lowest();
    if seed.is_empty() || possible_eyes.intersects(defenders) {
        return None;
    }
    let string = grid.flood(seed, attackers);
    let eye = (grid.widened(string) & room.inner) - defenders;
    if !((possible_eyes | string) - eye).is_empty() || eye.len() > LARGEST {
        return None;
    }
    let wall = grid.widened(eye) - eye;
    // Of two strings in the wall, one could be captured first and so change the eye's shape.
    // Through a gap beside a safe stone, the attacker can only connect.
    let string_round = grid.flood((wall & defenders).lowest(), defenders);
    let gaps = room.beside_safe - attackers - defenders - reserved;
    ((wall - string_round - gaps).is_empty() && grows_dead(grid, string, eye - string))
        .then_some(eye | wall | string_round)
}

/// Whether an eye of this shape is killed by a stone on its vital point.
fn is_dead_shape<const N: usize>(grid: &Grid<N>, shape: Bits<N>) -> bool {
    shape.iter().map(Bits::single).any(|vital| {
        let arms = grid.adjacent(vital) & shape;
        let rest = shape - arms - vital;
        rest.is_empty() || (!rest.has_several() && (grid.adjacent(rest) & arms).has_several())
    })
}

/// Whether `string` stays a dead shape down to its last liberty, the defender moving first.
fn grows_dead<const N: usize>(grid: &Grid<N>, string: Bits<N>, liberties: Bits<N>) -> bool {
    let attacker_succeeds = |left: Bits<N>| {
        !left.has_several()
            || left
                .iter()
                .map(Bits::single)
                .any(|point| grows_dead(grid, string | point, left - point))
    };
    is_dead_shape(grid, string)
        && attacker_succeeds(liberties)
        && liberties
            .iter()
            .all(|taken| attacker_succeeds(liberties - Bits::single(taken)))
}
