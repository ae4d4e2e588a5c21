//! Drawing the region round a target, and widening it.

use super::enclosure::Enclosure;
use super::exits::open_board;
use super::space::{near_edge, with_nooks};
use super::{Roles, Setting};
use crate::board::{Bitboard, Board};
use crate::life::invincible;

/// With more empty points than this, or more of the attacker's stones, a sealed area is not one
/// room but a part of a game.
const LARGEST_SEALED_ROOM: usize = 30;
const MOST_STONES_IN_A_ROOM: usize = 12;

impl Setting {
    /// The setting of a problem, and whether it is given: stated, or sealed and so taken whole.
    pub fn first(board: &Board, roles: &Roles, stated_region: Option<Bitboard>) -> (Setting, bool) {
        let bare = Setting {
            attacker: roles.attacker,
            target: roles.target,
            region: Bitboard::EMPTY,
            friends: roles.friends,
            invincible: invincible(board, roles.attacker) | invincible(board, !roles.attacker),
            open_board: Bitboard::EMPTY,
            exits: Bitboard::EMPTY,
            brittle: [Bitboard::EMPTY; 3],
        };
        match stated_region
            .map(|region| bare.stated(board, region))
            .or_else(|| bare.sealed(board))
        {
            Some(given) => (given, true),
            None => (bare.drawn(board, roles), false),
        }
    }

    /// The room that unconditionally living stones seal the target in, if there is one.
    fn sealed(self, board: &Board) -> Option<Setting> {
        let defenders = board.stones(!self.attacker);
        let friends = (self.invincible & defenders) - self.target;
        let region = self.target.flood(board.points() - self.invincible);
        let is_room = (region & board.empty()).len() <= LARGEST_SEALED_ROOM
            && (region & board.stones(self.attacker)).len() <= MOST_STONES_IN_A_ROOM;
        is_room.then_some(Setting {
            region,
            friends,
            ..self
        })
    }

    /// Outside a stated region the defender does not play, so a string with a liberty there is safe.
    fn stated(self, board: &Board, region: Bitboard) -> Setting {
        let (attackers, defenders) = (board.stones(self.attacker), board.stones(!self.attacker));
        let outside = board.points() - region;
        let breathes_outside = |stones: Bitboard| {
            (((outside & board.empty()).adjacent() | outside) & stones).flood(stones)
        };
        let friends = breathes_outside(defenders) - self.target;
        Setting {
            region: (region | self.target) - friends - breathes_outside(attackers),
            friends,
            ..self
        }
    }

    /// Two steps from the target, the rooms beside it, and one more step along an unguarded edge.
    fn drawn(self, board: &Board, roles: &Roles) -> Setting {
        let enclosure = Enclosure::new(board, roles.attacker);
        let passable = board.empty() | roles.defenders_at_risk(board);
        let region = roles.target.spread(passable, 2) | enclosure.rooms(roles.target);
        let wall = board.stones(roles.attacker) - enclosure.placements;
        let open_board = open_board(board, roles);
        Setting { open_board, ..self }.including(board, along_the_edge(board, region, wall))
    }

    /// This setting with `strings` in play, and room for their fight.
    pub fn fighting_for(&self, board: &Board, strings: Bitboard) -> Setting {
        let wall = board.stones(self.attacker) - self.region - strings;
        let room = along_the_edge(board, strings.spread(board.empty(), 1), wall);
        self.including(board, room)
    }

    /// This setting with `points` in play, and whatever cannot then be left outside.
    pub fn including(&self, board: &Board, points: Bitboard) -> Setting {
        let mut wider = Setting {
            friends: self.friends - (points & self.friends).flood(self.friends),
            ..*self
        };
        let mut region = self.region | points;
        while region != wider.region {
            wider.region = region;
            region = wider.completed_region(board);
        }
        wider.brittle = self.brittle.map(|strings| strings - region);
        wider.exits &= wider.border(board);
        wider
    }

    /// The region with its strings whole and with their liberties, and with the defender's strings
    /// beside it that are no friends, the first line below it, and the nooks that it cuts off.
    fn completed_region(&self, board: &Board) -> Bitboard {
        let (attackers, region) = (board.stones(self.attacker), self.region);
        let defenders = board.stones(!self.attacker) - self.friends;
        let stones = (region & attackers).flood(attackers)
            | ((region | region.adjacent()) & defenders).flood(defenders);
        let mut whole = with_nooks(board, region | stones | board.liberties(stones));
        let first_line = near_edge(board, 1) & board.empty();
        whole |= ((whole & board.empty()) - first_line).adjacent() & first_line;
        let mortal = attackers - self.invincible;
        for string in (whole.adjacent() & mortal).flood(mortal).components() {
            let outer = board.liberties(string) - whole;
            // Liberties on the first line are lost to throw-ins, and by capturing those.
            if (outer - first_line).len() <= 1 {
                whole |= (whole & first_line).flood(outer & first_line);
            }
            if outer.is_empty() {
                whole |= string;
            }
        }
        whole
    }

    /// The points that are likely to be the target's eye space, and those round them.
    pub fn inside(&self, board: &Board) -> Bitboard {
        let unguarded = self.region - self.wall(board).adjacent();
        self.target.spread(self.region, 1).spread(unguarded, 1)
    }
}

/// `area` with one more step along the first two lines, where `wall` does not guard the way.
fn along_the_edge(board: &Board, area: Bitboard, wall: Bitboard) -> Bitboard {
    area | ((area - wall.adjacent()).adjacent() & board.empty() & near_edge(board, 2))
}
