//! The state of every string and group in a position: static analysis, checked by search.

mod frame;
mod owl;
mod race;
#[cfg(test)]
mod tests;

pub use owl::{GroupStatus, Owl};
pub use race::race;

use crate::analysis::{Analysis, GradedString};
use crate::board::{Bitboard, Board};
use crate::capture::{Effect, Effort, Reader, Reading};

/// The capture search on one string, with each side to move.
#[derive(Clone, Copy, Debug)]
pub struct Fight {
    pub attack: Reading,
    pub defence: Reading,
}

/// A position, analysed.
pub struct Survey {
    pub analysis: Analysis,
    /// One for each of `analysis.strings`, or none without search.
    fights: Vec<Fight>,
}

impl Survey {
    /// Static analysis alone.
    pub fn at_a_glance(board: &Board) -> Survey {
        Survey {
            analysis: Analysis::new(board),
            fights: Vec::new(),
        }
    }

    /// Reads every string. Those that cannot be saved count as dead in the groups.
    pub fn read(board: &Board, effort: Effort) -> Survey {
        let mut reader = Reader::default();
        let (mut fights, mut dead) = (Vec::new(), Bitboard::EMPTY);
        for GradedString { string, .. } in Analysis::new(board).strings {
            let (attack, defence) = reader.fight(board, string.anchor, effort);
            if defence.effect == Effect::Failure {
                dead |= string.stones;
            }
            fights.push(Fight { attack, defence });
        }
        Survey {
            analysis: Analysis::with_dead(board, dead),
            fights,
        }
    }

    pub fn board(&self) -> &Board {
        self.analysis.table.board()
    }

    pub fn strings(&self) -> impl Iterator<Item = (&GradedString, Option<&Fight>)> {
        let strings = self.analysis.strings.iter().enumerate();
        strings.map(|(index, string)| (string, self.fights.get(index)))
    }
}
