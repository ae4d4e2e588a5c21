//! What the site in `web/` asks of the solver, as JSON. `web/src/protocol.ts` has the same types.
//! A problem travels as SGF, and a point as `row * width + column`, with -1 for a pass.

mod composing;
mod drills;
mod files;
#[cfg(feature = "pictures")]
mod pictures;
mod questions;
mod ruling;
mod view;

use self_cell::{MutBorrow, self_cell};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::board::Move;
use crate::format::{Reader, Record};
use crate::report::numbering;
use crate::search::Budget;
use crate::solve::{Judge, Options, Solver};
#[cfg(feature = "pictures")]
pub use pictures::Pictures;

/// For all the search tables. The page must stay within 256 MB.
const TABLE_BYTES: usize = 96 << 20;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Starter,
    /// The position alone.
    Describe {
        sgf: String,
    },
    /// The stones after some moves.
    Replay {
        sgf: String,
        moves: Vec<isize>,
    },
    /// What keys each problem's progress.
    Identify {
        sgfs: Vec<String>,
    },
    /// How the side that began stands after some moves, and what is played in answer.
    Rule {
        sgf: String,
        moves: Vec<isize>,
        nodes: u64,
    },
    /// The answer after some moves.
    Solve {
        sgf: String,
        moves: Vec<isize>,
        nodes: u64,
        #[serde(default, rename = "allMoves")]
        all_moves: bool,
    },
    Tree {
        sgf: String,
        nodes: u64,
    },
    Certificate {
        sgf: String,
        nodes: u64,
    },
    Review {
        sgf: String,
    },
    Compose(composing::Order),
}

self_cell!(
    struct OwnedJudge {
        owner: MutBorrow<Solver>,
        #[not_covariant]
        dependent: Judge,
    }
);

/// Keeps the proofs of the last problem, so that the moves of a line share them.
#[derive(Default)]
pub struct Site {
    kept: Option<Kept>,
}

struct Kept {
    sgf: String,
    /// What the choice of the question was allowed.
    nodes: u64,
    judge: OwnedJudge,
}

fn record(sgf: &str) -> Result<Record, String> {
    let record = Reader::new("position", sgf.as_bytes()).next();
    record
        .ok_or("there is no position")?
        .map_err(|error| error.cause().into())
}

impl Site {
    /// `progress` is told the share of a review that is done. An error is a message for the user.
    pub fn answer(&mut self, request: &str, progress: impl Fn(f64)) -> Result<String, String> {
        let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
        let answer: Value = match request {
            Request::Starter => files::starter(),
            Request::Describe { sgf } => view::position(&record(&sgf)?),
            Request::Replay { sgf, moves } => view::replay(&record(&sgf)?.problem, &moves)?,
            Request::Solve {
                sgf,
                moves,
                nodes,
                all_moves,
            } => self.judged(sgf, &moves, nodes, |judge, after| {
                let budget = Budget::nodes(nodes);
                view::answer(
                    judge,
                    &Options {
                        budget,
                        all_moves,
                        after,
                    },
                )
            })?,
            Request::Rule { sgf, moves, nodes } => {
                self.judged(sgf, &moves, nodes, |judge, line| {
                    Ok(ruling::view(judge, &line))
                })?
            }
            Request::Identify { sgfs } => {
                let id = |sgf: &String| Some(files::id(&record(sgf).ok()?.problem));
                json!(Vec::from_iter(sgfs.iter().map(id)))
            }
            Request::Tree { sgf, nodes } => json!(self.cleared(|| files::tree(&sgf, nodes))?),
            Request::Certificate { sgf, nodes } => {
                json!(self.cleared(|| files::certificate(&sgf, nodes))?)
            }
            Request::Review { sgf } => self.cleared(|| files::review(&sgf, progress))?,
            Request::Compose(order) => composing::attempt(order)?,
        };
        Ok(answer.to_string())
    }

    /// Gives `work` the problem's judge with a new budget, and the `moves`.
    fn judged(
        &mut self,
        sgf: String,
        moves: &[isize],
        nodes: u64,
        work: impl FnOnce(&mut Judge, Vec<Move>) -> Result<Value, String>,
    ) -> Result<Value, String> {
        let budget = Budget::nodes(nodes);
        // With more nodes, a problem that is not proven may turn out to be about other stones.
        let is_outdated = |it: &Kept| {
            moves.is_empty()
                && nodes > it.nodes
                && (it.judge).with_dependent(|_, judge| judge.may_change_target())
        };
        let kept = self
            .kept
            .take()
            .filter(|it| it.sgf == sgf && !is_outdated(it));
        let kept = match kept {
            Some(mut kept) => {
                (kept.judge).with_dependent_mut(|_, judge| judge.renew(budget));
                kept
            }
            None => {
                let (record, solver) = (record(&sgf)?, MutBorrow::new(Solver::new(TABLE_BYTES)));
                let judge = OwnedJudge::try_new(solver, |it| match drills::neighbours(&record) {
                    Some(neighbours) => {
                        (it.borrow_mut()
                            .judge_among(&record.problem, neighbours, budget))
                        .ok_or_else(|| "this mistake has no target".to_string())
                    }
                    None => (it.borrow_mut().judge(&record.problem, budget))
                        .map_err(|it| it.to_string()),
                })?;
                Kept { sgf, nodes, judge }
            }
        };
        self.kept.insert(kept).judge.with_dependent_mut(|_, judge| {
            work(
                judge,
                numbering::moves(judge.problem().board.size(), moves)?,
            )
        })
    }

    /// The problems and games of a file of any kind that the command line reads.
    pub fn read(&mut self, name: &str, bytes: &[u8]) -> String {
        self.cleared(|| files::read(name, bytes)).to_string()
    }

    /// Frees the tables for work that needs the memory.
    fn cleared<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.kept = None;
        work()
    }
}
