//! The ending that the attacker wins: a target that is shut in without room for two eyes.

use super::frame::Frame;
use super::points::Points;
use super::position::Stones;
use super::{Rejection, require};
use crate::problem::certificate::Vertex;

/// A rabbity six and its last liberty.
const LARGEST_BIG_EYE: usize = 7;

/// The attacker answers a move on either point of a pair with the other.
pub fn check(frame: &Frame, stones: &Stones, pairs: &[[Vertex; 2]]) -> Result<(), Rejection> {
    let (mut safe, mut paired) = (frame.wall.spread(stones.attackers), Points::NONE);
    for &[first, second] in pairs {
        let pair = Points::of(&[first, second]);
        require!(
            first != second && pair.is_within((stones.empty & safe.neighbours()) - paired),
            "{first} and {second} are not two free points beside safe stones"
        );
        paired = paired | pair;
        let joined = |vertex| Points::from(vertex).neighbours().spread(stones.attackers);
        safe = safe | (joined(first) & joined(second));
    }
    let reach = stones.target.spread(frame.board - safe);
    require!(is_shut_in(frame, stones, reach), "the target may get out");

    let room = (frame.eye_space & reach) - safe.neighbours();
    let is_false = |eye: Points, spoilers: Points| {
        let corners = eye.diagonals() & frame.board;
        (corners & spoilers).len() > usize::from(corners.len() == 4)
    };
    let sound = room.filter(|eye| !is_false(eye, safe));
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

    let spoils = |stone: Vertex, eye: Points| {
        eye.neighbours().has(stone) || is_false(eye, safe | stone.into())
    };
    let eyes = eyes.filter(|eye| !pairs.iter().any(|&[a, b]| spoils(a, eye) && spoils(b, eye)));
    let gaps = (safe.neighbours() & stones.empty) - paired;
    let walls = (stones.defenders - room).spread(stones.defenders) | gaps;
    let fills_big_eye = |string: Points| {
        let eye = string.with_neighbours() & hollow;
        (eyes | string).is_within(eye)
            && eye.len() <= LARGEST_BIG_EYE
            && (eye - string).is_within(stones.empty)
            && ((eye.neighbours() & frame.board) - eye).is_within(walls)
            && stays_dead(string, eye - string)
    };
    require!(
        !has_two_apart(eyes)
            || (stones.attackers - safe)
                .connected_parts()
                .any(fills_big_eye),
        "the target may have room for two eyes"
    );
    Ok(())
}

/// It can join no friend, and is not on its way to an exit over open ground.
fn is_shut_in(frame: &Frame, stones: &Stones, reach: Points) -> bool {
    let strings = stones
        .target
        .spread(stones.defenders | stones.unknown(frame));
    let outside = frame.exits.spread(reach - strings);
    !reach.meets(frame.friends)
        && !strings.meets(frame.exits)
        && !(outside & strings.neighbours()).meets(frame.open_ground)
}

fn has_two_apart(points: Points) -> bool {
    points
        .singles()
        .any(|point| !points.is_within(point.with_neighbours()))
}

/// Whether the attacker, moving second, can fill all but one of `liberties` and keep a dead shape.
/// The recursion is no deeper than a big eye is large.
fn stays_dead(string: Points, liberties: Points) -> bool {
    let has_vital_point = string.singles().any(|vital| {
        let arms = vital.neighbours() & string;
        let rest = string - vital - arms;
        rest.is_empty() || (rest.len() == 1 && (rest.neighbours() & arms).len() == 2)
    });
    let mut defences = liberties.singles().chain([Points::NONE]);
    has_vital_point
        && defences.all(|taken| {
            let left = liberties - taken;
            left.len() <= 1
                || left
                    .singles()
                    .any(|fill| stays_dead(string | fill, left - fill))
        })
}
