//! How hard to read, and what comes of it.

use std::time::Duration;

use crate::board::{Bitboard, Move};

/// How hard to read.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The killer gives up when its odds, over the positions searched, fall below 2 to minus this.
    pub breadth: u8,
    pub nodes: u64,
    pub time: Option<Duration>,
    /// A string with more liberties than this has escaped.
    pub liberty_bound: usize,
    /// How often the side with more ko threats may retake. A limit is what makes a double ko count.
    pub retakes: u8,
}

impl Effort {
    /// Ladders, nets and the plainest tesuji.
    pub const GLANCE: Effort = Effort {
        breadth: 5,
        nodes: 400,
        time: None,
        liberty_bound: 3,
        retakes: 1,
    };
    /// What `grade` reads.
    pub const NORMAL: Effort = Effort {
        breadth: 12,
        nodes: 30_000,
        time: None,
        liberty_bound: 4,
        retakes: 3,
    };
}

/// Where a string's owner may go.
#[derive(Clone, Copy)]
pub struct Confines {
    /// A string with a liberty outside these points has escaped.
    pub region: Bitboard,
    /// It may not play here.
    pub barred: Bitboard,
}

/// What the side that moves first achieves, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// The budget ran out.
    Unknown,
    Failure,
    /// A ko in which the mover must find the first threat.
    BadKo,
    /// A ko in which the opponent must.
    GoodKo,
    Success,
}

impl Effect {
    /// The same result from the other side.
    pub fn reversed(self) -> Effect {
        match self {
            Effect::Unknown => Effect::Unknown,
            Effect::Failure => Effect::Success,
            Effect::BadKo => Effect::GoodKo,
            Effect::GoodKo => Effect::BadKo,
            Effect::Success => Effect::Failure,
        }
    }

    /// The mover's result as the mover sees it, or else as the other side does.
    pub fn seen_by(self, is_mover: bool) -> Effect {
        if is_mover { self } else { self.reversed() }
    }
}

/// The answer to a tactical question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub effect: Effect,
    /// The effect, or if that is unknown, what the prover has been shown to achieve or is likely to.
    pub guess: Effect,
    /// The move that achieves `guess`. A pass means that none is needed.
    pub best_move: Option<Move>,
    pub nodes: u64,
}

impl Reading {
    /// The answer to a question about stones that are not there.
    pub const VOID: Reading = Reading {
        effect: Effect::Failure,
        guess: Effect::Failure,
        best_move: None,
        nodes: 0,
    };

    /// The answer when the aim is achieved without a move.
    pub const NEEDLESS: Reading = Reading {
        effect: Effect::Success,
        guess: Effect::Success,
        best_move: Some(Move::Pass),
        nodes: 0,
    };
}
