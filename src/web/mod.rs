//! What the site in `web/` asks of the solver, as JSON. `web/src/protocol.ts` has the same types.
//! A problem travels as SGF, and a point as `row * width + column`, with -1 for a pass.

mod files;
mod view;

use self_cell::{MutBorrow, self_cell};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::format::{Reader, Record};
use crate::report::numbering;
use crate::search::Budget;
use crate::solve::{Judge, Options, Solver};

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
    /// The stones after each of some moves.
    Replay {
        sgf: String,
        moves: Vec<isize>,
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
    judge: Option<(String, OwnedJudge)>,
}

fn record(sgf: &str) -> Result<Record, String> {
    let record = Reader::new("position", sgf.as_bytes()).next();
    record
        .ok_or("there is no position")?
        .map_err(|error| error.to_string())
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
            } => self.solve(sgf, &moves, nodes, all_moves)?,
            Request::Tree { sgf, nodes } => json!(self.cleared(|| files::tree(&sgf, nodes))?),
            Request::Certificate { sgf, nodes } => {
                json!(self.cleared(|| files::certificate(&sgf, nodes))?)
            }
            Request::Review { sgf } => self.cleared(|| files::review(&sgf, progress))?,
        };
        Ok(answer.to_string())
    }

    fn solve(
        &mut self,
        sgf: String,
        moves: &[isize],
        nodes: u64,
        all_moves: bool,
    ) -> Result<Value, String> {
        let budget = Budget::nodes(nodes);
        let mut kept = self.judge.take().filter(|it| it.0 == sgf).map(|it| it.1);
        kept.iter_mut()
            .for_each(|it| it.with_dependent_mut(|_, judge| judge.renew(budget)));
        // With more nodes, a problem that is not proven may turn out to be about other stones.
        kept.take_if(|it| {
            moves.is_empty() && it.with_dependent(|_, judge| judge.may_change_target())
        });
        let new = || {
            let (problem, solver) = (
                record(&sgf)?.problem,
                MutBorrow::new(Solver::new(TABLE_BYTES)),
            );
            OwnedJudge::try_new(solver, |it| {
                it.borrow_mut()
                    .judge(&problem, budget)
                    .map_err(|it| it.to_string())
            })
        };
        let judge = kept.map_or_else(new, Ok)?;
        self.judge
            .insert((sgf, judge))
            .1
            .with_dependent_mut(|_, judge| {
                let after = numbering::moves(judge.problem().board.size(), moves)?;
                view::answer(
                    judge,
                    &Options {
                        budget,
                        all_moves,
                        after,
                    },
                )
            })
    }

    /// The problems and games of a file of any kind that the command line reads.
    pub fn read(&mut self, name: &str, bytes: &[u8]) -> String {
        self.cleared(|| files::read(name, bytes)).to_string()
    }

    /// Frees the tables for work that needs the memory.
    fn cleared<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.judge = None;
        work()
    }
}
