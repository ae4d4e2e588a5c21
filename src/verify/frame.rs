//! A claim's frame, held against the position, and the zones that are written in it.

use super::points::Points;
use super::position::{Ko, Position, Stones};
use super::{Rejection, require};
use crate::problem::certificate::{
    Certificate, Claim, MANY_THREATS, Play, Player, Question, Side, Vertex,
};

pub struct Frame<'a> {
    pub board: Points,
    pub region: Points,
    pub friends: Points,
    /// The attacker's uncapturable stones.
    pub wall: Points,
    pub eye_space: Points,
    pub exits: Points,
    pub open_ground: Points,
    /// Who wins if play never ends.
    pub patient: Side,
    order: &'a [Vertex],
}

impl<'a> Frame<'a> {
    /// The frame, and the position in which the claim's question is put.
    pub fn new(
        certificate: &Certificate,
        claim: &'a Claim,
    ) -> Result<(Frame<'a>, Position), Rejection> {
        let Certificate { width, height, .. } = *certificate;
        let board = Points::board(width.into(), height.into())
            .ok_or_else(|| Rejection(format!("there is no {width}×{height} board")))?;
        let (black, white) = (
            Points::of(&certificate.black),
            Points::of(&certificate.white),
        );
        require!(
            (black | white).is_within(board) && !black.meets(white),
            "stones lie off the board or on each other"
        );
        let liberties = board - black - white;
        require!(
            [black, white]
                .iter()
                .all(|&stones| liberties.neighbours().spread(stones) == stones),
            "a string has no liberty"
        );
        let (attackers, defenders) = match certificate.attacker {
            Player::Black => (black, white),
            Player::White => (white, black),
        };

        let bounds = &claim.frame;
        let (region, friends) = (Points::of(&bounds.region), Points::of(&bounds.friends));
        let target = Points::of(&certificate.target);
        require!(
            region.is_within(board) && region.len() == bounds.region.len(),
            "the region leaves the board or repeats a point"
        );
        require!(
            !target.is_empty() && target.is_within(defenders & region),
            "the target is not a set of the defender's stones in the region"
        );
        require!(
            friends.is_within(board - region - attackers),
            "a friend lies in the region, on an attacker's stone or off the board"
        );
        require!(
            !region.spread(defenders).meets(defenders - region)
                && friends.spread(defenders).is_within(friends),
            "the frame cuts through a string of the defender"
        );
        let frame = Frame {
            board,
            region,
            friends,
            wall: board - region - friends,
            eye_space: Points::of(&bounds.eye_space) & region,
            exits: Points::of(&bounds.exits) & region,
            open_ground: Points::of(&bounds.open_ground),
            patient: match claim.question {
                Question::Live => Side::Attacker,
                Question::Kill | Question::Survive => Side::Defender,
            },
            order: &bounds.region,
        };
        let mut position = Position {
            stones: Stones {
                attackers: attackers & region | frame.wall,
                defenders: defenders & region | friends,
                empty: liberties & region,
                target,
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
        for &play in &certificate.after {
            // A ko may be retaken at once in these moves, a threat and its answer being understood.
            position.ko = Ko::NONE;
            let next = match play {
                Play::Pass => Some(position.pass(&frame)),
                Play::At(vertex) => position.place(&frame, vertex).certain(),
            };
            position = next.ok_or_else(|| Rejection(format!("{play} cannot be played first")))?;
            position.passes = 0;
        }
        position.threats = match claim.question {
            Question::Kill => MANY_THREATS,
            Question::Survive | Question::Live => -MANY_THREATS,
        };
        Ok((frame, position))
    }

    /// What a node's zone says of the board.
    pub fn stones(&self, zone: &str) -> Result<Stones, Rejection> {
        let mut stones = Stones {
            attackers: self.wall,
            defenders: self.friends,
            empty: Points::NONE,
            target: Points::NONE,
        };
        require!(
            zone.len() <= self.order.len(),
            "a zone is longer than the region"
        );
        let (mut place, mut skip) = (0_usize, 0_usize);
        for symbol in zone.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                skip = skip.saturating_mul(10).saturating_add(digit as usize);
                continue;
            }
            place = place.saturating_add(std::mem::take(&mut skip));
            require!(place < self.order.len(), "a zone is longer than the region");
            let vertex = self.order[place];
            match symbol {
                '.' => stones.empty.insert(vertex),
                'x' => stones.attackers.insert(vertex),
                'o' | 'T' => stones.defenders.insert(vertex),
                other => require!(other == 't', "a zone holds the symbol {other:?}"),
            }
            if matches!(symbol, 'T' | 't') {
                stones.target.insert(vertex);
            }
            place += 1;
        }
        Ok(stones)
    }
}
