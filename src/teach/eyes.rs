//! What the eyes of a group show, once it is proven dead, alive or in seki.

use super::fight::{Fight, reason};
use crate::board::{Bitboard, Bits, Point};
use crate::life::{EyeRoom, Grid, invincible};
use crate::problem::{Reason, ReasonKind};

/// A larger space is not seen at a glance to be an eye.
const LARGEST_EYE: usize = 9;
/// Nor is one that holds a string with more stones than this, and more liberties.
const PLAINLY_DEAD: usize = 2;

/// Where the target could still make eyes.
pub struct Room {
    /// The points beside it that no stone of the wall touches, and those that they lead to.
    pub inner: Bitboard,
    /// Those of them that are not false.
    sound: Bitboard,
    /// Those of these that the attacker cannot spoil in two ways.
    eyes: Bitboard,
}

impl Room {
    pub fn of(fight: &Fight) -> Room {
        let (board, defenders) = (&fight.board, fight.defenders());
        let grid = Grid::<6>::new(board.size().width(), board.size().height());
        let index = |point: Point| grid.index(point.x(), point.y());
        let bits = |set: Bitboard| Bits::from_iter(set.iter().map(index));
        let wall = fight.wall();
        let free = board.points() - wall - fight.outside;
        let beyond = wall | (fight.outside & board.empty());
        let space = (free - beyond.adjacent()) | (defenders & free);
        let inner = fight.target.flood(space | fight.target) - defenders;
        let room = EyeRoom::new(&grid, bits(wall), bits(wall), bits(inner));
        let (ways_in, mut pairs) = (bits(board.empty() & free), Bits::EMPTY);
        let eyes = room.unspoilable(&grid, room.sound, ways_in, &mut pairs, &mut |_| {});
        Room {
            inner,
            sound: inner.filter(|it| room.sound.contains(index(it))),
            eyes: inner.filter(|it| eyes.contains(index(it))),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.eyes.is_empty()
    }

    /// The points that look like eyes, or would once a stone is taken, and are not.
    fn false_eyes(&self, fight: &Fight) -> Bitboard {
        (self.inner - self.sound - self.sound.adjacent()).filter(|point| {
            let gaps = fight.beside(Bitboard::single(point)) - fight.defenders();
            gaps.is_empty() || gaps.len() == 1 && fight.attackers().contains(point)
        })
    }
}

/// The name of a shape that makes one eye, and its vital point. The square four needs none.
fn dead_shape(shape: Bitboard) -> Option<(&'static str, Bitboard)> {
    let arms = |point| (Bitboard::around(point) & shape).len();
    let vital = shape.iter().max_by_key(|&it| arms(it))?;
    let (first, last) = shape.bounds()?;
    let has_square = (shape & shape.left() & shape.up()).intersects(shape.left().up());
    let name = match (shape.len(), arms(vital), has_square) {
        _ if shape.components().count() > 1 => return None,
        (3, ..) if first.x() == last.x() || first.y() == last.y() => "straight three",
        (3, ..) => "bent three",
        (4, _, true) => return Some(("square four", Bitboard::EMPTY)),
        (4, 3, _) => "pyramid four",
        (5, 3, true) => "bulky five",
        (5, 4, _) => "crossed five",
        (6, 4, true) => "rabbity six",
        _ => return None,
    };
    Some((name, Bitboard::single(vital)))
}

/// Why a dead group has no second eye, if that can be seen.
pub fn lack_of_eyes(fight: &Fight, room: &Room) -> Option<Reason> {
    let (attacker, defender) = (fight.attacker, !fight.attacker);
    let mut spaces = room
        .sound
        .components()
        .filter(|it| it.intersects(room.eyes));
    let (space, eyes) = (spaces.next().unwrap_or_default(), room.eyes);
    if spaces.next().is_some() {
        return None;
    }
    let inside = (eyes & fight.attackers()).flood(fight.attackers());
    if let Some((name, vital)) = dead_shape(space).filter(|it| (it.1 - inside).is_empty()) {
        let text = match vital.first() {
            Some(vital) => format!(
                "{defender}'s eye space is a {name}, and {attacker} has its vital point, {}.",
                fight.name(vital)
            ),
            None => format!("{defender}'s eye space is a {name}, which makes only one eye."),
        };
        return Some(reason(ReasonKind::DeadShape, space, text));
    }
    let is_filled =
        inside.components().count() == 1 && (eyes - inside - inside.adjacent()).is_empty();
    if let Some((name, _)) = dead_shape(inside).filter(|_| is_filled && (inside - space).is_empty())
    {
        let text = format!(
            "{attacker}'s stones at {} are a {name}, a dead shape, so taking them leaves {defender} one eye.",
            fight.place(inside)
        );
        return Some(reason(ReasonKind::DeadShape, inside, text));
    }
    let is_small = eyes.len() <= 2 && eyes.components().count() <= 1;
    (is_small || is_filled && inside.len() <= 2).then(|| one_eye(fight, room, eyes))
}

fn one_eye(fight: &Fight, room: &Room, eye: Bitboard) -> Reason {
    let (defender, false_eyes) = (!fight.attacker, room.false_eyes(fight));
    // A point that none of its stones touches is not worth naming.
    let near = eye & fight.target.adjacent();
    let left = match (eye.len(), near.first()) {
        (0, _) => "no room for a real eye".into(),
        (_, None) => "no room for two eyes".into(),
        (..=2, Some(point)) => format!("room for only one eye, at {}", fight.name(point)),
        (_, Some(point)) => format!("only one eye in the space at {}", fight.name(point)),
    };
    let names = fight.list(false_eyes, "and");
    match false_eyes.len() {
        0 if eye.is_empty() => {
            let text = format!("{defender} is shut in, with no room for an eye.");
            reason(ReasonKind::NoEye, fight.target, text)
        }
        0 => reason(ReasonKind::OneEye, eye, format!("{defender} has {left}.")),
        count => {
            let fault = match (count, false_eyes.intersects(fight.attackers())) {
                (1, false) => format!("The eye at {names} is false"),
                (1, true) => format!("Taking the stone at {names} makes only a false eye"),
                (_, false) => format!("The eyes at {names} are false"),
                (_, true) => format!("{names} can only become false eyes"),
            };
            let text = format!("{fault}, so {defender} has {left}.");
            reason(ReasonKind::FalseEye, false_eyes, text)
        }
    }
}

/// The same for a dead group that has no threat left, where open space counts for nothing.
pub fn lack_of_eyes_at_rest(fight: &Fight) -> Option<Reason> {
    let mut room = Room::of(fight);
    let open = room.inner & fight.open();
    let open = open.flood((room.sound - fight.attackers()) | open);
    (room.sound, room.eyes) = (room.sound - open, room.eyes - open);
    let is_one_space = room.eyes.components().count() == 1
        && room.eyes.len() <= LARGEST_EYE
        && room.eyes.intersects(fight.attackers());
    lack_of_eyes(fight, &room).or_else(|| is_one_space.then(|| one_eye(fight, &room, room.eyes)))
}

/// Three stones in the corner that their owner can make a bent four at any time.
pub fn bent_four(fight: &Fight) -> Option<Reason> {
    let (board, (attacker, defender)) = (&fight.board, (fight.attacker, !fight.attacker));
    let edge = board.near_edge(1);
    let corners = edge.filter(|it| fight.beside(Bitboard::single(it)).len() == 2);
    corners.iter().find_map(|corner| {
        let space = Bitboard::single(corner).flood(Room::of(fight).inner);
        let stones = space & fight.attackers();
        let is_bent = (Bitboard::around(corner) & board.points() & space).len() == 2;
        let fits = is_bent && (4..=5).contains(&space.len()) && (space - edge).len() <= 1;
        let text = format!(
            "It is a bent four in the corner: {defender} can only wait, and {attacker} starts the ko once no threats are left."
        );
        (fits && stones.has_several() && !fight.can_capture(defender, fight.body())).then(|| reason(ReasonKind::BentFour, stones, text))
    })
}

/// The target's spaces that stay eyes although the attacker is to play.
pub fn sure_eyes(fight: &Fight) -> Vec<Bitboard> {
    let (board, defenders) = (&fight.board, fight.defenders());
    let beyond = fight.wall() | fight.open();
    // The attacker can push in at these points, and is then blocked.
    let mouths = fight.beside(beyond) & board.empty();
    let is_enclosed = |&space: &Bitboard| {
        let is_narrow = |it| !(Bitboard::around(it) & space).has_several();
        let is_dead = |it: Bitboard| it.len().min(fight.liberties(it)) <= PLAINLY_DEAD;
        space.len() <= LARGEST_EYE
            && (space & fight.attackers()).components().all(is_dead)
            && (space.adjacent() & mouths).iter().all(is_narrow)
            && !(space & fight.attackers()).intersects((mouths | beyond).adjacent())
    };
    let spaces = (board.points() - defenders - beyond - mouths).components();
    let spaces = Vec::from_iter(spaces.filter(is_enclosed));
    let own = defenders | Bitboard::union(spaces.iter().copied());
    let is_sound = |point| {
        let corners = (Bitboard::single(point).diagonal() & board.points()) - own;
        let free = (corners & board.empty()).filter(|it| !fight.is_denied(fight.attacker, it));
        let lost = (corners & fight.attackers()).len() + free.len().div_ceil(2);
        lost < board.size().line(point).min(2)
    };
    let group = fight.linked(!fight.attacker, fight.target).flood(own);
    let eye = |space: Bitboard| {
        let sound = space.filter(is_sound);
        let core = sound - mouths.adjacent();
        // A throw-in at the false one of two points would take the eye away.
        let holds = sound.len() >= space.len().min(2) || core.intersects(fight.attackers());
        (holds && core.intersects(group)).then_some(core)
    };
    spaces.into_iter().filter_map(eye).collect()
}

pub fn two_eyes(fight: &Fight) -> Option<Reason> {
    let mut eyes = sure_eyes(fight);
    let is_in_atari = |&string: &Bitboard| fight.last_liberty(string).is_some();
    eyes.retain(|&eye| {
        !fight
            .neighbours(!fight.attacker, eye)
            .iter()
            .any(is_in_atari)
    });
    if eyes.len() < 2 {
        // Eyes that look false are real in a ring of stones.
        let living = invincible(&fight.board, !fight.attacker);
        let spaces = (fight.board.points() - living).components();
        eyes = spaces.filter(|it| it.len() <= LARGEST_EYE).collect();
        eyes.retain(|_| living.intersects(fight.target));
    }
    eyes.sort_by_key(Bitboard::len);
    let [first, second, ..] = eyes[..] else {
        return None;
    };
    let place = |eye: Bitboard| match (eye & fight.attackers()).flood(fight.attackers()) {
        dead if dead.is_empty() => format!("at {}", fight.place(eye)),
        dead if dead.has_several() => format!("round the dead stones at {}", fight.place(dead)),
        dead => format!("round the dead stone at {}", fight.place(dead)),
    };
    let text = format!(
        "{} has two eyes, one {} and one {}.",
        !fight.attacker,
        place(first),
        place(second)
    );
    Some(reason(ReasonKind::TwoEyes, first | second, text))
}

/// The liberties that the target shares with the attacker's stones inside, if it has any.
pub fn seki(fight: &Fight) -> Option<Reason> {
    let (board, group) = (&fight.board, fight.linked(!fight.attacker, fight.target));
    let inside = fight.attackers() - fight.wall();
    let mut strings = fight.neighbours(fight.attacker, group | board.liberties(group));
    strings.retain(|&it| it.intersects(inside) && fight.liberties(it) > 1);
    let shared = board.liberties(Bitboard::union(strings)) & board.liberties(group);
    let names = fight.list(shared, "or");
    let text = match shared.len() {
        0 => return None,
        1..=3 => format!(
            "Neither side can capture the other by playing at {names}, so both live in seki."
        ),
        _ => "Neither side can fill the shared liberties and capture, so both live in seki.".into(),
    };
    Some(reason(ReasonKind::Seki, shared, text))
}
