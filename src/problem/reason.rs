//! Why a result holds, and what a solution is about.

use serde::{Deserialize, Serialize};

use crate::board::{Move, Point};

/// Why a proven result holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// What sort of reason it is.
    pub kind: ReasonKind,
    /// The points to mark on the board.
    pub points: Vec<Point>,
    /// One sentence about the position after `line`.
    pub text: String,
    /// The play that makes it plain, and no more: after a failed move, its refutation. The colours
    /// alternate. It is empty if the reason is plain already, and starts with a pass if the winner
    /// needs no move.
    pub line: Vec<Move>,
}

/// What a [`Reason`] says, and what its points are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// The group has no room for an eye. The points are its stones.
    NoEye,
    /// It has room for one eye, at the points.
    OneEye,
    /// The points are false eyes, and there is at most one real one.
    FalseEye,
    /// The points are a big eye, or the stones in one, of a shape that makes a single eye.
    DeadShape,
    /// The attacker's stones at the points can become a bent four in the corner.
    BentFour,
    /// The loser cannot play at the points without losing stones.
    ShortageOfLiberties,
    /// The stone at the point can be taken only at the cost of more.
    Snapback,
    /// The winner has given up stones, and plays at the point where one stood.
    UnderTheStones,
    /// The stones at the points are taken, or are in atari and cannot get out of it.
    Capture,
    /// They are put in atari at each step until they are taken.
    Ladder,
    /// They are shut in by a stone that does not touch them.
    Net,
    /// They have fewer liberties than the stones that they fight.
    Race,
    /// The points are two eyes.
    TwoEyes,
    /// The winner needs one of the two points, and the loser cannot take both.
    Miai,
    /// The points are the shared liberties.
    Seki,
    /// The points are those of the ko.
    Ko,
    /// The group is out in the open, with these liberties.
    Escape,
    /// The group is linked to the safe stones at the points.
    Link,
    /// The stones at the points stand between the two strings.
    Cut,
}

/// A technique or a result that a solution shows. The manual's page on teaching defines each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    /// The first move bends round a stone that its neighbour touches.
    Hane,
    /// The first move is inside the opponent's eye space, apart from the player's own stones.
    Placement,
    /// A lone stone is played into atari.
    ThrowIn,
    /// The first move extends straight towards the edge, to the first or second line.
    Descent,
    /// The player adds to stones, and gives them up.
    Sacrifice,
    /// The group dies with a dead shape.
    Nakade,
    /// The player gives up three stones or more, and then catches stones by playing where they stood.
    UnderTheStones,
    /// The opponent cannot play a move that it needs without losing stones.
    ShortageOfLiberties,
    /// The opponent can take a stone only at the cost of more.
    Snapback,
    /// Stones are shut in by a move that does not touch them.
    Net,
    /// Stones are put in atari at each step until they are taken.
    Ladder,
    /// The player gives up a stone, and with an atari makes the opponent fill its place.
    Squeeze,
    /// The best result is a ko.
    Ko,
    /// The best result is a seki.
    Seki,
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Theme] = &[
        Theme::Hane,
        Theme::Placement,
        Theme::ThrowIn,
        Theme::Descent,
        Theme::Sacrifice,
        Theme::Nakade,
        Theme::UnderTheStones,
        Theme::ShortageOfLiberties,
        Theme::Snapback,
        Theme::Net,
        Theme::Ladder,
        Theme::Squeeze,
        Theme::Ko,
        Theme::Seki,
    ];
}
