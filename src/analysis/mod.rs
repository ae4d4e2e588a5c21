//! Static analysis: influence, groups, eyes and grades, with no search.

mod eyes;
mod grade;
mod group;
mod groups;
mod influence;
pub mod network;
mod reasons;
mod safety;
pub mod shape;
#[cfg(test)]
mod tests;

pub use eyes::{EyePoint, EyeRegion};
pub use grade::{Grade, GradedString, SAFE_LIBERTIES, Surroundings};
pub use group::{Group, Safety};
pub use influence::Influence;

use crate::analysis::shape::chains;
use crate::board::{Bitboard, Board, Colour, GoString, Point, Strings};
use crate::net::accelerated;

/// Everything that can be said of a position without search.
#[derive(Clone)]
pub struct Analysis {
    pub table: Strings,
    /// Of all the stones, dead or alive.
    pub influence: Influence,
    /// The empty points of Black's and White's chains.
    pub links: [Bitboard; 2],
    pub strings: Vec<GradedString>,
    /// Every stone is in one group's `stones`. Those of a dead group are prisoners as well.
    pub groups: Vec<Group>,
}

impl Analysis {
    pub fn new(board: &Board) -> Analysis {
        Analysis::with_dead(board, Bitboard::EMPTY)
    }

    /// The analysis when a search has already found some strings dead.
    pub fn with_dead(board: &Board, dead: Bitboard) -> Analysis {
        accelerated(
            #[inline(always)]
            || Analysis::build(board, dead),
        )
    }

    #[inline(always)]
    fn build(board: &Board, dead: Bitboard) -> Analysis {
        let stones = Colour::BOTH.map(|colour| board.stones(colour));
        let mut analysis = Analysis {
            table: Strings::new(board),
            influence: Influence::new(stones, board.size()),
            links: Colour::BOTH.map(|colour| chains::links(board, colour)),
            strings: Vec::new(),
            groups: Vec::new(),
        };
        let surroundings = analysis.surroundings();
        let mut strings = Vec::with_capacity(96);
        for string in analysis.table.all() {
            strings.push(surroundings.grade(string));
        }
        analysis.strings = strings;
        analysis.groups = groups::settle(board, dead, &analysis.influence);
        analysis
    }

    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings {
            table: &self.table,
            influence: &self.influence,
            links: self.links,
        }
    }

    /// The group that a stone belongs to.
    pub fn group_at(&self, stone: Point) -> Option<&Group> {
        self.groups
            .iter()
            .find(|group| group.stones.contains(stone))
    }

    /// Some stones as a group of their own, with their share of the groups that they are in.
    pub fn part(&self, colour: Colour, stones: Bitboard) -> Group {
        groups::part(
            self.table.board(),
            &self.groups,
            Group::bare(colour, stones),
        )
    }

    pub fn reasons(&self, string: &GoString) -> Vec<String> {
        reasons::reasons(&self.surroundings(), string)
    }
}
