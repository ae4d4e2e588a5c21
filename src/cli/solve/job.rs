//! One problem's work: its answer, from the solver or the journal, and its certificate.

use anyhow::Context;

use crate::collection::{Answer, Entry, Journal, Stamp};
use crate::problem::certificate::{self, Omission};
use crate::report::json;
use crate::report::solved::Solved;
use crate::report::solved::json::{from_json, json_in_full};
use crate::search::Budget;
use crate::solve::{Options, Solver};
use crate::teach::Breadth;

/// What is asked of every problem.
pub struct Job {
    pub budget: Budget,
    pub all_moves: bool,
    pub after: Vec<String>,
    pub tree: Option<Breadth>,
    pub wants_certificate: bool,
    pub journal: Option<Journal>,
}

pub struct Done {
    pub answer: Answer,
    pub is_resumed: bool,
    /// A failure to store the answer ends the run.
    pub stored: anyhow::Result<()>,
    /// Its line of the certificate file, and why that holds no proof if it does not.
    pub certificate: Option<(String, Option<Omission>)>,
}

impl Job {
    /// Stores the answer at once, so that it is safe even while an earlier problem is unfinished.
    pub fn work(&self, solver: &mut Solver, entry: &Entry) -> anyhow::Result<Done> {
        let size = entry.record.problem.board.size();
        let after = self.after.iter().map(|name| size.parse_move(name));
        let options = Options {
            budget: self.budget,
            all_moves: self.all_moves,
            after: after.collect::<Result<_, _>>().context("--after")?,
        };
        let (record, mut certificate) = (&entry.record, None);
        let mut solve = || {
            let mut solution = None;
            if self.wants_certificate {
                let mut judge = solver.judge(&record.problem, options.budget)?;
                let (found, proof) = judge.certified(&options)?;
                // The certificate is paid for outside the budget.
                judge.renew(options.budget.less(found.nodes, found.seconds));
                let found = judge.explain(&options.after, found);
                let line = certificate::Record::new(&entry.place.name, proof);
                (solution, certificate) =
                    (Some(found), Some((json::line(&line) + "\n", line.omitted)));
            }
            Answer::find(solver, record, &options, solution, self.tree)
        };
        let (mut is_resumed, mut stored) = (false, Ok(()));
        let answer = if let Some(journal) = &self.journal {
            let wanted = Stamp::new(entry, &options, self.tree);
            let read = |(json, stamp): (String, Stamp)| {
                Some((from_json(&json, &record.problem).ok()?, stamp))
            };
            let held = journal.find(&wanted)?.and_then(read);
            is_resumed = held.is_some();
            let (answer, stamp) =
                held.map_or_else(|| solve().map(|it| (it, wanted.clone())), Ok)?;
            let stamp = stamp.placed(&wanted, answer.is_final());
            if !(is_resumed && journal.is_current(&stamp)) {
                stored = journal.add(&json_in_full(&Solved::new(entry, &answer)), &stamp);
            }
            answer
        } else {
            solve()?
        };
        Ok(Done {
            answer,
            is_resumed,
            stored,
            certificate,
        })
    }
}
