//! Drawing the region round a target.

use super::space::{grown, near_edge, union};
use super::{Roles, Setting};
use crate::board::{Bitboard, Board};
use crate::life::invincible;
use crate::search::tune::t;

/// An empty area no larger than this, cut off by the region, is part of the problem.
const LARGEST_NOOK: usize = 8;

/// Liberties in an empty area no larger than this are not outside ones.
const LARGEST_POCKET: usize = 3;

struct Width {
    margin: usize,
    /// Further steps along the first two lines.
    along_edge: usize,
    /// Further steps in any direction.
    anywhere: usize,
    /// Outside liberties that a safe string needs beyond the usual.
    caution: usize,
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
            anywhere: 0,
            caution: 0,
            eye_margin: 2,
            has_exits: false,
        },
        Width {
            margin: t(11, 2.0) as usize,
            along_edge: t(12, 2.0) as usize,
            anywhere: t(22, 0.0) as usize,
            caution: t(23, 0.0) as usize,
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

/// The attacker's strings that can be captured, and the defender's that can help to do it.
fn weak_strings(board: &Board, roles: &Roles, width: &Width) -> (Bitboard, Bitboard) {
    let attackers = board.stones(roles.attacker) - invincible(board, roles.attacker);
    let helpers = board.stones(!roles.attacker) - roles.friends;
    let tight = with_nooks(board, grown(roles.target, board.empty() | helpers, 2));
    let outside = union(
        (board.empty() - tight)
            .components()
            .filter(|piece| piece.len() > LARGEST_POCKET),
    );
    let (mut weak, mut fighters) = (Bitboard::EMPTY, (tight & helpers).flood(helpers));
    loop {
        let contested = tight | fighters | board.liberties(fighters | weak);
        let is_weak = |string: &Bitboard| {
            let liberties = board.liberties(*string);
            let touches = string.adjacent().intersects(fighters);
            let free = (liberties & outside).len();
            free < 1 + usize::from(touches) + width.caution
                && (liberties.len() <= t(21, 4.0) as usize || free == 0)
        };
        let found = union(
            (contested.adjacent() & attackers)
                .flood(attackers)
                .components()
                .filter(is_weak),
        );
        let helping =
            (((found | board.liberties(found)).adjacent()) & helpers).flood(helpers) | fighters;
        if (found | weak, helping) == (weak, fighters) {
            return (weak, fighters);
        }
        (weak, fighters) = (found | weak, helping);
    }
}

fn drawn(board: &Board, roles: &Roles, width: &Width) -> Setting {
    let (weak, fighters) = weak_strings(board, roles, width);
    let helpers = board.stones(!roles.attacker) - roles.friends;
    let passable = board.empty() | helpers;
    let within = |steps| with_nooks(board, grown(roles.target, passable, steps));
    let guarded = (board.stones(roles.attacker) - weak).adjacent();

    let mut region = within(width.margin) | weak | fighters | board.liberties(weak | fighters);
    // Beside a safe stone the attacker can block for real, so the filling may start there.
    for step in 0..width.along_edge.max(width.anywhere) {
        let lanes = if step < width.anywhere {
            passable
        } else {
            passable & near_edge(board, 2)
        };
        region |= ((region & passable) - guarded).adjacent() & lanes;
    }
    let stones = (region & helpers).flood(helpers);
    region = with_nooks(board, region | stones | board.liberties(stones));
    let eye_space = within(width.eye_margin) | weak | (board.liberties(weak) & within(2));
    let eye_space = with_nooks(board, eye_space) & region;

    let filling = board.empty() - region;
    let (mut exits, mut open_ground) = (Bitboard::EMPTY, Bitboard::EMPTY);
    if width.has_exits {
        exits = (filling.adjacent() & region & board.empty())
            - within(2)
            - near_edge(board, 1)
            - guarded
            - board.liberties(fighters);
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
