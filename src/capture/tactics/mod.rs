//! Problems whose goal is to capture, to escape or to win a race.

mod answer;
mod arbiter;
mod choice;
mod genre;
mod stakes;
#[cfg(test)]
mod tests;

pub use arbiter::solve;

use super::killer::Capture;
use super::link::Link;
use super::race::Race;
use super::{Effort, Reader, Reading, Verdict};
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::problem::Problem;
use crate::search::{Budget, Meter};

/// A string with more liberties than this, and than it started with, has escaped.
const LIBERTY_BOUND: usize = 5;
/// How far beyond the stones of a diagram a string may run before it counts as out.
const RUNWAY: usize = 3;

/// The diagram with a margin. A book does not show what a ladder would meet beyond it.
fn arena(board: &Board) -> Bitboard {
    let diagram = board
        .occupied()
        .bounds()
        .map(|(first, last)| Bitboard::rectangle(first, last));
    diagram.unwrap_or_default().spread(board.points(), RUNWAY)
}

/// A string whose fate is in question.
#[derive(Clone, Copy)]
struct Quarry {
    stone: Point,
    killer: Colour,
    liberty_bound: usize,
    /// The killer's string that it races against, if the race is too long for a capture search.
    rival: Option<Point>,
    /// The owner's safe string, if the question is whether the two can be cut apart.
    friend: Option<Point>,
}

impl Quarry {
    fn race(&self, board: &Board) -> Option<Race> {
        Race::of(board, self.rival?, self.stone)
    }

    fn link(&self, board: &Board) -> Option<Link> {
        Link::of(board, self.stone, self.friend?)
    }

    /// The side whose success the search proves.
    fn prover(&self) -> Colour {
        if self.friend.is_some() {
            !self.killer
        } else {
            self.killer
        }
    }
}

struct Tactician {
    reader: Reader,
    meter: Meter,
    arena: Bitboard,
    edge: Bitboard,
}

impl Tactician {
    fn new(problem: &Problem, budget: Budget) -> Tactician {
        Tactician {
            reader: Reader::new(),
            meter: Meter::start(budget),
            edge: super::killer::first_line(&problem.board),
            arena: problem.region.unwrap_or_else(|| arena(&problem.board)),
        }
    }

    /// At most `nodes`, and no more than is left.
    fn effort(&self, nodes: u64) -> Effort {
        Effort {
            breadth: 14,
            nodes: nodes.min(self.meter.nodes_left()),
            time: self.meter.share(1.0).time,
            ..Effort::NORMAL
        }
    }

    fn capture(&self, quarry: Quarry) -> Capture {
        Capture {
            target: quarry.stone,
            killer: quarry.killer,
            liberty_bound: quarry.liberty_bound,
            arena: self.arena,
            edge: self.edge,
            barred: Bitboard::EMPTY,
        }
    }

    /// What `mover` achieves for or against the quarry.
    fn read(&mut self, board: &Board, quarry: Quarry, mover: Colour, nodes: u64) -> Reading {
        let effort = self.effort(nodes);
        let reading = match (quarry.race(board), quarry.link(board)) {
            (Some(race), _) => self.reader.read(&race, board, mover, effort),
            (_, Some(link)) => self.reader.read(&link, board, mover, effort),
            _ => self
                .reader
                .read(&self.capture(quarry), board, mover, effort),
        };
        self.meter.nodes += reading.nodes.min(effort.nodes);
        reading
    }

    /// What `mover` achieves by playing a given move. `None` if it is illegal.
    fn read_after(
        &mut self,
        board: &Board,
        quarry: Quarry,
        (mover, played): (Colour, Move),
        nodes: u64,
    ) -> Option<Reading> {
        let mut next = *board;
        next.play(mover, played).ok()?;
        let reply = self.read(&next, quarry, !mover, nodes);
        Some(Reading {
            verdict: reply.verdict.reversed(),
            guess: reply.guess.reversed(),
            best_move: Some(played),
            ..reply
        })
    }
}

/// The killer's verdict, given the mover's.
fn for_killer(quarry: Quarry, mover: Colour, verdict: Verdict) -> Verdict {
    if mover == quarry.killer {
        verdict
    } else {
        verdict.reversed()
    }
}
