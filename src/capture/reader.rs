//! The questions about strings that the search answers.

use web_time::Instant;

use super::graph::Graph;
use super::killer::Capture;
use super::link::Link;
use super::question::Question;
use super::race::Race;
use super::reading::{Confines, Effect, Effort, Reading};
use super::search::{KoRule, Search};
use super::{climb, line};
use crate::board::{Board, Colour, Move, Point, Strings};
use crate::net::facts::Net;

/// Which nets rank the moves.
#[derive(Default)]
pub enum Teacher {
    #[default]
    BuiltIn,
    /// None: the kinds of move alone, in their order of priority.
    Priorities,
    Fitted(Box<[Net; 2]>),
}

/// Reads tactics. Keeping one saves allocating its graph; no answer depends on an earlier one.
pub struct Reader {
    graph: Graph,
    pub teacher: Teacher,
}

impl Default for Reader {
    fn default() -> Reader {
        Reader::within(usize::MAX)
    }
}

impl Reader {
    /// A reader whose searches are out of budget once they fill so much memory.
    pub fn within(bytes: usize) -> Reader {
        const MOST_BYTES: usize = 64 << 20;
        Reader {
            graph: Graph::new(bytes.min(MOST_BYTES)),
            teacher: Teacher::BuiltIn,
        }
    }

    /// Runs `work` on a fresh search.
    pub fn with_search<Q: Question, T>(
        &mut self,
        question: &Q,
        board: &Board,
        effort: Effort,
        work: impl FnOnce(&mut Search<Q>) -> T,
    ) -> T {
        self.graph.clear();
        work(&mut Search {
            question,
            table: &mut Strings::new(board),
            graph: &mut self.graph,
            nets: match &self.teacher {
                Teacher::BuiltIn => Some(Q::POLICY.nets()),
                Teacher::Priorities => None,
                Teacher::Fitted(nets) => Some(nets),
            },
            ko_rule: KoRule {
                master: question.prover(),
                retakes: 0,
            },
            nodes: 0,
            node_limit: effort.nodes,
            deadline: effort
                .time
                .and_then(|time| Instant::now().checked_add(time)),
            retakes: effort.retakes,
            line: Vec::with_capacity(64),
        })
    }

    /// What `mover` achieves by moving first.
    pub(super) fn read<Q: Question>(
        &mut self,
        question: &Q,
        board: &Board,
        mover: Colour,
        effort: Effort,
    ) -> Reading {
        self.with_search(question, board, effort, |search| {
            climb::read(search, mover, effort.breadth)
        })
    }

    /// Can the opponent, moving first, capture the string through `target`?
    pub fn attack(&mut self, board: &Board, target: Point, effort: Effort) -> Reading {
        Capture::of(board, target, effort).map_or(Reading::VOID, |question| {
            self.read(&question, board, question.killer, effort)
        })
    }

    /// What `mover` achieves for or against the string through `target`, with the line of a capture.
    pub fn way_of_capture(
        &mut self,
        board: &Board,
        target: Point,
        mover: Colour,
        Confines { region, barred }: Confines,
        effort: Effort,
    ) -> (Reading, Vec<Move>) {
        let Some(question) = Capture::of(board, target, effort) else {
            return (Reading::VOID, Vec::new());
        };
        let question = Capture {
            region,
            barred,
            ..question
        };
        let mut reading = self.read(&question, board, mover, effort);
        if reading.guess.seen_by(mover == question.killer) <= Effect::Failure {
            return (reading, Vec::new());
        }
        let (line, nodes) = self.main_line(&question, board, mover, reading, effort);
        reading.nodes += nodes;
        (reading, line)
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
            let threat = climb::read(search, !resister, effort.breadth);
            (search.node_limit, search.deadline) = (effort.nodes, deadline);
            search.undo();
            let needless = Reading {
                effect: threat.effect.reversed(),
                nodes: threat.nodes,
                ..Reading::NEEDLESS
            };
            match threat.effect {
                Effect::Failure => (threat, needless),
                _ => (threat, climb::read(search, resister, effort.breadth)),
            }
        })
    }

    /// The line of a reading, and the nodes that finding it cost.
    fn main_line<Q: Question>(
        &mut self,
        question: &Q,
        board: &Board,
        mover: Colour,
        reading: Reading,
        effort: Effort,
    ) -> (Vec<Move>, u64) {
        self.with_search(question, board, effort, |search| {
            (
                line::main_line(search, mover, reading, effort.breadth),
                search.nodes,
            )
        })
    }
}
