//! Asks the AND-OR search under each ko rule, from the kindest to the prover.

use std::time::{Duration, Instant};

use super::graph::{Graph, Id};
use super::question::Question;
use super::search::{Exhausted, KoRule, Search};
use crate::analysis::net::Net;
use crate::board::{Board, Colour, Move, Strings};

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
        retakes: 2,
    };
}

/// What the side that moves first achieves, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The budget ran out.
    Unknown,
    Failure,
    /// A ko in which the mover must find the first threat.
    BadKo,
    /// A ko in which the opponent must.
    GoodKo,
    Success,
}

impl Verdict {
    /// The same result from the other side.
    pub fn reversed(self) -> Verdict {
        match self {
            Verdict::Unknown => Verdict::Unknown,
            Verdict::Failure => Verdict::Success,
            Verdict::BadKo => Verdict::GoodKo,
            Verdict::GoodKo => Verdict::BadKo,
            Verdict::Success => Verdict::Failure,
        }
    }
}

/// The answer to a tactical question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub verdict: Verdict,
    /// The verdict, or if that is unknown, what the prover has been shown to achieve.
    pub guess: Verdict,
    /// The move that achieves `guess`. A pass means that none is needed.
    pub best_move: Option<Move>,
    pub nodes: u64,
}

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
    pub(super) teacher: Teacher,
}

impl Default for Reader {
    fn default() -> Reader {
        Reader::within(usize::MAX)
    }
}

impl Reader {
    pub fn new() -> Reader {
        Reader::default()
    }

    /// A reader whose searches are out of budget once they fill so much memory.
    pub fn within(bytes: usize) -> Reader {
        const MOST_BYTES: usize = 64 << 20;
        Reader {
            graph: Graph::new(bytes.min(MOST_BYTES)),
            teacher: Teacher::BuiltIn,
        }
    }

    /// Runs `work` on a fresh search.
    pub(super) fn with_search<Q: Question, T>(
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
            search.read(mover, effort.breadth)
        })
    }
}

/// The prover's possible results, from the least, each with the ko rule under which it is a win.
const GRADES_OF_WIN: [Verdict; 3] = [Verdict::BadKo, Verdict::GoodKo, Verdict::Success];
/// A prover that has a ko seldom has more, and looking for it is dear.
const NARROWING_AFTER_A_KO: u8 = 2;

impl<Q: Question> Search<'_, Q> {
    /// Sets the ko rule under which a win means that the prover achieves at least `verdict`.
    pub fn aim_at(&mut self, verdict: Verdict) {
        let prover = self.question.prover();
        self.ko_rule = KoRule {
            master: if verdict == Verdict::Success {
                !prover
            } else {
                prover
            },
            retakes: if verdict == Verdict::GoodKo {
                0
            } else {
                self.retakes
            },
        };
    }

    /// Searches under one ko rule after another, until the prover wins outright or gives up.
    pub fn read(&mut self, mover: Colour, breadth: u8) -> Reading {
        let proving = mover == self.question.prover();
        let (mut achieved, mut best_move) = (Verdict::Failure, None);
        let finished = self
            .climb(mover, breadth, &mut achieved, &mut best_move)
            .is_ok();
        let guess = if proving {
            achieved
        } else {
            achieved.reversed()
        };
        Reading {
            verdict: if finished { guess } else { Verdict::Unknown },
            guess,
            best_move: best_move.filter(|_| guess != Verdict::Failure),
            nodes: self.nodes,
        }
    }

    /// Raises what the prover has `achieved` step by step, so that it is of use if cut short.
    fn climb(
        &mut self,
        mover: Colour,
        breadth: u8,
        achieved: &mut Verdict,
        best_move: &mut Option<Move>,
    ) -> Result<(), Exhausted> {
        let proving = mover == self.question.prover();
        while let Some(&aim) = GRADES_OF_WIN.iter().find(|&&aim| aim > *achieved) {
            self.aim_at(aim);
            let root = self.enter(mover, None)?;
            let breadth = match achieved {
                Verdict::Failure => breadth,
                _ => breadth.saturating_sub(NARROWING_AFTER_A_KO),
            };
            let result = self.pursue(root, mover, breadth);
            let proof = self.graph.proof(root);
            let node = self.graph.node(root);
            if proving == proof.is_some() {
                *best_move = node.and_then(|node| node.best);
            }
            match proof {
                Some(proof) if proof.by_ko => *achieved = aim,
                Some(_) => *achieved = Verdict::Success,
                None => return result,
            }
        }
        Ok(())
    }

    fn prover_odds(&self, id: Id, mover: Colour) -> f32 {
        match mover == self.question.prover() {
            true => self.graph[id].odds,
            false => self.graph[id].odds.recip(),
        }
    }

    /// Searches until the position is settled, or the prover's odds no longer repay the work.
    pub fn pursue(&mut self, root: Id, mover: Colour, breadth: u8) -> Result<(), Exhausted> {
        let least = (-f32::from(breadth)).exp2();
        while let Some(node) = self.graph.node(root).filter(|node| !node.is_settled()) {
            if self.prover_odds(root, mover) < least * node.work as f32 {
                break;
            }
            self.explore(root, mover, 1 + u64::from(node.work / 4))?;
        }
        Ok(())
    }
}
