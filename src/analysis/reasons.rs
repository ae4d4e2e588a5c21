//! Why a string has its grade, in plain words.

use super::Analysis;
use super::grade::{SAFE_LIBERTIES, is_snapback};
use crate::board::{Bitboard, GoString};
use crate::shape::chains::Chains;

/// The mean influence on a string's liberties that is worth a remark.
const NOTABLE_INFLUENCE: i32 = 32;

impl Analysis {
    /// The liberties of a string, then its risk factors, then what speaks for it.
    pub fn reasons(&self, string: &GoString) -> Vec<String> {
        let count = string.liberty_count;
        let mut reasons = vec![match count {
            0 => "no liberty".into(),
            1 if is_snapback(&self.table, string) => "in atari, but taking it is a snapback".into(),
            1 => format!(
                "in atari: its last liberty is {}",
                self.names(string.liberties)
            ),
            SAFE_LIBERTIES.. => format!("{count} liberties are enough"),
            _ => format!("{count} liberties"),
        }];
        if (1..SAFE_LIBERTIES).contains(&count) {
            reasons.extend(self.risks(string).into_iter().flatten());
            reasons.extend(self.comforts(string).into_iter().flatten());
        }
        reasons
    }

    fn names(&self, points: Bitboard) -> String {
        let size = self.table.board().size();
        let names: Vec<String> = points.iter().map(|point| size.vertex(point)).collect();
        names.join(", ")
    }

    /// A remark that ends in some points, if there are any.
    fn remark(&self, text: &str, points: Bitboard) -> Option<String> {
        (!points.is_empty()).then(|| format!("{text} {}", self.names(points)))
    }

    /// The liberties where one more stone would leave the string with more than it has.
    fn exits(&self, string: &GoString) -> Bitboard {
        let after = |point| self.table.liberties_after(string.colour, point);
        string
            .liberties
            .filter(|point| after(point) > string.liberty_count)
    }

    fn mean_influence(&self, string: &GoString) -> i32 {
        let influence = |point| i32::from(self.influence.towards(string.colour, point));
        string.liberties.iter().map(influence).sum::<i32>() / string.liberty_count as i32
    }

    fn risks(&self, string: &GoString) -> [Option<String>; 5] {
        let (board, enemy) = (self.table.board(), !string.colour);
        let highest = string.liberties.iter().map(|p| board.size().line(p)).max();
        let around = string.stones.adjacent() | string.stones.diagonal();
        let pressing = (around & board.stones(enemy)).len();
        let fence = string.liberties.spread(board.empty(), 1) & self.links[enemy as usize];
        [
            match highest {
                Some(1) => Some("it has liberties on the first line only".into()),
                Some(2) => Some("it has no liberty above the second line".into()),
                _ => None,
            },
            (self.exits(string).is_empty()).then(|| "extending gains no liberty".into()),
            (pressing >= 3).then(|| format!("{pressing} {enemy} stones press on it")),
            self.remark(&format!("{enemy}'s chains hem it in at"), fence),
            (self.mean_influence(string) <= -NOTABLE_INFLUENCE)
                .then(|| format!("{enemy}'s influence is strong here")),
        ]
    }

    fn comforts(&self, string: &GoString) -> [Option<String>; 5] {
        let (table, colour) = (&self.table, string.colour);
        let chains = Chains::leaving(table.board(), colour, string.stones);
        let weaker = |enemy: &&GoString| enemy.liberty_count <= string.liberty_count.min(3);
        let weak = table
            .enemies(string)
            .filter(weaker)
            .map(|enemy| enemy.anchor);
        let guarded = |point| table.liberties_after(!colour, point) <= 1;
        [
            self.remark("it gains liberties at", self.exits(string)),
            self.remark("friendly chains support it at", chains.points()),
            self.remark("it can attack the weak stones at", weak.collect()),
            self.remark(
                &format!("{} cannot safely play at", !colour),
                string.liberties.filter(guarded),
            )
            .filter(|_| string.liberty_count > 1),
            (self.mean_influence(string) >= NOTABLE_INFLUENCE)
                .then(|| format!("{colour}'s influence is strong here")),
        ]
    }
}
