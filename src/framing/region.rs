//! Drawing the region round a target, and widening it.

use super::enclosure::Enclosure;
use super::{Roles, Setting, exits};
use crate::board::{Bitboard, Board};
use crate::life::invincible;

/// With more empty points than this, or more of the attacker's stones, a sealed area is not one
/// room but a part of a game.
const LARGEST_SEALED_ROOM: usize = 30;
const MOST_STONES_IN_A_ROOM: usize = 12;
const LARGEST_NOOK: usize = 8;

/// The setting of a problem, and whether it is given: stated, or sealed and so taken whole.
pub fn first_setting(
    board: &Board,
    roles: &Roles,
    stated_region: Option<Bitboard>,
) -> (Setting, bool) {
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
        .map(|region| stated(&bare, board, region))
        .or_else(|| sealed(&bare, board))
    {
        Some(given) => (given, true),
        None => (drawn(&bare, board, roles), false),
    }
}

/// The room that unconditionally living stones seal the target in, if there is one.
fn sealed(setting: &Setting, board: &Board) -> Option<Setting> {
    let defenders = board.stones(!setting.attacker);
    let friends = (setting.invincible & defenders) - setting.target;
    let region = setting.target.flood(board.points() - setting.invincible);
    let is_room = (region & board.empty()).len() <= LARGEST_SEALED_ROOM
        && (region & board.stones(setting.attacker)).len() <= MOST_STONES_IN_A_ROOM;
    is_room.then_some(Setting {
        region,
        friends,
        ..*setting
    })
}

/// Outside a stated region the defender does not play, so a string with a liberty there is safe.
fn stated(setting: &Setting, board: &Board, region: Bitboard) -> Setting {
    let (attackers, defenders) = (
        board.stones(setting.attacker),
        board.stones(!setting.attacker),
    );
    let outside = board.points() - region;
    let breathes_outside = |stones: Bitboard| {
        (((outside & board.empty()).adjacent() | outside) & stones).flood(stones)
    };
    let friends = breathes_outside(defenders) - setting.target;
    Setting {
        region: (region | setting.target) - friends - breathes_outside(attackers),
        friends,
        ..*setting
    }
}

/// Two steps from the target, the rooms beside it, and one more step along an unguarded edge.
fn drawn(setting: &Setting, board: &Board, roles: &Roles) -> Setting {
    let enclosure = Enclosure::new(board, roles.attacker);
    let passable = board.empty() | roles.defenders_at_risk(board);
    let region = roles.target.spread(passable, 2) | enclosure.rooms(roles.target);
    let wall = board.stones(roles.attacker) - enclosure.placements;
    let open_board = exits::open_board(board, roles);
    let bare = Setting {
        open_board,
        ..*setting
    };
    including(&bare, board, along_the_edge(board, region, wall))
}

/// This setting with `strings` in play, and room for their fight.
pub fn fighting_for(setting: &Setting, board: &Board, strings: Bitboard) -> Setting {
    let wall = board.stones(setting.attacker) - setting.region - strings;
    let room = along_the_edge(board, strings.spread(board.empty(), 1), wall);
    including(setting, board, room)
}

/// This setting with `points` in play, and whatever cannot then be left outside.
pub fn including(setting: &Setting, board: &Board, points: Bitboard) -> Setting {
    let mut wider = Setting {
        friends: setting.friends - (points & setting.friends).flood(setting.friends),
        ..*setting
    };
    let mut region = setting.region | points;
    while region != wider.region {
        wider.region = region;
        region = completed_region(&wider, board);
    }
    wider.brittle = setting.brittle.map(|strings| strings - region);
    wider.exits &= exits::border(&wider, board);
    wider
}

/// The region with its strings whole and with their liberties, and with the defender's strings
/// beside it that are no friends, the first line below it, the links to friends, and the nooks that it cuts off.
fn completed_region(setting: &Setting, board: &Board) -> Bitboard {
    let (attackers, region) = (board.stones(setting.attacker), setting.region);
    let defenders = board.stones(!setting.attacker) - setting.friends;
    let stones = (region & attackers).flood(attackers)
        | ((region | region.adjacent()) & defenders).flood(defenders);
    let mut whole = board.with_nooks(region | stones | board.liberties(stones), LARGEST_NOOK);
    let first_line = board.near_edge(1) & board.empty();
    whole |= ((whole & board.empty()) - first_line).adjacent() & first_line;
    // A jump towards a friend raises no alarm, so the point that would join them must be in play.
    let beside_friends = board.liberties(setting.friends);
    whole |= ((whole & board.empty()) - beside_friends).adjacent() & beside_friends;
    let mortal = attackers - setting.invincible;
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

/// `area` with one more step along the first two lines, where `wall` does not guard the way.
fn along_the_edge(board: &Board, area: Bitboard, wall: Bitboard) -> Bitboard {
    area | ((area - wall.adjacent()).adjacent() & board.empty() & board.near_edge(2))
}
