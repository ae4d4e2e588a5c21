//! Where the target could leave the region, and where the attacker's new stones stand alone.

use super::{Region, Roles, links, nearest_to};
use crate::board::{Bitboard, Board};
use crate::problem::Objective;

/// An open area is a third of the board above the first line, within these bounds. A smaller one may
/// be the attacker's.
const SMALLEST_OPEN_AREA: (usize, usize) = (12, 60);
/// A stone has a say in a fight that is within so many steps.
const REACH_OF_A_STONE: usize = 2;

/// The open board: wide spaces above the first line, away from the attacker and from the target.
pub(super) fn open_board(board: &Board, roles: &Roles) -> Bitboard {
    if roles.objective == Objective::Connection {
        return Bitboard::EMPTY;
    }
    let third = (board.points() - board.near_edge(1)).len() / 3;
    let least = third.clamp(SMALLEST_OPEN_AREA.0, SMALLEST_OPEN_AREA.1);
    let attackers = board.stones(roles.attacker);
    let near = attackers.adjacent() | attackers.diagonal() | roles.target.spread(board.empty(), 2);
    let areas = (board.empty() - near - board.near_edge(1)).components();
    Bitboard::union(areas.filter(|area| area.len() >= least))
}

/// The points near the defender's stones outside the region.
pub fn helped_points(region: &Region, board: &Board) -> Bitboard {
    (board.stones(!region.attacker) - region.points).spread(board.empty(), REACH_OF_A_STONE)
}

/// The points of the region with open board beyond them. To crawl on along the first line gains
/// nothing, unless it leads to the defender's stones. In a connection, only a way to the friend counts.
pub fn border(region: &Region, board: &Board) -> Bitboard {
    let (beyond, first_line) = (board.empty() - region.points, board.near_edge(1));
    if region.objective == Objective::Connection {
        let ways = links::ways(board, &region.roles(), links::LONGEST_DETOUR);
        return (beyond & ways).adjacent() & region.points;
    }
    let open = (beyond - first_line).adjacent() - first_line;
    (open | (beyond & helped_points(region, board)).adjacent()) & region.points
}

/// The points of the rim on which a stone saves a brittle string: it joins a sound one, or
/// gains liberties towards the open.
pub fn mending_points(region: &Region, board: &Board) -> Bitboard {
    let sound = board.stones(region.attacker) - region.points - region.brittle[0];
    let beyond = board.empty() - region.points - region.brittle[0].adjacent();
    region.rim(board).filter(|point| {
        let around = Bitboard::around(point);
        around.intersects(sound) || (board.size().line(point) > 1 && (around & beyond).len() > 1)
    })
}

/// The points of the rim's second line from which a stone of the defender's could crawl on.
pub fn crawling_points(region: &Region, board: &Board) -> Bitboard {
    let (first_line, rim) = (board.near_edge(1), region.rim(board));
    let beyond = board.empty() - region.points - first_line;
    rim & (board.near_edge(2) - first_line) & beyond.adjacent()
}

/// The points on and beside the rim where a new stone of the attacker's is far from the wall,
/// or near the defender's stones outside, or on their side of the board.
pub fn exposed_points(region: &Region, board: &Board) -> Bitboard {
    let wall = board.stones(region.attacker) - region.points;
    let hostile = nearest_to(board, board.stones(!region.attacker) - region.points);
    let first_line = board.near_edge(1) - hostile.spread(board.empty(), REACH_OF_A_STONE);
    let supported = wall.spread(board.empty(), REACH_OF_A_STONE) | first_line;
    let border = region.rim(board).spread(region.points, 1);
    border - (supported - helped_points(region, board))
}

/// This region with the exits that the target could reach in `position`, if it had every
/// point of `zone`, which a proof uses, and then the move.
pub fn with_exits_from(region: &Region, board: &Board, position: &Board, zone: Bitboard) -> Region {
    let (attackers, defenders) = (
        position.stones(region.attacker),
        position.stones(!region.attacker),
    );
    let safe = (attackers - region.points).flood(attackers);
    let helped = helped_points(region, position).spread(position.empty(), 1);
    let under_the_wall = (board.near_edge(1) & safe.adjacent() & position.empty()) - helped;
    let lanes = position.points() - safe - under_the_wall;
    let held = (region.target & defenders).flood((zone | defenders) & region.points & lanes);
    // A push that has one way on is blocked there.
    let is_blocked = |push| {
        let onward = Bitboard::around(push) & (lanes - held);
        onward.len() <= 1 && !onward.intersects(defenders | helped)
    };
    let blocked = (position.liberties(held) - held).filter(is_blocked);
    let reached = held.flood((region.points & lanes) - blocked);
    Region {
        exits: region.exits | (reached & border(region, board)),
        ..*region
    }
}
