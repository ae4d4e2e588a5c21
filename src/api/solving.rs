//! Problems and solutions in terms of points.

use crate::board::{Bitboard, Colour, Point};
use crate::problem::{Goal, Problem, Solution};

/// Some points are not one or more stones of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a target must be one or more stones of one colour")]
#[non_exhaustive]
pub struct TargetError;

impl Problem {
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

    /// Allows play only on these points. Any that are off the board are ignored.
    pub fn with_region(mut self, points: impl IntoIterator<Item = Point>) -> Problem {
        self.region = Some(points.into_iter().collect::<Bitboard>() & self.board.points());
        self
    }
}

impl Solution {
    /// The stones whose fate is in question; in a race, the opponent's.
    pub fn target(&self) -> Vec<Point> {
        self.target.iter().collect()
    }

    /// The points that the search took to be playable.
    pub fn region(&self) -> Vec<Point> {
        self.frame.region.iter().collect()
    }

    /// The stones that the search took to be uncapturable.
    pub fn safe_stones(&self) -> Vec<Point> {
        self.frame.safe.iter().collect()
    }
}
