//! Why a string has its grade, in plain words.

use super::grade::{SAFE_LIBERTIES, Surroundings, is_snapback};
use crate::analysis::shape::chains::Chains;
use crate::board::{Bitboard, GoString};

/// The mean influence on a string's liberties that is worth a remark.
const NOTABLE_INFLUENCE: i32 = 32;

/// The liberties of a string, then its risk factors, then what speaks for it.
pub fn reasons(around: &Surroundings, string: &GoString) -> Vec<String> {
    let count = string.liberty_count;
    let mut reasons = vec![match count {
        0 => "no liberty".into(),
        1 if is_snapback(around.table, string) => "in atari, but taking it is a snapback".into(),
        1 => format!(
            "in atari: its last liberty is {}",
            names(around, string.liberties)
        ),
        SAFE_LIBERTIES.. => format!("{count} liberties are enough"),
        _ => format!("{count} liberties"),
    }];
    if (1..SAFE_LIBERTIES).contains(&count) {
        reasons.extend(risks(around, string).into_iter().flatten());
        reasons.extend(comforts(around, string).into_iter().flatten());
    }
    reasons
}

fn names(around: &Surroundings, points: Bitboard) -> String {
    around.table.board().size().vertices(points).join(", ")
}

/// A remark that ends in some points, if there are any.
fn remark(around: &Surroundings, text: &str, points: Bitboard) -> Option<String> {
    (!points.is_empty()).then(|| format!("{text} {}", names(around, points)))
}

/// The liberties where one more stone would leave the string with more than it has.
fn exits(around: &Surroundings, string: &GoString) -> Bitboard {
    let after = |point| around.table.liberties_after(string.colour, point);
    string
        .liberties
        .filter(|point| after(point) > string.liberty_count)
}

fn mean_influence(around: &Surroundings, string: &GoString) -> i32 {
    let influence = |point| i32::from(around.influence.towards(string.colour, point));
    string.liberties.iter().map(influence).sum::<i32>() / string.liberty_count as i32
}

fn risks(around: &Surroundings, string: &GoString) -> [Option<String>; 5] {
    let (board, enemy) = (around.table.board(), !string.colour);
    let highest = string.liberties.iter().map(|p| board.size().line(p)).max();
    let touching = string.stones.adjacent() | string.stones.diagonal();
    let pressing = (touching & board.stones(enemy)).len();
    let fence = string.liberties.spread(board.empty(), 1) & around.links[enemy as usize];
    [
        match highest {
            Some(1) => Some("it has liberties on the first line only".into()),
            Some(2) => Some("it has no liberty above the second line".into()),
            _ => None,
        },
        (exits(around, string).is_empty()).then(|| "extending gains no liberty".into()),
        (pressing >= 3).then(|| format!("{pressing} {enemy} stones press on it")),
        remark(around, &format!("{enemy}'s chains hem it in at"), fence),
        (mean_influence(around, string) <= -NOTABLE_INFLUENCE)
            .then(|| format!("{enemy}'s influence is strong here")),
    ]
}

fn comforts(around: &Surroundings, string: &GoString) -> [Option<String>; 5] {
    let (table, colour) = (around.table, string.colour);
    let chains = Chains::leaving(table.board(), colour, string.stones);
    let weaker = |enemy: &&GoString| enemy.liberty_count <= string.liberty_count.min(3);
    let weak = table
        .enemies(string)
        .filter(weaker)
        .map(|enemy| enemy.anchor);
    let guarded = |point| table.liberties_after(!colour, point) <= 1;
    [
        remark(around, "it gains liberties at", exits(around, string)),
        remark(around, "friendly chains support it at", chains.points()),
        remark(around, "it can attack the weak stones at", weak.collect()),
        remark(
            around,
            &format!("{} cannot safely play at", !colour),
            string.liberties.filter(guarded),
        )
        .filter(|_| string.liberty_count > 1),
        (mean_influence(around, string) >= NOTABLE_INFLUENCE)
            .then(|| format!("{colour}'s influence is strong here")),
    ]
}
