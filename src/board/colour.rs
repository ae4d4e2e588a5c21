use std::fmt;
use std::ops::Not;

/// The colour of a stone or a player. `!colour` is the opponent.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Colour {
    /// Moves first.
    #[serde(rename = "B")]
    Black,
    /// Moves second.
    #[serde(rename = "W")]
    White,
}

impl Colour {
    /// The moves of a line that this colour begins, each with its colour.
    pub(crate) fn alternating(self, line: &[super::Move]) -> Vec<(Colour, super::Move)> {
        let colours = [self, !self].into_iter().cycle();
        colours.zip(line.iter().copied()).collect()
    }

    /// Black, then White.
    pub const BOTH: [Colour; 2] = [Colour::Black, Colour::White];

    /// Reads `b`, `black`, `w` or `white`, in either case.
    pub(crate) fn named(name: &str) -> Option<Colour> {
        match name.to_ascii_lowercase().as_str() {
            "b" | "black" => Some(Colour::Black),
            "w" | "white" => Some(Colour::White),
            _ => None,
        }
    }

    /// `"B"` or `"W"`.
    pub fn letter(self) -> &'static str {
        match self {
            Colour::Black => "B",
            Colour::White => "W",
        }
    }

    /// Who is to play after so many moves, if this colour makes the first.
    pub(crate) fn after(self, moves: usize) -> Colour {
        Colour::BOTH[(self as usize + moves) % 2]
    }
}

impl Not for Colour {
    type Output = Colour;

    fn not(self) -> Colour {
        match self {
            Colour::Black => Colour::White,
            Colour::White => Colour::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Colour::Black => "Black",
            Colour::White => "White",
        })
    }
}
