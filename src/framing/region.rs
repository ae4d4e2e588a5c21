//! Drawing the region round a target.

use super::space::{grown, near_edge, nearest_to, union};
use super::{Roles, Setting};
use crate::board::{Bitboard, Board};
use crate::life::invincible;
use crate::search::tune::t;

/// An empty area no larger than this, cut off by the region, is part of the problem.
const LARGEST_NOOK: usize = 8;

/// Liberties in an empty area no larger than this are not outside ones.
const LARGEST_POCKET: usize = 3;

struct Width {
    /// Steps from the target.
    margin: usize,
    /// Further steps along the first two lines, until a safe stone guards the way.
    along_edge: usize,
    /// Further steps in any direction, likewise.
    through_gaps: usize,
    /// On the first so many lines, a stone on the region's rim keeps a liberty beyond it.
    breathing_lines: usize,
    /// Steps from the target within which eyes count.
    eye_margin: usize,
    /// An attacker's string with no more liberties than this can be captured: any string, and one
    /// that touches a defender's stone outside the target.
    weak_liberties: [usize; 2],
    /// Steps from such strings.
    fight_margin: usize,
    has_exits: bool,
}

/// The frames of a problem, tightest first.
pub struct Frames {
    pub settings: Vec<Setting>,
    /// How many of them it takes to trust an attacker's win. The rest are for doubtful results.
    pub trusted: usize,
}

pub fn frames(board: &Board, roles: &Roles, stated_region: Option<Bitboard>) -> Frames {
    if let Some(region) = stated_region {
        return Frames {
            settings: vec![stated(board, roles, region)],
            trusted: 1,
        };
    }
    let u = |i, d: usize| t(i, d as f32) as usize;
    let widths = [
        Width {
            margin: 2,
            along_edge: 0,
            through_gaps: 0,
            breathing_lines: 0,
            eye_margin: 2,
            weak_liberties: [1, 1],
            fight_margin: 1,
            has_exits: false,
        },
        Width {
            margin: 2,
            along_edge: u(12, 2),
            through_gaps: u(22, 1),
            breathing_lines: u(24, 0),
            eye_margin: 2,
            weak_liberties: [u(25, 2), u(26, 2)],
            fight_margin: u(27, 1),
            has_exits: u(14, 1) > 0,
        },
        Width {
            margin: u(31, 3),
            along_edge: u(32, 2),
            through_gaps: u(33, 1),
            breathing_lines: 2,
            eye_margin: u(34, 3),
            weak_liberties: [u(35, 2), u(36, 3)],
            fight_margin: u(37, 2),
            has_exits: true,
        },
        Width {
            margin: 3,
            along_edge: 3,
            through_gaps: 1,
            breathing_lines: 2,
            eye_margin: 4,
            weak_liberties: [3, u(38, 5)],
            fight_margin: 2,
            has_exits: true,
        },
    ];
    let mut settings: Vec<Setting> = widths
        .iter()
        .map(|width| drawn(board, roles, width))
        .collect();
    let trusted = 1 + usize::from(settings[0] != settings[1]);
    settings.dedup();
    let trusted = (u(46, 0).min(settings.len())).max(trusted);
    Frames { settings, trusted }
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
        is_sealed: is_sealed(board, roles, region),
    }
}

fn is_sealed(board: &Board, roles: &Roles, region: Bitboard) -> bool {
    let border = (region.adjacent() & board.points()) - region;
    (border - board.stones(roles.attacker)).is_empty()
        && (border - invincible(board, roles.attacker)).is_empty()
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
            let is_cut_off = string
                .adjacent()
                .intersects(board.stones(!roles.attacker) - roles.target);
            let is_short = liberties.len() <= width.weak_liberties[usize::from(is_cut_off)]
                && string.adjacent().intersects(if is_cut_off {
                    contested
                } else {
                    fighters | board.liberties(roles.target)
                });
            free == 0 || (free == 1 && touches && liberties.len() <= 4) || is_short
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

    let mut region = within(width.margin)
        | grown(
            weak | (fighters - roles.target),
            board.empty(),
            width.fight_margin,
        );
    // Beside a safe stone the attacker can block for real, so the filling may start there.
    for step in 0..width.along_edge.max(width.through_gaps) {
        let lanes = if step < width.through_gaps {
            passable
        } else {
            passable & near_edge(board, 2)
        };
        let stops = match t(51, 1.0) as u8 {
            0 => guarded,
            1 if step == 0 => guarded & near_edge(board, 1),
            1 => guarded,
            _ => guarded & near_edge(board, 1),
        };
        region |= ((region & passable) - stops).adjacent() & lanes;
    }
    region |= (region & guarded & board.empty() & within(2)).adjacent()
        & board.empty()
        & near_edge(board, width.breathing_lines);
    let stones = (region & helpers).flood(helpers);
    region = with_nooks(board, region | stones | board.liberties(stones));
    let eye_space = within(width.eye_margin) | weak | (board.liberties(weak) & within(2));
    let eye_space = with_nooks(board, eye_space) & region;

    let mut friends = roles.friends;
    if width.breathing_lines > 0 || width.along_edge > 0 && t(47, 1.0) > 0.0 {
        // Filling the defender's own sphere with attacker's stones would rescue any string that ran there.
        let sphere = nearest_to(board, roles.friends) & grown(roles.friends, board.empty(), 3);
        region |= (board.liberties(weak).adjacent() & sphere);
        friends |= sphere - region;
    }
    let filling = board.empty() - region - friends;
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
        friends,
        eye_space,
        exits,
        open_ground,
        is_sealed: eye_space == region && is_sealed(board, roles, region),
    }
}
