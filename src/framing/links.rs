//! Questions of connection: which two strings a diagram may be about, and the ways between them.

use std::iter::successors;

use super::roles::{FramingError, ROOM_OF_A_FRIEND, Roles, clusters};
use super::space::nearest_to;
use crate::board::{Bitboard, Board, Colour};
use crate::problem::Objective;

/// Strings that take more moves than this to join are not what an unmarked diagram is about.
const FARTHEST: usize = 5;
/// A way may lead through an enemy string with so few liberties, by capturing it.
const WEAK: usize = 3;
/// How many moves longer than the shortest a way may be: in the first region, and to count at all.
pub const FIRST_DETOUR: usize = 1;
pub(super) const LONGEST_DETOUR: usize = 3;
const PARTNERS_EACH: usize = 2;

/// `from` with one more move in every direction.
fn step(board: &Board, colour: Colour, from: Bitboard) -> Bitboard {
    let (own, enemies) = (board.stones(colour), board.stones(!colour) - from);
    let beside = (from.adjacent() & enemies).flood(enemies).components();
    let weak = Bitboard::union(beside.filter(|&it| board.liberties(it).len() <= WEAK));
    let reached = from.spread(board.empty(), 1) | weak;
    reached.flood(reached | own)
}

/// What no move, one move and so on could join to `from`, until that is `to`.
fn layers(board: &Board, from: Bitboard, to: Bitboard, most: usize) -> Option<Vec<Bitboard>> {
    let (colour, mut layers) = (board.at(from.first()?)?, vec![from]);
    while let Some(&last) = layers.last().filter(|it| !it.intersects(to)) {
        layers.push(Some(step(board, colour, last)).filter(|_| layers.len() <= most)?);
    }
    Some(layers)
}

/// How many moves in a row would join the target to its friend.
pub(super) fn distance(board: &Board, roles: &Roles) -> usize {
    layers(board, roles.target, roles.friends, FARTHEST).map_or(FARTHEST, |it| it.len() - 1)
}

/// The points on the ways from the target to its friend, up to a `detour` longer than the shortest.
pub fn ways(board: &Board, roles: &Roles, detour: usize) -> Bitboard {
    let most = board.size().width() + board.size().height();
    let Some(shortest) = layers(board, roles.target, roles.friends, most) else {
        return Bitboard::EMPTY;
    };
    let length = shortest.len() - 1 + detour;
    let spread = |from| {
        let next = |&it: &Bitboard| Some(step(board, !roles.attacker, it));
        Vec::from_iter(successors(Some(from), next).skip(1).take(length))
    };
    let meetings = spread(roles.target)
        .into_iter()
        .zip(spread(roles.friends).into_iter().rev());
    Bitboard::union(meetings.map(|(out, back)| out & back)) - roles.friends
}

fn roles(owner: Colour, target: Bitboard, friends: Bitboard) -> Roles {
    Roles {
        attacker: !owner,
        target,
        friends,
        objective: Objective::Connection,
    }
}

/// The question of two marked strings. The one with more room is taken to be safe.
pub(super) fn marked(board: &Board, marks: Bitboard) -> Result<Roles, FramingError> {
    let owner = marks.first().and_then(|it| board.at(it));
    let owner = owner.filter(|&it| (marks - board.stones(it)).is_empty());
    let owner = owner.ok_or(FramingError::MixedTarget)?;
    let mut ends = Vec::from_iter(marks.flood(board.stones(owner)).components());
    ends.sort_by_cached_key(|&it| board.liberties(it).len() + nearest_to(board, it).len());
    match ends[..] {
        [weaker, stronger] => Ok(roles(owner, weaker, stronger)),
        _ => Err(FramingError::NotTwoStrings(ends.len())),
    }
}

/// Each cluster of `colour` that lacks room, with its nearest partners.
pub fn unmarked(board: &Board, colour: Colour) -> Vec<Roles> {
    let with_room = |it: Bitboard| (it, nearest_to(board, it).len());
    let clusters = Vec::from_iter(
        clusters(board, colour, board.stones(colour))
            .into_iter()
            .map(with_room),
    );
    let largest = |stones: Bitboard| stones.components().max_by_key(Bitboard::len);
    let mut found = Vec::new();
    for &(own, own_room) in clusters.iter().filter(|it| it.1 < 2 * ROOM_OF_A_FRIEND) {
        let Some(target) = largest(own).filter(|_| own.len() > 1) else {
            continue;
        };
        // Stones that are shut in have to capture, which is a question of its own.
        let reach = own.flood(board.points() - board.stones(!colour)) - own;
        let others = (clusters.iter())
            .filter(|it| it.0.intersects(reach) && 2 * it.1 >= own_room.min(ROOM_OF_A_FRIEND));
        let mut partners = Vec::from_iter(others.filter_map(|&(other, room)| {
            let way = layers(board, own, other, FARTHEST)?;
            let friend = largest((*way.last()? & other).flood(other))?;
            (board.liberties(friend).len() > 2).then_some((
                way.len(),
                room < ROOM_OF_A_FRIEND,
                friend,
            ))
        }));
        partners.sort_by_key(|it| (it.0, it.1));
        let nearest = partners.into_iter().take(PARTNERS_EACH);
        found.extend(nearest.map(|it| roles(colour, target, it.2)));
    }
    found
}
