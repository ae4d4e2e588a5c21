//! A claim's frame, held against the position, and the zones that are written in it.

use super::points::Points;
use super::rejection::{Rejection, require};
use crate::problem::Objective;
use crate::problem::certificate::{Certificate, Claim, Colour, Question, Side, Vertex};

#[derive(Clone)]
pub struct Rules {
    pub board: Points,
    pub first_line: Points,
    pub region: Points,
    pub rim: Points,
    pub friends: Points,
    /// The rest of the board, where nobody plays. The attacker's stones there cannot be captured.
    pub wall: Points,
    pub open_board: Points,
    pub objective: Objective,
    pub target_at_first: Points,
    /// As in version 1, which has no rim, and lets `wall` stand for the empty outside too.
    pub is_filled: bool,
    pub eye_space: Points,
    pub exits: Points,
    pub open_ground: Points,
    /// Who wins if play never ends.
    pub patient: Side,
    pub winner: Side,
    pub attackers_at_first: Points,
    pub defenders_at_first: Points,
    pub order: Vec<Vertex>,
}

impl Rules {
    pub fn new(
        certificate: &Certificate,
        claim: &Claim,
        is_filled: bool,
    ) -> Result<Rules, Rejection> {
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
            Colour::Black => (black, white),
            Colour::White => (white, black),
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
        // A key of the other version means nothing.
        let if_filled = |wanted: bool, vertices| match is_filled == wanted {
            true => Points::of(vertices),
            false => Points::NONE,
        };
        let rim = if_filled(false, &bounds.rim);
        if !is_filled {
            require!(
                rim.is_within(liberties - region) && rim.len() == bounds.rim.len(),
                "the rim is not a list of empty points outside the region"
            );
            require!(
                friends.is_within(defenders),
                "a friend is not a stone of the defender"
            );
            let safe = Points::of(&bounds.safe);
            require!(
                safe.is_within(attackers - region)
                    && (region.neighbours() & board).is_within(region | rim | safe | friends),
                "the region borders a point that is not on the rim, a safe stone or a friend"
            );
        }
        let objective = certificate.objective;
        let is_connection = objective == Objective::Connection;
        require!(
            !is_filled || objective == Objective::AnyStone,
            "version 1 has no objective"
        );
        require!(
            !is_connection
                || bounds.open_board.is_empty() && friends.connected_parts().count() == 1,
            "a connection has one friend and no open board"
        );
        let on_rim = bounds.rim.iter().filter(|_| !is_filled);
        Ok(Rules {
            board,
            first_line: board.filter(|point| (point.neighbours() & board).len() < 4),
            region,
            rim,
            friends,
            wall: board - region - rim - friends,
            open_board: if_filled(false, &bounds.open_board),
            objective,
            target_at_first: target,
            is_filled,
            eye_space: if is_filled {
                Points::of(&bounds.eye_space) & region
            } else if is_connection {
                Points::NONE
            } else {
                region
            },
            exits: if_filled(true, &bounds.exits) & region,
            open_ground: if_filled(true, &bounds.open_ground),
            winner: claim.winner,
            patient: match claim.question {
                Question::Kill | Question::Survive if !is_connection => Side::Defender,
                _ => Side::Attacker,
            },
            attackers_at_first: attackers,
            defenders_at_first: defenders,
            order: bounds.region.iter().chain(on_rim).copied().collect(),
        })
    }

    /// The attacker's uncapturable stones, and the points outside that the defender cannot take.
    pub fn safe(&self, stones: &Stones) -> Points {
        (self.wall | self.rim).spread(stones.attackers | self.rim)
    }

    /// Those of `safe` that a chain of them and of friends, diagonal steps included, joins to the edge.
    pub fn joined_to_the_edge(&self, safe: Points) -> Points {
        let links = safe | self.friends;
        let mut joined = self.first_line & links;
        loop {
            let further = (joined | joined.diagonals()).spread(links);
            if further == joined {
                return joined & safe;
            }
            joined = further;
        }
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

#[derive(Clone, Copy, Debug)]
pub struct Stones {
    pub attackers: Points,
    pub defenders: Points,
    pub empty: Points,
    /// The original target stones that are left: at least these where the defender is to win, and
    /// at most these where the attacker is.
    pub target: Points,
}

impl Stones {
    pub fn unknown(&self, frame: &Rules) -> Points {
        (frame.region | frame.rim) - self.attackers - self.defenders - self.empty
    }

    /// Whether everything that `zone` knows is known here too, and is the same.
    pub fn shows(&self, zone: &Stones) -> bool {
        zone.attackers.is_within(self.attackers)
            && zone.defenders.is_within(self.defenders)
            && zone.empty.is_within(self.empty)
    }

    pub fn of(&mut self, side: Side) -> &mut Points {
        match side {
            Side::Attacker => &mut self.attackers,
            Side::Defender => &mut self.defenders,
        }
    }

    /// The stones of `side` that have no known liberty and are not known to be uncapturable.
    pub fn breathless(mut self, frame: &Rules, side: Side) -> Points {
        let stones = *self.of(side);
        let anchors = match side {
            Side::Attacker => frame.wall | frame.rim.with_neighbours(),
            Side::Defender => frame.friends,
        };
        stones - (self.empty.neighbours() | anchors).spread(stones)
    }
}
