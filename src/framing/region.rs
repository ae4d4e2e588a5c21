//! Drawing the region round a target.

use super::space::{grown, near_edge, union};
use super::{Roles, Setting};
use crate::board::{Bitboard, Board};
use crate::search::tune::t;

/// An empty area no larger than this, cut off by the region, is part of the problem.
const LARGEST_NOOK: usize = 8;

struct Width {
    margin: usize,
    /// Further steps along the first two lines.
    along_edge: usize,
    eye_margin: usize,
    has_exits: bool,
}

/// The frames of a problem, tightest first.
pub fn frames(board: &Board, roles: &Roles, stated_region: Option<Bitboard>) -> Vec<Setting> {
    if let Some(region) = stated_region {
        return vec![stated(board, roles, region)];
    }
    let widths = [
        Width {
            margin: 2,
            along_edge: 0,
            eye_margin: 2,
            has_exits: false,
        },
        Width {
            margin: t(11, 2.0) as usize,
            along_edge: t(12, 2.0) as usize,
            eye_margin: t(13, 2.0) as usize,
            has_exits: t(14, 0.0) > 0.0,
        },
    ];
    let mut frames: Vec<Setting> = widths
        .iter()
        .map(|width| drawn(board, roles, width))
        .collect();
    frames.dedup();
    frames
}

/// Outside a stated region nothing is played, so a string with a liberty there is safe.
fn stated(board: &Board, roles: &Roles, region: Bitboard) -> Setting {
    let (attackers, defenders) = (board.stones(roles.attacker), board.stones(!roles.attacker));
    let outside = board.points() - region;
    let breathes_outside = |stones: Bitboard| {
        (((outside & board.empty()).adjacent() | outside) & stones).flood(stones)
    };
    let friends = breathes_outside(defenders) - roles.target;
    let region = (region | roles.target) - friends - breathes_outside(attackers);
    let none = Bitboard::EMPTY;
    Setting {
        attacker: roles.attacker,
        target: roles.target,
        region,
        friends,
        eye_space: region,
        exits: none,
        open_ground: none,
    }
}

/// `area` with the small empty areas that it cuts off.
fn with_nooks(board: &Board, area: Bitboard) -> Bitboard {
    let beyond = board.empty() - area;
    area | union(
        (area.adjacent() & beyond)
            .flood(beyond)
            .components()
            .filter(|piece| piece.len() <= LARGEST_NOOK),
    )
}

fn drawn(board: &Board, roles: &Roles, width: &Width) -> Setting {
    let attackers = board.stones(roles.attacker);
    let helpers = board.stones(!roles.attacker) - roles.friends;
    let passable = board.empty() | helpers;
    let within = |steps| with_nooks(board, grown(roles.target, passable, steps));

    let tight = within(2);
    let mut region = within(width.margin);
    region = with_nooks(
        board,
        grown(region, passable & near_edge(board, 2), width.along_edge),
    );
    let mut eye_space = within(width.eye_margin);

    let outside = board.empty() - tight;
    let mut weak = Bitboard::EMPTY;
    loop {
        let before = region;
        let mortal = (region & helpers).flood(helpers)
            | ((weak.adjacent() | region.adjacent()) & helpers).flood(helpers);
        region |= mortal | board.liberties(mortal);
        let touching = ((tight | mortal).adjacent() & (attackers - weak)).flood(attackers);
        for string in touching.components() {
            let liberties = board.liberties(string);
            let needed = if string.adjacent().intersects(mortal) {
                2
            } else {
                1
            };
            if (liberties & outside).len() < needed {
                weak |= string;
                region |= string | liberties;
                eye_space |= string;
            }
        }
        if region == before {
            break;
        }
    }
    eye_space = with_nooks(board, eye_space | (board.liberties(weak) & tight)) & region;

    let filling = board.empty() - region;
    let (mut exits, mut open_ground) = (Bitboard::EMPTY, Bitboard::EMPTY);
    if width.has_exits {
        let beyond = region - within(width.margin - 1);
        exits = filling.adjacent() & beyond & board.empty();
        open_ground = grown(exits, board.empty() & region, t(15, 1.0) as usize)
            - board.liberties(roles.target);
    }
    Setting {
        attacker: roles.attacker,
        target: roles.target,
        region,
        friends: roles.friends,
        eye_space,
        exits,
        open_ground,
    }
}
