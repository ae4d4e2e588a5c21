//! The killer/defender search: capture, escape, connection and races on the open board.

mod killer;
pub mod lessons;
mod link;
mod memory;
mod policy;
mod question;
mod reader;
mod search;
mod zone;

pub use reader::{Effort, Reader, Reading, Verdict};

use crate::board::{Board, Move, Point};
use killer::Capture;
use link::Link;
use question::Question;

impl Reading {
    /// The answer to a question about stones that are not there.
    const VOID: Reading = Reading {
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

    /// Can its owner, moving first, save the string through `target`?
    pub fn defend(&mut self, board: &Board, target: Point, effort: Effort) -> Reading {
        Capture::of(board, target, effort).map_or(Reading::VOID, |question| {
            self.prevent(&question, board, effort)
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

    /// What the resister achieves by moving first; by a pass, if the prover has no threat.
    fn prevent<Q: Question>(&mut self, question: &Q, board: &Board, effort: Effort) -> Reading {
        let prover = question.prover();
        let mut lifted = *board;
        let _ = lifted.play(!prover, Move::Pass);
        let threat = self.read(question, &lifted, prover, effort);
        if threat.guess == Verdict::Failure {
            return Reading {
                verdict: threat.verdict.reversed(),
                nodes: threat.nodes,
                ..Reading::NEEDLESS
            };
        }
        let mut reading = self.read(question, board, !prover, effort);
        reading.nodes += threat.nodes;
        reading
    }
}
