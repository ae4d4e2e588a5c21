//! What was found in the last position, for the groups that a move has left alone.

use super::case::Case;
use crate::board::Board;

#[derive(Default)]
pub struct Memory {
    board: Option<Board>,
    cases: Vec<Case>,
}

impl Memory {
    /// Forgets the cases that may stand otherwise on `board`.
    pub fn move_to(&mut self, board: &Board) {
        let old = self
            .board
            .replace(*board)
            .filter(|it| it.size() == board.size());
        let changed = old.map(|old| board.changes_from(&old));
        (self.cases).retain(|it| changed.is_some_and(|changed| !it.footprint.intersects(changed)));
    }

    /// Gives a case the search that it has had before.
    pub fn recall(&self, case: &mut Case) {
        let known = self
            .cases
            .iter()
            .find(|it| it.verdict.stones == case.verdict.stones);
        // A ladder depends on the whole board, and has just been read again.
        let effects = |it: &Case| it.fight.map(|it| [it.attack.effect, it.defence.effect]);
        if let Some(known) = known.filter(|it| effects(it) == effects(case)) {
            if !case.verdict.attack.proven {
                case.verdict.attack = known.verdict.attack;
            }
            (case.verdict.defence, case.turn, case.footprint) =
                (known.verdict.defence, known.turn, known.footprint);
            (case.promise, case.slowness) = (known.promise, known.slowness);
        }
    }

    pub fn keep(&mut self, case: Case) {
        self.cases
            .retain(|it| it.verdict.stones != case.verdict.stones);
        self.cases.push(case);
    }
}
