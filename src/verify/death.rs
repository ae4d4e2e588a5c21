//! The ending that the attacker wins: a target that is shut in without room for two eyes.

use super::points::Points;
use super::rejection::{Rejection, require};
use super::rules::{Rules, Stones};
use crate::problem::certificate::Vertex;

/// A rabbity six and its last liberty.
const LARGEST_BIG_EYE: usize = 7;

/// A zone in which the attacker answers a move on either point of a pair with the other.
pub struct Enclosed<'a> {
    pub rules: &'a Rules,
    pub stones: &'a Stones,
    pub pairs: &'a [[Vertex; 2]],
    /// The attacker's stones that cannot be captured, and the points that only it may take.
    pub safe: Points,
    /// The points that the target can get to.
    pub reach: Points,
    /// The part of `safe` that the target cannot close a ring round.
    mainland: Points,
    paired: Points,
}

impl<'a> Enclosed<'a> {
    pub fn new(
        rules: &'a Rules,
        stones: &'a Stones,
        pairs: &'a [[Vertex; 2]],
    ) -> Result<Enclosed<'a>, Rejection> {
        let (mut safe, mut paired) = (rules.safe(stones), Points::NONE);
        let mut mainland = rules.joined_to_the_edge(safe);
        for &[first, second] in pairs {
            let pair = Points::of(&[first, second]);
            let free = (stones.empty & rules.region & safe.neighbours()) - paired;
            require!(
                first != second && pair.is_within(free),
                "{first} and {second} are not two free points beside safe stones"
            );
            paired = paired | pair;
            let joined = |vertex| Points::from(vertex).neighbours().spread(stones.attackers);
            let linked = (joined(first) & joined(second)) - safe;
            safe = safe | linked;
            if pair.is_within(mainland.neighbours()) {
                mainland = mainland | linked;
            }
        }
        let reach = stones.target.spread(rules.board - safe);
        require!(!reach.meets(rules.friends), "the target may get out");
        Ok(Enclosed {
            rules,
            stones,
            pairs,
            safe,
            reach,
            mainland,
            paired,
        })
    }

    /// That the target is dead, by the theorem of `docs/certificates.md`.
    pub fn check(&self) -> Result<(), Rejection> {
        let (stones, spoilers) = (self.stones, self.mainland);
        let room = (self.reach & self.rules.eye_space) - self.safe.neighbours();
        let eyes = self.unspoiled(self.sound_points(room, spoilers), spoilers);
        let dies_with = |last: Points| {
            let eyes = eyes - last;
            let may_be_lost_first = last.is_empty() || stones.target.is_within(last);
            if !may_be_lost_first && !self.pairs.is_empty() {
                return false;
            }
            let is_wall = |wall: Points| {
                let string = wall
                    .first()
                    .map_or(Points::NONE, |it| Points::from(it).spread(stones.defenders));
                wall.is_within(string) && (may_be_lost_first || string == last)
            };
            match has_two_apart(eyes) {
                true => {
                    !eyes.meets(stones.defenders)
                        && self.fills_big_eye(eyes, room - stones.defenders, is_wall)
                }
                false => may_be_lost_first || eyes.is_within(last.neighbours()),
            }
        };
        let mut strings = (stones.defenders & self.rules.region).connected_parts();
        require!(
            dies_with(Points::NONE) || strings.any(dies_with),
            "the target may have room for two eyes"
        );
        Ok(())
    }

    fn is_false(&self, eye: Points, spoilers: Points) -> bool {
        let corners = eye.diagonals() & self.rules.board;
        (corners & spoilers).len() > usize::from(corners.len() == 4)
    }

    /// The points of `room` that `spoilers` on their diagonals do not make false.
    pub fn sound_points(&self, room: Points, spoilers: Points) -> Points {
        room.filter(|eye| !self.is_false(eye, spoilers))
    }

    /// `eyes` without those that either point of one pair spoils.
    pub fn unspoiled(&self, eyes: Points, spoilers: Points) -> Points {
        let spoils = |stone: Vertex, eye: Points| {
            let corner = Points::from(stone) & spoilers.neighbours();
            eye.neighbours().has(stone) || self.is_false(eye, spoilers | corner)
        };
        eyes.filter(|eye| !(self.pairs.iter()).any(|&[a, b]| spoils(a, eye) && spoils(b, eye)))
    }

    /// Whether `eyes` lie in one big eye that a string inside it can fill with a dead shape.
    /// `is_wall` judges the points round the eye, but for gaps through which it can only connect.
    pub fn fills_big_eye(
        &self,
        eyes: Points,
        hollow: Points,
        is_wall: impl Fn(Points) -> bool,
    ) -> bool {
        let stones = self.stones;
        let gaps = (self.safe.neighbours() & stones.empty) - self.paired;
        (stones.attackers - self.safe)
            .connected_parts()
            .any(|string| {
                let eye = string.with_neighbours() & hollow;
                (eyes | string).is_within(eye)
                    && eye.len() <= LARGEST_BIG_EYE
                    && (eye - string).is_within(stones.empty)
                    && is_wall((eye.neighbours() & self.rules.board) - eye - gaps)
                    && stays_dead(string, eye - string)
            })
    }
}

pub fn has_two_apart(points: Points) -> bool {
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
