//! Answers for people.

use std::fmt::{self, Display};

use super::{CUT_SHORT, Solved};
use crate::format::terminal::{DIM, GOOD, WARNING, paint, safe, target_letter};
use crate::problem::{Outcome, Rank, Solution};
use crate::report::reason::theme_names;
use crate::report::words::{count, heading, line_in_words, outcome_name, question, remarks};

impl Display for Solved<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solution = self.solution;
        writeln!(f, "{}", heading(self.place))?;
        write!(f, "{}", self.diagram())?;
        let style = if solution.proven { GOOD } else { WARNING };
        writeln!(f, "{}", paint(style, self.sentence()))?;
        let line = self.whole_line();
        if line.len() > 1 {
            writeln!(f, "Line: {}", line_in_words(self.size(), &line))?;
        }
        if let Some(why) = &solution.why {
            writeln!(f, "Why: {}", why.text)?;
        }
        if !solution.themes.is_empty() {
            writeln!(f, "Themes: {}", theme_names(&solution.themes))?;
        }
        if self.proofs().is_some_and(|it| !it.complete) {
            writeln!(f, "{}", paint(WARNING, CUT_SHORT))?;
        }
        if let Some(moves) = &solution.moves {
            writeln!(f, "The target's fate after each move:")?;
            for group in moves.chunk_by(|a, b| a.1 == b.1) {
                let names = Vec::from_iter(group.iter().map(|it| self.size().move_name(it.0)));
                writeln!(f, "  {:8}{}", outcome_name(group[0].1), names.join(" "))?;
            }
        }
        for note in &remarks(&self.problem.board, solution) {
            writeln!(f, "Note: {}", safe(note))?;
        }
        writeln!(f, "{}\n", paint(DIM, assumptions(self)))
    }
}

/// What was taken for granted, and what the answer cost.
fn assumptions(solved: &Solved) -> String {
    let (size, solution) = (solved.size(), solved.solution);
    let region = solution.region;
    let bounds = region.bounds().map_or_else(String::new, |(from, to)| {
        format!(" within {}:{}", size.vertex(from), size.vertex(to))
    });
    let time = match solution.seconds {
        ..1.0 => format!("{:.1} ms", 1000.0 * solution.seconds),
        seconds => format!("{seconds:.2} s"),
    };
    format!(
        "{} About {}. Target: {}. Region: {}{bounds}. {}, {time}.",
        question(solution.to_play, solution.goal, solution.all_stones),
        Rank::nearest(solution.difficulty),
        target_letter(solution.defender()),
        count(region.len(), "point"),
        count(solution.nodes as usize, "node"),
    )
}

/// The results of a run, for its closing summary.
#[derive(Default)]
pub struct Tally {
    /// By [`Outcome::ranked`].
    proven: [usize; 4],
    unproven: usize,
    resumed: usize,
}

impl Tally {
    pub fn add(&mut self, solution: &Solution, is_resumed: bool) {
        self.resumed += usize::from(is_resumed);
        let place = Outcome::ranked(true)
            .iter()
            .position(|&it| it == solution.outcome);
        *(place.filter(|_| solution.proven))
            .map_or(&mut self.unproven, |it| &mut self.proven[it]) += 1;
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let proven: usize = self.proven.iter().sum();
        let problems = count(proven + self.unproven, "problem");
        write!(f, "{problems}: {proven} proven")?;
        let counts = Outcome::ranked(true).into_iter().zip(self.proven);
        let named = |(outcome, count)| format!("{count} {}", outcome_name(outcome));
        let outcomes = Vec::from_iter(counts.filter(|it| it.1 > 0).map(named));
        if !outcomes.is_empty() {
            write!(f, " ({})", outcomes.join(", "))?;
        }
        write!(f, ", {} unproven", self.unproven)?;
        if self.resumed > 0 {
            write!(f, "; {} skipped as already done", self.resumed)?;
        }
        Ok(())
    }
}
