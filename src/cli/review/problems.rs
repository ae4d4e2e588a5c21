//! `--problems`: the mistakes as a book to practise with.

use std::io::Write;

use crate::audit::Verdict;
use crate::cli::batch::Batch;
use crate::collection::disk::Permit;
use crate::collection::{Answer, Entry, Place};
use crate::format::Record;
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

impl Problems {
    pub fn new(file: Permit, budget: Budget, memory_bytes: usize) -> Problems {
        Problems {
            file,
            solver: Solver::new(memory_bytes),
            budget: budget.scaled(TREE_SHARE),
            written: 0,
        }
    }

    pub fn add(&mut self, game: &Place, mistakes: &[Mistake]) -> anyhow::Result<()> {
        for mistake in mistakes.iter().filter(|it| it.proven && !it.is_waste()) {
            if let Some(sgf) = self.problem(game, mistake) {
                self.file.write_all(sgf.as_bytes())?;
                self.written += 1;
            }
        }
        Ok(())
    }

    /// The position before the move, if `solve` proves from it alone what the review found.
    fn problem(&mut self, game: &Place, mistake: &Mistake) -> Option<String> {
        let mut problem = mistake.problem();
        problem.name = Some(format!("{}, move {}", game.name, mistake.turn.number));
        let (place, record) = (game.clone(), Record::of(problem));
        let (options, breadth) = (Options::within(self.budget), Some(Breadth::ToRead));
        let answer = Answer::find(&mut self.solver, &record, &options, None, breadth).ok()?;
        let solution = &answer.solution;
        if !solution.proven || solution.outcome != mistake.before || solution.best_move.is_none() {
            return None;
        }
        let mut entry = Entry { place, record };
        let solved = Solved::new(&entry, &answer);
        let sgf = solved.sgf().to_string();
        entry.record.variations = solved.lines(false);
        let audit = self.solver.check(&entry.record, self.budget).ok()?;
        (audit.verdict() == Verdict::Ok).then_some(sgf)
    }

    /// Says how many there are.
    pub fn finish(mut self, batch: &mut Batch) -> usize {
        let name = self.file.path.display();
        match self.written {
            0 => batch.warn(format!(
                "{name} was not written, since no mistake makes a problem"
            )),
            _ => batch.commit(&mut self.file),
        }
        self.written
    }
}
