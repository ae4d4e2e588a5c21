//! A server's record, as it is read.

use crate::board::{Colour, Point, Size};
use crate::format::error::{Flaw, Place, excerpt};
use crate::format::sgf::{SgfTree, sgf_point};
use crate::format::{handicap, limits};

pub struct Transcript {
    pub size: Size,
    /// SGF properties.
    pub info: Vec<(&'static str, String)>,
    pub handicap: usize,
    pub stones: Vec<(Colour, Point)>,
    /// No point is a pass.
    pub moves: Vec<(Colour, Option<Point>, Place)>,
    pub flaw: Option<Flaw>,
}

impl Transcript {
    pub fn new() -> Transcript {
        Transcript {
            size: Size::FULL,
            info: Vec::new(),
            handicap: 0,
            stones: Vec::new(),
            moves: Vec::new(),
            flaw: None,
        }
    }

    pub fn refuse(&mut self, at: Place, text: &str, cause: &str) {
        let cause = format!("\"{}\" {cause}", excerpt(text));
        self.flaw.get_or_insert(Flaw::new(at, cause));
    }

    /// The first value of a property counts.
    pub fn note(&mut self, name: &'static str, value: &str) {
        if !value.trim().is_empty() && self.info.iter().all(|(known, _)| *known != name) {
            self.info.push((name, value.trim().into()));
        }
    }

    pub fn note_player(&mut self, colour: Colour, name: &str, rank: &str) {
        self.note(["PB", "PW"][colour as usize], name);
        self.note(["BR", "WR"][colour as usize], rank);
    }

    /// Takes a date from the first three numbers of a text, or from its first eight digits.
    pub fn note_date(&mut self, text: &str) {
        let numbers = text.split(|c: char| !c.is_ascii_digit());
        let date = match numbers.filter(|n| !n.is_empty()).collect::<Vec<_>>()[..] {
            [all, ..] if all.len() >= 8 => [&all[..4], &all[4..6], &all[6..8]],
            [year, month, day, ..] if year.len() == 4 => [year, month, day],
            _ => return,
        };
        self.note(
            "DT",
            &format!("{}-{:0>2}-{:0>2}", date[0], date[1], date[2]),
        );
    }

    pub fn set_size(&mut self, at: Place, text: &str) {
        match whole_number(text).and_then(|side| Size::new(side, side)) {
            Some(size) if self.moves.is_empty() && self.stones.is_empty() => self.size = size,
            Some(_) => self.refuse(at, text, "is a board size that comes after the moves"),
            None => self.refuse(at, text, "is not a board size from 2 to 19"),
        }
    }

    pub fn set_handicap(&mut self, at: Place, text: &str) {
        match whole_number(text) {
            Some(stones) => self.handicap = stones,
            None => self.refuse(at, text, "is not a number of handicap stones"),
        }
    }

    /// Adds the move of a line, which is `None` if the line makes no sense as one.
    pub fn add_move(&mut self, at: Place, line: &str, played: Option<(Colour, Option<Point>)>) {
        match played {
            _ if self.moves.len() >= limits::NODES => {
                self.refuse(at, line, "is past the limit on the number of moves");
            }
            Some((colour, point)) => self.moves.push((colour, point, at)),
            None => self.refuse(at, line, &format!("is no move on a {} board", self.size)),
        }
    }

    pub fn into_tree(mut self, at: Place) -> Result<SgfTree, Flaw> {
        let mut tree = SgfTree::new(self.size);
        for (name, value) in self.info {
            tree.push(SgfTree::ROOT, name, value);
        }
        if self.handicap > 1 {
            tree.push(SgfTree::ROOT, "HA", self.handicap.to_string());
            let first = self.moves.first().map(|&(colour, ..)| colour);
            // A free handicap is recorded as moves.
            if self.stones.is_empty() && first != Some(Colour::Black) {
                let fixed = handicap::stones(self.size, self.handicap, at)?;
                self.stones
                    .extend(fixed.iter().map(|stone| (Colour::Black, stone)));
            }
        }
        for (colour, point) in self.stones {
            let name = ["AB", "AW"][colour as usize];
            tree.push_at(SgfTree::ROOT, name, sgf_point(point), at);
        }
        let mut last = SgfTree::ROOT;
        for (colour, point, at) in self.moves {
            last = tree.add_child(last);
            let value = point.map(sgf_point).unwrap_or_default();
            tree.push_at(last, colour.letter(), value, at);
        }
        Ok(tree)
    }
}

pub fn whole_number(text: &str) -> Option<usize> {
    text.trim().trim_end_matches(".0").parse().ok()
}
