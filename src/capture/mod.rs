//! The killer/defender search: capture, escape, connection and races on the open board.

mod graph;
mod killer;
pub mod lessons;
mod line;
mod link;
mod notebook;
mod policy;
mod proof;
mod question;
mod race;
mod reader;
mod search;
pub mod tactics;
#[cfg(test)]
mod tests;
mod turns;
mod unconditional;
mod zone;

pub use reader::{Effort, Reader, Reading, Verdict};
pub use unconditional::Unconditional;

use crate::board::{Bitboard, Board, Move, Point};
use killer::Capture;
use link::Link;
use question::Question;
use race::Race;

impl Reading {
    /// The answer to a question about stones that are not there.
    pub const VOID: Reading = Reading {
        verdict: Verdict::Failure,
        guess: Verdict::Failure,
        best_move: None,
        nodes: 0,
    };

    /// The answer when the aim is achieved without a move.
    const NEEDLESS: Reading = Reading {
        verdict: Verdict::Success,
        guess: Verdict::Success,
        best_move: Some(Move::Pass),
        nodes: 0,
    };
}

impl Reader {
    /// Can the opponent, moving first, capture the string through `target`?
    pub fn attack(&mut self, board: &Board, target: Point, effort: Effort) -> Reading {
        Capture::of(board, target, effort).map_or(Reading::VOID, |question| {
            self.read(&question, board, question.killer, effort)
        })
    }

    /// [`Reader::attack`] on a string whose owner may not play on `barred`, with the points that a
    /// capture uses.
    pub fn attack_barring(
        &mut self,
        board: &Board,
        target: Point,
        barred: Bitboard,
        effort: Effort,
    ) -> (Reading, Bitboard) {
        let Some(question) = Capture::of(board, target, effort) else {
            return (Reading::VOID, Bitboard::EMPTY);
        };
        let question = Capture { barred, ..question };
        let mut reading = self.read(&question, board, question.killer, effort);
        if reading.guess <= Verdict::Failure {
            return (reading, Bitboard::EMPTY);
        }
        let (line, nodes) = self.main_line(&question, board, question.killer, reading, effort);
        reading.nodes += nodes;
        (reading, line.into_iter().filter_map(Move::point).collect())
    }

    /// Can its owner, moving first, save the string through `target`?
    pub fn defend(&mut self, board: &Board, target: Point, effort: Effort) -> Reading {
        Capture::of(board, target, effort).map_or(Reading::VOID, |question| {
            self.prevent(&question, board, effort)
        })
    }

    /// [`Reader::attack`] and [`Reader::defend`] together, for the price of the second.
    pub fn fight(&mut self, board: &Board, target: Point, effort: Effort) -> (Reading, Reading) {
        Capture::of(board, target, effort).map_or((Reading::VOID, Reading::VOID), |question| {
            self.both_ways(&question, board, effort)
        })
    }

    /// Can their owner, moving first, make one string of those through `a` and `b`?
    pub fn connect(&mut self, board: &Board, a: Point, b: Point, effort: Effort) -> Reading {
        match Link::of(board, a, b) {
            None => Reading::VOID,
            Some(_) if board.string(a).contains(b) => Reading::NEEDLESS,
            Some(question) => self.read(&question, board, question.owner, effort),
        }
    }

    /// Can the opponent, moving first, keep the strings through `a` and `b` apart?
    pub fn disconnect(&mut self, board: &Board, a: Point, b: Point, effort: Effort) -> Reading {
        Link::of(board, a, b).map_or(Reading::VOID, |question| {
            self.prevent(&question, board, effort)
        })
    }

    /// Can the owner of `own`, moving first, capture `other` without losing `own`?
    pub fn win_race(&mut self, board: &Board, own: Point, other: Point, effort: Effort) -> Reading {
        Race::of(board, own, other).map_or(Reading::VOID, |race| {
            self.read(&race, board, race.prover, effort)
        })
    }

    /// Can the owner of `own`, moving first, keep it, if only in seki, in its race with `other`?
    pub fn survive_race(
        &mut self,
        board: &Board,
        own: Point,
        other: Point,
        effort: Effort,
    ) -> Reading {
        Race::of(board, other, own).map_or(Reading::VOID, |race| self.prevent(&race, board, effort))
    }

    /// What the resister achieves by moving first.
    fn prevent<Q: Question>(&mut self, question: &Q, board: &Board, effort: Effort) -> Reading {
        self.both_ways(question, board, effort).1
    }

    /// What the prover achieves after a pass, and what the resister achieves by moving first.
    fn both_ways<Q: Question>(
        &mut self,
        question: &Q,
        board: &Board,
        effort: Effort,
    ) -> (Reading, Reading) {
        let resister = !question.prover();
        self.with_search(question, board, effort, |search| {
            let _ = search.play(resister, Move::Pass);
            let deadline = search.deadline;
            search.deadline = deadline.zip(effort.time).map(|(end, time)| end - time / 2);
            search.node_limit = effort.nodes / 2;
            let threat = search.read(!resister, effort.breadth);
            (search.node_limit, search.deadline) = (effort.nodes, deadline);
            search.undo();
            let needless = Reading {
                verdict: threat.verdict.reversed(),
                nodes: threat.nodes,
                ..Reading::NEEDLESS
            };
            match threat.verdict {
                Verdict::Failure => (threat, needless),
                _ => (threat, search.read(resister, effort.breadth)),
            }
        })
    }
}
