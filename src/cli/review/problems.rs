//! `--problems`: the mistakes as a book to practise with.

use std::io::Write;
use std::path::Path;

use crate::audit::Verdict;
use crate::cli::console;
use crate::collection::disk::{Content, Permit, Permits};
use crate::collection::{Answer, Entry, Place};
use crate::format::{Reader, Record};
use crate::report::Exhibit;
use crate::report::solved::Solved;
use crate::review::Mistake;
use crate::search::Budget;
use crate::solve::{Options, Solver};
use crate::teach::Breadth;

/// A solution tree may cost so many times what one question may.
const TREE_SHARE: f64 = 4.0;

pub struct Problems {
    file: Permit,
    solver: Solver,
    budget: Budget,
    written: usize,
}

/// As `solve` and `check` will read it.
fn read_back(sgf: &str) -> Option<Record> {
    Reader::new("problem", sgf.as_bytes()).next()?.ok()
}

impl Problems {
    pub fn create(
        permits: &mut Permits,
        path: &Path,
        budget: Budget,
        memory_bytes: usize,
    ) -> anyhow::Result<Problems> {
        Ok(Problems {
            file: permits.ask("--problems", path, Content::Work)?,
            solver: Solver::new(memory_bytes),
            budget: budget.scaled(TREE_SHARE),
            written: 0,
        })
    }

    pub fn add(&mut self, game: &Place, mistake: &Mistake) -> anyhow::Result<()> {
        if let Some(sgf) = self.problem(game, mistake) {
            self.file.write_all(sgf.as_bytes())?;
            self.written += 1;
        }
        Ok(())
    }

    /// The position before the move, if `solve` proves from it alone what the review found.
    fn problem(&mut self, game: &Place, mistake: &Mistake) -> Option<String> {
        if !mistake.proven || mistake.is_waste() {
            return None;
        }
        let mut problem = mistake.problem();
        problem.name = Some(format!("{}, move {}", game.name, mistake.turn.number));
        let record = read_back(&problem.to_sgf())?;
        let options = Options::within(self.budget);
        let answer = Answer::find(
            &mut self.solver,
            &record,
            &options,
            None,
            Some(Breadth::ToRead),
        )
        .ok()?;
        let solution = &answer.solution;
        if !solution.proven || solution.outcome != mistake.before || solution.best_move.is_none() {
            return None;
        }
        let place = game.clone();
        let sgf = Solved::new(&Entry { place, record }, &answer)
            .sgf()
            .to_string();
        let audit = self.solver.check(&read_back(&sgf)?, self.budget).ok()?;
        (audit.verdict() == Verdict::Ok).then_some(sgf)
    }

    /// Says how many there are.
    pub fn finish(mut self) -> anyhow::Result<usize> {
        match self.written {
            0 => console::warn(format_args!(
                "{} was not written, since no mistake makes a problem",
                self.file.path().display()
            )),
            _ => self.file.commit()?,
        }
        Ok(self.written)
    }
}
