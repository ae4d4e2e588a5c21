//! Proofs as plain data, in the form that `docs/certificates.md` describes.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Objective, Outcome};
pub use crate::board::Colour;
use crate::board::{Move, Point, Size};

/// The version of the format. It covers the rules of the game and its endings too.
pub const VERSION: u32 = 3;
/// The version that has no `objective`. It is written where that is enough.
const PLAIN_VERSION: u32 = 2;
/// The version in which the outside of a region counted as stones of the attacker.
pub const FILLED_VERSION: u32 = 1;
/// The most nodes that are gathered for one claim.
pub const MOST_NODES: usize = 500_000;
/// The ko threats that stand for "as many as it takes".
pub const MANY_THREATS: i8 = 3;
/// A string has escaped with so many liberties, if so many of them are on the open board.
pub const LIBERTIES_TO_ESCAPE: usize = 4;
pub const LIBERTIES_IN_THE_OPEN: usize = 2;

/// One line of a certificate file. It has either a certificate or the reason for having none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub version: u32,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub omitted: Option<Omission>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Certificate>,
}

impl Record {
    pub fn new(name: &str, certificate: Result<Certificate, Omission>) -> Record {
        let is_plain = !(certificate.as_ref()).is_ok_and(|it| !is_default(&it.objective));
        Record {
            version: if is_plain { PLAIN_VERSION } else { VERSION },
            name: name.into(),
            omitted: certificate.as_ref().err().copied(),
            certificate: certificate.ok(),
        }
    }
}

/// Why a problem has no certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Omission {
    #[error("the outcome is not proven")]
    Unproven,
    /// Found in stored files, and not written.
    #[error("the file has no proof of this capture, escape or race; solve it again for one")]
    Tactical,
    #[error("the proof is too large to write")]
    TooLarge,
    #[error("a second search did not bear the proof out")]
    Unconfirmed,
}

/// A position, its outcome, and the claims that establish it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Certificate {
    pub width: u8,
    pub height: u8,
    pub black: Vec<Vertex>,
    pub white: Vec<Vertex>,
    pub to_play: Colour,
    /// Where `to_play` may not retake a ko.
    pub ko: Option<Vertex>,
    /// The moves that are played before the question is put.
    pub after: Vec<Play>,
    pub attacker: Colour,
    pub target: Vec<Vertex>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub objective: Objective,
    pub outcome: Outcome,
    #[serde(rename = "move")]
    pub first_move: Option<Vertex>,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Attacker,
    Defender,
}

/// The terms on which a claim is played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// The defender has the ko threats.
    Kill,
    /// The attacker has the ko threats.
    Survive,
    /// The attacker has the ko threats, and wins a seki.
    Live,
}

/// That one side wins one question within one region.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub question: Question,
    pub winner: Side,
    pub frame: Region,
    /// The first is the root.
    pub nodes: Vec<Node>,
}

/// What a claim assumes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Region {
    /// Where the defender may play.
    pub region: Vec<Vertex>,
    /// The empty points outside on which only the attacker may play. Its stones on or beside one
    /// cannot be captured.
    #[serde(default)]
    pub rim: Vec<Vertex>,
    /// The attacker's strings beside the region, which cannot be captured.
    #[serde(default)]
    pub safe: Vec<Vertex>,
    /// The defender's stones that cannot be captured.
    pub friends: Vec<Vertex>,
    /// Where liberties count towards an escape.
    #[serde(default)]
    pub open_board: Vec<Vertex>,
    /// In version 1, where eyes count.
    #[serde(default, skip_serializing)]
    pub eye_space: Vec<Vertex>,
    /// In version 1, the points that it is life to reach.
    #[serde(default, skip_serializing)]
    pub exits: Vec<Vertex>,
    /// In version 1, the points through which a way to an exit puts off death for lack of eyes.
    #[serde(default, skip_serializing)]
    pub open_ground: Vec<Vertex>,
}

/// That the claim's winner wins every position with these contents on a zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Node {
    /// The points of the region and then of the rim: `.` is empty, `x` the attacker's, `o` the defender's
    /// and `T` the target's. A number skips so many points, and `t` one where the target may be.
    pub zone: String,
    /// The defender's ko threats, or if negative the attacker's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub threats: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub passes: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ko: Option<Vertex>,
    #[serde(flatten)]
    pub reason: Reason,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Why a node is won. The numbers are places in the claim's list of nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    /// The winner's move.
    Play(Play, u32),
    /// The loser's moves, and the nodes that answer those which are not listed.
    Answer(Vec<(Play, u32)>, Vec<u32>),
    /// The target cannot make two eyes, given that the attacker gets one point of each pair.
    Dead(Vec<[Vertex; 2]>),
    End(Terminal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Terminal {
    Alive,
    Escaped,
    /// Both sides have passed.
    Standstill,
}

impl Reason {
    /// The nodes that it rests on.
    pub fn children(&self) -> Vec<u32> {
        match self {
            Reason::Play(_, next) => vec![*next],
            Reason::Answer(listed, idle) => {
                let listed = listed.iter().map(|&(_, next)| next);
                listed.chain(idle.iter().copied()).collect()
            }
            Reason::Dead(_) | Reason::End(_) => Vec::new(),
        }
    }
}

const COLUMNS: &[u8; 19] = b"ABCDEFGHJKLMNOPQRST";

/// A point of a 19×19 board, counted from 0 at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Vertex {
    column: u8,
    row: u8,
}

impl Vertex {
    pub fn new(column: usize, row: usize) -> Option<Vertex> {
        (column.max(row) < COLUMNS.len()).then_some(Vertex {
            column: column as u8,
            row: row as u8,
        })
    }

    pub fn of(size: Size, point: Point) -> Vertex {
        Vertex::new(point.x(), size.height() - 1 - point.y()).expect("a point of the board")
    }

    pub fn column(self) -> usize {
        self.column.into()
    }

    pub fn row(self) -> usize {
        self.row.into()
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(COLUMNS[self.column()]), self.row + 1)
    }
}

impl From<Vertex> for String {
    fn from(vertex: Vertex) -> String {
        vertex.to_string()
    }
}

impl TryFrom<String> for Vertex {
    type Error = String;

    fn try_from(text: String) -> Result<Vertex, String> {
        let parse = || {
            let (letter, number) = text.split_at_checked(1)?;
            let column = COLUMNS.iter().position(|c| letter.as_bytes() == [*c])?;
            Vertex::new(column, number.parse::<usize>().ok()?.checked_sub(1)?)
        };
        parse().ok_or_else(|| format!("\"{text:.20}\" is not a point"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Play {
    Pass,
    #[serde(untagged)]
    At(Vertex),
}

impl Play {
    pub fn of(size: Size, played: Move) -> Play {
        (played.point()).map_or(Play::Pass, |point| Play::At(Vertex::of(size, point)))
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Play::Pass => f.write_str("pass"),
            Play::At(vertex) => vertex.fmt(f),
        }
    }
}
