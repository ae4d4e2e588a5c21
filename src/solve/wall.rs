//! Sorting the strings round a fight into those that may be taken as safe, and those that must be
//! in play.

use super::context::SearchContext;
use super::trial::{MOST_LIBERTIES, Strength, Trial};
use crate::board::{Bitboard, Board};
use crate::framing::{Region, drawing, exits, nearest_to};
use crate::problem::Objective;

/// How far from a weak string its capture is followed into the region.
const LENGTH_OF_A_CHASE: usize = 2;
/// A string with no more outer liberties than this depends on each of them.
const FEW_LINKS: usize = 2;

/// What the capture search says of a wall.
struct Inspection {
    brittle: [Bitboard; MOST_LIBERTIES],
    /// The strings beside the eye space that can be captured as they are, with the way to do it.
    weak: Bitboard,
}

fn inspect(cx: &mut SearchContext, board: &Board, region: &Region) -> Inspection {
    let mortal = board.stones(region.attacker) - region.invincible - region.points;
    let mut trial = Trial {
        cx,
        board,
        owner: region.attacker,
        contested: region.points,
        inside: region.inside(board),
    };
    let mut found = Inspection {
        brittle: Default::default(),
        weak: Bitboard::EMPTY,
    };
    let mut untested = region.wall(board) & mortal;
    let forked = trial.forked(untested);
    if forked.adjacent().intersects(trial.inside) {
        found.weak = forked;
    }
    while let Some(string) = untested.components().next() {
        untested -= string;
        let count = match trial.strength(string) {
            Strength::Sound => continue,
            Strength::Brittle(count) => count,
            Strength::Weak(used) => {
                if string.adjacent().intersects(trial.inside) {
                    found.weak |= string | (used & string.spread(board.empty(), LENGTH_OF_A_CHASE));
                }
                board.liberties(string).len().min(MOST_LIBERTIES)
            }
        };
        for strings in &mut found.brittle[..count] {
            *strings |= string;
        }
        // A string that this one would join loses the liberty between them.
        let links = board.liberties(string) - trial.contested;
        if links.len() <= FEW_LINKS && string.adjacent().intersects(region.points) {
            trial.contested |= links;
            untested |= (links.adjacent() & mortal).flood(mortal) - found.brittle[0];
        }
    }
    found
}

/// `region` with the brittle strings of its wall noted.
pub fn watched(cx: &mut SearchContext, board: &Board, region: Region) -> Region {
    Region {
        brittle: inspect(cx, board, &region).brittle,
        ..region
    }
}

/// `region` with the strings in play that any proof would put there, and the rest watched.
pub fn first_look(cx: &mut SearchContext, board: &Board, mut region: Region) -> Region {
    let attackers = board.stones(region.attacker);
    let mut put_in_play = Bitboard::EMPTY;
    for _ in 0..2 {
        let Inspection { brittle, weak } = inspect(cx, board, &region);
        // Connect-and-die needs a liberty outside to be played, which no alarm foresees.
        let hangs_by_a_link = |&string: &Bitboard| {
            let liberties = board.liberties(string);
            let (outer, others) = (
                liberties - region.points,
                attackers - region.points - string,
            );
            let needs_to_connect =
                !string.intersects(brittle[1]) && (outer - others.adjacent()).is_empty();
            let must_rescue =
                outer.len() <= FEW_LINKS && liberties.intersects(board.liberties(put_in_play));
            // The defender can take its one way out first, with the help of stones outside.
            let helpers = board.stones(!region.attacker) - region.points;
            let can_be_cut_off = outer.len() == 1 && outer.adjacent().intersects(helpers);
            needs_to_connect || must_rescue || can_be_cut_off
        };
        let hanging = Bitboard::union(
            (brittle[0] - brittle[2])
                .components()
                .filter(hangs_by_a_link),
        );
        let strings = (weak & attackers) | hanging;
        if strings.is_empty() {
            return Region { brittle, ..region };
        }
        let breathes_outside = board.empty() - region.points;
        put_in_play |= (breathes_outside.adjacent() & strings).flood(strings);
        region = drawing::including(&region, board, weak);
        region = drawing::fighting_for(&region, board, strings);
    }
    watched(cx, board, region)
}

/// The groups of the wall in an attacker's `zone` that have no room to live, with what they have.
/// Those that are proven `alive` need none.
pub fn cramped(board: &Board, region: &Region, zone: Bitboard, alive: Bitboard) -> Bitboard {
    let outside = board.stones(region.attacker) - region.points;
    let contested = zone & region.points;
    let (empty, room) = (
        board.empty() - contested,
        nearest_to(board, outside) - contested,
    );
    let (mut untested, mut cramped) = (zone & region.wall(board), Bitboard::EMPTY);
    while let Some(stone) = untested.first() {
        let (mut group, mut linked) = (Bitboard::EMPTY, Bitboard::single(stone));
        while !linked.is_empty() {
            group = (group | linked).flood(outside | room);
            linked = ((group.adjacent() & empty).adjacent() & outside) - group;
        }
        untested -= group;
        if (group & room).len() < drawing::ROOM_TO_LIVE
            && !group.intersects(region.invincible | alive)
        {
            cramped |= group;
        }
    }
    cramped
}

/// The points of the border by which the defender's other strings could run from an attacker's proof
/// with this `zone`. It may capture one only if that is sound on the real board, or all inside.
pub fn running_helpers(
    cx: &mut SearchContext,
    board: &Board,
    region: &Region,
    zone: Bitboard,
) -> Bitboard {
    let (owner, contested) = (!region.attacker, region.inside(board));
    let mut trial = Trial {
        cx,
        board,
        owner,
        contested,
        inside: contested,
    };
    let helpers = (board.stones(owner) & region.points & zone) - region.target;
    let border = exits::border(region, board);
    Bitboard::union(
        helpers
            .flood(board.stones(owner))
            .components()
            .filter_map(|string| {
                let ways_out = string.spread(zone & board.empty(), LENGTH_OF_A_CHASE) & border;
                let is_at_stake =
                    (board.liberties(string) - zone).is_empty() && !ways_out.is_empty();
                (is_at_stake && trial.strength(string) == Strength::Sound).then_some(ways_out)
            }),
    )
}

/// The friends in a defender's `zone` that could be captured once the target has joined them. The
/// attacker may have filled the zone and the eye space by then, so they must stand on the rest.
pub fn weak_friends(
    cx: &mut SearchContext,
    board: &Board,
    region: &Region,
    zone: Bitboard,
) -> Bitboard {
    let eye_space = match region.objective {
        Objective::Connection => Bitboard::EMPTY,
        _ => region.inside(board),
    };
    let mut trial = Trial {
        cx,
        board,
        owner: !region.attacker,
        contested: (zone & region.points) | eye_space,
        inside: Bitboard::EMPTY,
    };
    let strings = (region.friends_in(zone) - region.invincible).components();
    Bitboard::union(strings.filter(|&string| trial.strength(string) != Strength::Sound))
}
