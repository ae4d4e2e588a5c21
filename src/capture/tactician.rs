//! The capture search on the quarries of one problem, within one budget.

use super::killer::Capture;
use super::link::Link;
use super::question::Question;
use super::race::Race;
use super::reader::Reader;
use super::reading::{Effect, Effort, Reading};
use super::turns;
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::framing::Quarry;
use crate::search::Meter;

/// A capture that survives this many retakes of a ko is taken not to depend on threats.
const RETAKES_FOR_PROOF: u8 = 6;

pub struct Tactician {
    pub reader: Reader,
    pub meter: Meter,
    /// A string with a liberty outside these points has escaped.
    pub area: Bitboard,
}

/// Evaluates `$work` with the race, link or capture that a quarry poses as `$question`.
macro_rules! posed {
    ($self:ident, $board:ident, $quarry:ident, |$question:ident| $work:expr) => {{
        let race = $quarry
            .rival
            .and_then(|it| Race::of($board, it, $quarry.stone));
        let link = $quarry
            .friend
            .and_then(|it| Link::of($board, $quarry.stone, it));
        match (race, link, $self.capture($board, $quarry)) {
            (Some($question), ..) => $work,
            (_, Some($question), _) => $work,
            (.., $question) => $work,
        }
    }};
}

impl Tactician {
    /// At most `nodes`, and no more than is left.
    fn effort(&self, nodes: u64) -> Effort {
        Effort {
            breadth: 14,
            nodes: nodes.min(self.meter.nodes_left()),
            time: self.meter.share(1.0).time,
            ..Effort::NORMAL
        }
    }

    fn capture(&self, board: &Board, quarry: Quarry) -> Capture {
        Capture {
            target: quarry.stone,
            killer: quarry.killer,
            liberty_bound: quarry.liberty_bound,
            arena: self.area,
            edge: board.near_edge(1),
            barred: Bitboard::EMPTY,
        }
    }

    fn charged(&mut self, reading: Reading, effort: Effort) -> Reading {
        self.meter.nodes += reading.nodes.min(effort.nodes);
        reading
    }

    /// What `mover` achieves for or against the quarry.
    pub fn read(&mut self, board: &Board, quarry: Quarry, mover: Colour, nodes: u64) -> Reading {
        let effort = self.effort(nodes);
        let reading = posed!(self, board, quarry, |it| self
            .reader
            .read(&it, board, mover, effort));
        self.charged(reading, effort)
    }

    /// What `mover` achieves by playing a given move. `None` if it is illegal.
    pub fn read_after(
        &mut self,
        board: &Board,
        quarry: Quarry,
        (mover, played): (Colour, Move),
        nodes: u64,
    ) -> Option<Reading> {
        let reply = self.read(&board.after(mover, &[played]).ok()?, quarry, !mover, nodes);
        Some(Reading {
            effect: reply.effect.reversed(),
            guess: reply.guess.reversed(),
            best_move: Some(played),
            ..reply
        })
    }

    /// Whether the capture holds against every reply, and against any number of ko threats.
    pub fn proves(&mut self, board: &Board, quarry: Quarry, mover: Colour, nodes: u64) -> bool {
        let (question, mut effort) = (self.capture(board, quarry), self.effort(nodes));
        effort.retakes = RETAKES_FOR_PROOF;
        let reading = self.reader.read(&question, board, mover, effort);
        self.charged(reading, effort)
            .effect
            .seen_by(mover == quarry.killer)
            == Effect::Success
    }

    /// See [`Reader::survive_race`].
    pub fn survive_race(&mut self, board: &Board, own: Point, other: Point, nodes: u64) -> Reading {
        let effort = self.effort(nodes);
        let reading = self.reader.survive_race(board, own, other, effort);
        self.charged(reading, effort)
    }

    /// The moves worth a look, the likeliest first.
    pub fn candidates(&mut self, board: &Board, quarry: Quarry, mover: Colour) -> Vec<Move> {
        let question = self.capture(board, quarry);
        (self.reader).with_search(&question, board, Effort::GLANCE, |search| {
            turns::likeliest(search, &question.outlook(search.table, mover), mover)
        })
    }

    /// The line of a reading, found in at most `nodes`.
    pub fn main_line(
        &mut self,
        board: &Board,
        quarry: Quarry,
        (mover, reading): (Colour, Reading),
        nodes: u64,
    ) -> Vec<Move> {
        let effort = self.effort(nodes);
        let (line, nodes) = posed!(self, board, quarry, |it| self
            .reader
            .main_line(&it, board, mover, reading, effort));
        self.meter.nodes += nodes.min(effort.nodes);
        line
    }
}
