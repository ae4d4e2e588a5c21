//! The rules, on a board of which only some points are known.
//!
//! A move leaves known just what is the same whatever stands on the other points.

use super::points::Points;
use super::rejection::Rejection;
use super::rules::{Rules, Stones};
use crate::problem::Objective;
use crate::problem::certificate::{Certificate, Claim, MANY_THREATS, Play, Question, Side, Vertex};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ko {
    At(Vertex),
    /// There is none, or it is on an unknown point or on one of these.
    Perhaps(Points),
}

impl Ko {
    pub const NONE: Ko = Ko::Perhaps(Points::NONE);

    pub fn may_bar(self, vertex: Vertex) -> bool {
        match self {
            Ko::At(ko) => ko == vertex,
            Ko::Perhaps(points) => points.has(vertex),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub stones: Stones,
    pub mover: Side,
    pub threats: i8,
    /// 1 after the impatient side has passed with no ko to wait for, and 2 once the game is over.
    pub passes: u8,
    pub ko: Ko,
}

pub enum Placed {
    Legal(Position),
    /// Suicide or not, depending on unknown points.
    Doubtful(Position),
    Illegal,
}

impl Placed {
    pub fn certain(self) -> Option<Position> {
        match self {
            Placed::Legal(position) => Some(position),
            Placed::Doubtful(_) | Placed::Illegal => None,
        }
    }

    pub fn possible(self) -> Option<Position> {
        match self {
            Placed::Legal(position) | Placed::Doubtful(position) => Some(position),
            Placed::Illegal => None,
        }
    }
}

pub fn opponent(side: Side) -> Side {
    match side {
        Side::Attacker => Side::Defender,
        Side::Defender => Side::Attacker,
    }
}

/// The ko threats that `side` has to spare, by the balance `threats`.
pub fn spare_threats(side: Side, threats: i8) -> i16 {
    match side {
        Side::Attacker => -i16::from(threats),
        Side::Defender => i16::from(threats),
    }
}

/// The string of `stones` that holds all of `target`, or else nothing.
fn one_string(target: Points, stones: Points) -> Points {
    let string = target
        .first()
        .map_or(Points::NONE, |it| Points::from(it).spread(stones));
    if target.is_within(string & stones) {
        string
    } else {
        Points::NONE
    }
}

impl Position {
    /// The position in which the claim's question is put.
    pub fn start(
        rules: &Rules,
        certificate: &Certificate,
        claim: &Claim,
    ) -> Result<Position, Rejection> {
        let threats = match claim.question {
            Question::Kill => MANY_THREATS,
            Question::Survive | Question::Live => -MANY_THREATS,
        };
        let position = Position::after(rules, certificate, None)?;
        Ok(Position {
            threats,
            ..position
        })
    }

    /// The whole board, with nothing assumed, after the certificate's moves and one `more`.
    pub fn real(rules: &Rules, certificate: &Certificate, more: Option<Play>) -> Option<Position> {
        let whole = Rules {
            region: rules.board,
            rim: Points::NONE,
            friends: Points::NONE,
            wall: Points::NONE,
            ..rules.clone()
        };
        Position::after(&whole, certificate, more).ok()
    }

    fn after(
        rules: &Rules,
        certificate: &Certificate,
        more: Option<Play>,
    ) -> Result<Position, Rejection> {
        let (attackers, defenders) = (rules.attackers_at_first, rules.defenders_at_first);
        let mut position = Position {
            stones: Stones {
                attackers: attackers & rules.region | rules.wall,
                defenders: defenders & rules.region | rules.friends,
                empty: (rules.region | rules.rim) - attackers - defenders,
                target: Points::of(&certificate.target),
            },
            mover: if certificate.to_play == certificate.attacker {
                Side::Attacker
            } else {
                Side::Defender
            },
            threats: 0,
            passes: 0,
            ko: certificate.ko.map_or(Ko::NONE, Ko::At),
        };
        for play in certificate.after.iter().copied().chain(more) {
            // A ko may be retaken at once in these moves, a threat and its answer being understood.
            position.ko = Ko::NONE;
            let next = match play {
                Play::Pass => Some(position.pass(rules)),
                Play::At(vertex) => position.place(rules, vertex).certain(),
            };
            position = next.ok_or_else(|| Rejection(format!("{play} cannot be played first")))?;
            position.passes = 0;
        }
        Ok(position)
    }

    fn turn_over(&self) -> Position {
        Position {
            mover: opponent(self.mover),
            passes: 0,
            ko: Ko::NONE,
            ..*self
        }
    }

    pub fn pass(&self, rules: &Rules) -> Position {
        let mut next = self.turn_over();
        if self.passes == 0 {
            next.passes = u8::from(self.mover != rules.patient && !matches!(self.ko, Ko::At(_)));
        } else if self.threats > 0 {
            next.threats = 0;
        } else {
            next.passes = 2;
        }
        next
    }

    /// The mover's stone on a point that is known to be empty.
    pub fn place(&self, rules: &Rules, vertex: Vertex) -> Placed {
        let mut next = self.turn_over();
        let is_barred = self.mover == Side::Defender && rules.rim.has(vertex);
        if is_barred || !self.stones.empty.has(vertex) {
            return Placed::Illegal;
        }
        if self.ko == Ko::At(vertex) {
            if spare_threats(self.mover, self.threats) <= 0 {
                return Placed::Illegal;
            }
            next.threats -= self.threats.signum();
        }
        let (stone, unknown) = (Points::from(vertex), self.stones.unknown(rules));
        let (around, stones) = (stone.neighbours() & rules.board, &mut next.stones);
        let (own, enemy) = (*stones.of(self.mover) | stone, *stones.of(next.mover));
        *stones.of(self.mover) = own;
        stones.empty = stones.empty - stone;

        let breathless = stones.breathless(rules, next.mover);
        let at_risk = around.spread(breathless | unknown) & breathless;
        let captured = at_risk - unknown.neighbours().spread(at_risk);
        let at_risk = match (rules.winner, self.mover) {
            // To capture the whole target is a win already, so only the other case is left to show.
            (Side::Attacker, Side::Attacker) => {
                at_risk - one_string(stones.target - captured, at_risk)
            }
            _ => at_risk,
        };
        *stones.of(next.mover) = enemy - at_risk;
        stones.empty = stones.empty | captured;
        stones.target = match rules.objective {
            Objective::AllStones if stones.target.meets(captured) => Points::NONE,
            _ => stones.target - captured,
        };

        if let Some(taken) = captured.first()
            && captured.len() == 1
            && !(self.mover == Side::Attacker && rules.rim.with_neighbours().has(vertex))
            && around.is_within(enemy | unknown)
        {
            next.ko = if at_risk == captured && around.is_within(enemy) {
                Ko::At(taken)
            } else {
                Ko::Perhaps(captured)
            };
        }
        let smothered = stone.spread(stones.breathless(rules, self.mover));
        if smothered.is_empty() {
            Placed::Legal(next)
        } else if smothered.neighbours().meets(unknown | at_risk) {
            Placed::Doubtful(next)
        } else {
            Placed::Illegal
        }
    }

    /// The mover's stone on any unknown point.
    pub fn place_elsewhere(&self, rules: &Rules) -> Position {
        let mut next = self.turn_over();
        let at_risk = self.stones.breathless(rules, next.mover);
        let enemy = next.stones.of(next.mover);
        *enemy = *enemy - at_risk;
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_string_that_holds_the_whole_target_is_decisive() {
        let points = |names: &str| {
            Points::of(&Vec::from_iter(
                names
                    .split(' ')
                    .map(|it| Vertex::try_from(it.to_string()).unwrap()),
            ))
        };
        let stones = points("A1 A2 A3 C1");
        assert_eq!(one_string(points("A1 A3"), stones), points("A1 A2 A3"));
        for target in [points("A1 C1"), points("A1 B1"), points("B1"), Points::NONE] {
            assert_eq!(one_string(target, stones), Points::NONE);
        }
    }
}
