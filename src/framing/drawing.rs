//! Drawing the region round a target, and widening it.

use super::enclosure::Enclosure;
use super::{Region, Roles, exits, links, nearest_to};
use crate::board::{Bitboard, Board};
use crate::life::invincible;
use crate::problem::Objective;

/// With more empty points than this, or more of the attacker's stones, a sealed area is not one
/// room but a part of a game.
const LARGEST_SEALED_ROOM: usize = 30;
const MOST_STONES_IN_A_ROOM: usize = 12;
/// A group that is nearest to fewer empty points than this may be dead.
pub const ROOM_TO_LIVE: usize = 8;
const LARGEST_NOOK: usize = 8;

/// The region of a problem, and whether it is given: stated, or sealed and so taken whole.
pub fn first_region(
    board: &Board,
    roles: &Roles,
    stated_region: Option<Bitboard>,
) -> (Region, bool) {
    let bare = Region {
        attacker: roles.attacker,
        target: roles.target,
        objective: roles.objective,
        points: Bitboard::EMPTY,
        friends: roles.friends,
        invincible: invincible(board, roles.attacker) | invincible(board, !roles.attacker),
        open_board: Bitboard::EMPTY,
        exits: Bitboard::EMPTY,
        brittle: [Bitboard::EMPTY; 3],
    };
    match stated_region
        .map(|area| stated(&bare, board, area))
        .or_else(|| sealed(&bare, board))
    {
        Some(given) => (given, true),
        None => (drawn(&bare, board, roles), false),
    }
}

/// The room that unconditionally living stones seal the target in, if there is one.
fn sealed(region: &Region, board: &Board) -> Option<Region> {
    let defenders = board.stones(!region.attacker);
    let friends = (region.invincible & defenders) - region.target;
    let area = region.target.flood(board.points() - region.invincible);
    let intruders = area & board.stones(region.attacker);
    // On a small board, stones with room to live may be a wall with the rest of the board behind it.
    let is_room = (area & board.empty()).len() <= LARGEST_SEALED_ROOM
        && intruders.len() <= MOST_STONES_IN_A_ROOM
        && nearest_to(board, intruders).len() < 2 * ROOM_TO_LIVE
        && region.objective != Objective::Connection;
    is_room.then_some(Region {
        points: area,
        friends,
        ..*region
    })
}

/// Outside a stated region the defender does not play, so a string with a liberty there is safe.
fn stated(region: &Region, board: &Board, area: Bitboard) -> Region {
    let (attackers, defenders) = (
        board.stones(region.attacker),
        board.stones(!region.attacker),
    );
    let outside = board.points() - area;
    let breathes_outside = |stones: Bitboard| {
        (((outside & board.empty()).adjacent() | outside) & stones).flood(stones)
    };
    let friends = match region.objective {
        Objective::Connection => region.friends,
        _ => breathes_outside(defenders) - region.target,
    };
    let area = area | region.target;
    let in_play = (area.spread(defenders, 1) & defenders).flood(defenders);
    Region {
        points: (area | in_play) - friends - breathes_outside(attackers),
        friends,
        ..*region
    }
}

/// Two steps from the target, the rooms beside it, and one more step along an unguarded edge.
fn drawn(region: &Region, board: &Board, roles: &Roles) -> Region {
    let enclosure = Enclosure::new(board, roles.attacker);
    let passable = board.empty() | roles.defenders_at_risk(board);
    let area = match roles.objective {
        Objective::Connection => {
            roles.target.spread(passable, 1) | links::ways(board, roles, links::FIRST_DETOUR)
        }
        _ => roles.target.spread(passable, 2) | enclosure.rooms(roles.target),
    };
    let wall = board.stones(roles.attacker) - enclosure.placements;
    let open_board = exits::open_board(board, roles);
    let bare = Region {
        open_board,
        ..*region
    };
    including(&bare, board, along_the_edge(board, area, wall))
}

/// This region on a board that has more stones outside it.
pub fn on_board(region: &Region, board: &Board) -> Region {
    let moved = Region {
        friends: region.friends.flood(board.stones(!region.attacker)),
        open_board: exits::open_board(board, &region.roles()),
        ..*region
    };
    including(&moved, board, completed_region(&moved, board))
}

/// This region with `strings` in play, and room for their fight.
pub fn fighting_for(region: &Region, board: &Board, strings: Bitboard) -> Region {
    let wall = board.stones(region.attacker) - region.points - strings;
    let room = along_the_edge(board, strings.spread(board.empty(), 1), wall);
    including(region, board, room)
}

/// This region with `points` in play, and whatever cannot then be left outside.
pub fn including(region: &Region, board: &Board, points: Bitboard) -> Region {
    let points = match region.objective {
        Objective::Connection => points - region.friends,
        _ => points,
    };
    let mut wider = Region {
        friends: region.friends - (points & region.friends).flood(region.friends),
        ..*region
    };
    let mut area = region.points | points;
    while area != wider.points {
        wider.points = area;
        area = completed_region(&wider, board);
    }
    wider.brittle = region.brittle.map(|strings| strings - area);
    wider.exits &= exits::border(&wider, board);
    wider
}

/// The region with its strings whole and with their liberties, and with the defender's strings
/// beside it that are no friends, the first line below it, the links to friends, and the nooks that it cuts off.
fn completed_region(region: &Region, board: &Board) -> Bitboard {
    let (attackers, area) = (board.stones(region.attacker), region.points);
    let defenders = board.stones(!region.attacker) - region.friends;
    let stones = (area & attackers).flood(attackers)
        | ((area | area.adjacent()) & defenders).flood(defenders);
    let mut whole = board.with_nooks(area | stones | board.liberties(stones), LARGEST_NOOK);
    let first_line = board.near_edge(1) & board.empty();
    whole |= ((whole & board.empty()) - first_line).adjacent() & first_line;
    // A jump towards a friend raises no alarm, so the point that would join them must be in play.
    let beside_friends = board.liberties(region.friends);
    whole |= ((whole & board.empty()) - beside_friends).adjacent() & beside_friends;
    let mortal = attackers - region.invincible;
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
