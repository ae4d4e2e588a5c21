//! What a search assumes of the board.

use super::Roles;
use crate::board::{Bitboard, Board, Colour};
use crate::problem::Objective;

/// That the defender stays on `points`, and that the attacker's stones outside it and the
/// defender's `friends` cannot be captured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub attacker: Colour,
    pub target: Bitboard,
    pub objective: Objective,
    /// Where both sides may play and stones may be captured. It holds whole strings.
    pub points: Bitboard,
    /// The defender's uncapturable stones. To join one is to live.
    pub friends: Bitboard,
    /// The stones of either colour that are unconditionally alive.
    pub invincible: Bitboard,
    /// A target with liberties enough here has escaped.
    pub open_board: Bitboard,
    /// The points of the region's border from which the target could run on.
    pub exits: Bitboard,
    /// The wall's strings that can be captured once they are down to one, two or three liberties.
    /// Each set holds the next.
    pub brittle: [Bitboard; 3],
}

impl Region {
    pub fn roles(&self) -> Roles {
        Roles {
            attacker: self.attacker,
            target: self.target,
            friends: self.friends,
            objective: self.objective,
        }
    }

    /// The empty points just outside the region. They are real liberties, which only the attacker
    /// may fill. The outer liberties of a brittle string are among them.
    pub fn rim(&self, board: &Board) -> Bitboard {
        board.liberties(self.points | self.brittle[0]) - self.points
    }

    /// The friends that a proof with this `zone` may join.
    pub fn friends_in(&self, zone: Bitboard) -> Bitboard {
        (zone.spread(self.friends, 1) & self.friends).flood(self.friends)
    }

    /// The attacker's strings that border the region.
    pub fn wall(&self, board: &Board) -> Bitboard {
        let outside = board.stones(self.attacker) - self.points;
        (self.points.adjacent() & outside).flood(outside)
    }

    /// The points that are likely to be the target's eye space, and those round them.
    pub fn inside(&self, board: &Board) -> Bitboard {
        let unguarded = self.points - self.wall(board).adjacent();
        self.target.spread(self.points, 1).spread(unguarded, 1)
    }
}
