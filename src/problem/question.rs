//! What is asked.

use super::Note;
use crate::board::{Bitboard, Board, Colour, Point};

/// What the side to play is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// Stop the opponent's group from living.
    Kill,
    /// Make one's own group live.
    Live,
    /// Take the opponent's string off the board.
    Capture,
    /// Save one's own string.
    Escape,
    /// Win a capturing race.
    Race,
    /// Join two strings of one's own.
    Connect,
    /// Keep two of the opponent's strings apart.
    Cut,
}

/// What the defender must bring about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Objective {
    /// Some stone of the target lives.
    #[default]
    AnyStone,
    AllStones,
    /// The target joins its one friend. Neither eyes nor an escape will do.
    Connection,
}

impl Goal {
    /// Whether the target is the opponent's.
    pub(crate) fn attacks(self) -> bool {
        !matches!(self, Goal::Live | Goal::Escape | Goal::Connect)
    }

    /// Whose the target is.
    pub(crate) fn defender(self, to_play: Colour) -> Colour {
        if self.attacks() { !to_play } else { to_play }
    }

    /// The goal of life and death.
    pub(crate) fn of_fight(attacks: bool) -> Goal {
        if attacks { Goal::Kill } else { Goal::Live }
    }

    /// Whether it is about the link between two strings.
    pub(crate) fn is_connection(self) -> bool {
        matches!(self, Goal::Connect | Goal::Cut)
    }

    pub(crate) fn is_life_and_death(self) -> bool {
        matches!(self, Goal::Kill | Goal::Live)
    }
}

/// Some points are not one or more stones of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a target must be one or more stones of one colour")]
#[non_exhaustive]
pub struct TargetError;

/// A position and whatever its file or its user said about it. The rest is inferred.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub(crate) name: Option<String>,
    pub(crate) board: Board,
    pub(crate) to_play: Colour,
    pub(crate) goal: Option<Goal>,
    /// Marked stones, all of one colour.
    pub(crate) target: Option<Bitboard>,
    /// To capture any stone of the target wins.
    pub(crate) all_stones: bool,
    /// The only points that may be played.
    pub(crate) region: Option<Bitboard>,
    /// The points of its picture that may have been misread.
    pub(crate) unsure: Bitboard,
    /// Guesses made in reading it, which the answer repeats.
    pub(crate) notes: Vec<Note>,
}

impl Problem {
    /// A problem with no stated goal, target or region.
    pub fn new(board: Board, to_play: Colour) -> Problem {
        Problem {
            name: None,
            board,
            to_play,
            goal: None,
            target: None,
            all_stones: false,
            region: None,
            unsure: Bitboard::EMPTY,
            notes: Vec::new(),
        }
    }

    /// The name that its file gives it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The points that may have been misread, if it comes from a picture.
    pub fn unsure(&self) -> Vec<Point> {
        self.unsure.iter().collect()
    }

    /// Who moves first.
    pub fn to_play(&self) -> Colour {
        self.to_play
    }

    /// States what the side to play is after, which is otherwise inferred.
    pub fn with_goal(mut self, goal: Goal) -> Problem {
        self.goal = Some(goal);
        self
    }

    /// Names the stones whose fate is in question. One stone stands for its string.
    ///
    /// ```
    /// use tsumego::{Board, Colour, Problem, Size};
    ///
    /// let size = Size::FULL;
    /// let (stone, empty) = (size.parse_vertex("B2")?, size.parse_vertex("K10")?);
    /// let mut board = Board::new(size);
    /// board.set(stone, Some(Colour::White));
    /// let problem = Problem::new(board, Colour::Black);
    /// assert!(problem.clone().with_target([stone]).is_ok());
    /// assert!(problem.with_target([stone, empty]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_target(
        mut self,
        stones: impl IntoIterator<Item = Point>,
    ) -> Result<Problem, TargetError> {
        let stones: Bitboard = stones.into_iter().collect();
        let are_all = |colour| stones & self.board.stones(colour) == stones;
        if stones.is_empty() || !Colour::BOTH.into_iter().any(are_all) {
            return Err(TargetError);
        }
        self.target = Some(stones);
        Ok(self)
    }

    /// Has the defender lose if any stone of the target is captured, and not only if all are.
    pub fn with_all_stones(mut self) -> Problem {
        self.all_stones = true;
        self
    }

    /// Allows play only on these points. Any that are off the board are ignored.
    pub fn with_region(mut self, points: impl IntoIterator<Item = Point>) -> Problem {
        self.region = Some(points.into_iter().collect::<Bitboard>() & self.board.points());
        self
    }
}
