//! Answers for people.

use std::fmt::{self, Display};

use super::Solved;
use crate::problem::{Outcome, Solution};
use crate::report::json::move_names;
use crate::report::terminal::{DIM, GOOD, WARNING, heading, paint, safe, target_letter};
use crate::report::words::{
    OUTCOMES, count, defender, line_in_words, outcome_name, question, remarks,
};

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
        self.write_all_moves(f)?;
        for note in &remarks(&self.problem.board, solution) {
            writeln!(f, "Note: {}", safe(note))?;
        }
        writeln!(f, "{}\n", paint(DIM, self.assumptions()))
    }
}

impl Solved<'_> {
    fn write_all_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(moves) = &self.solution.moves else {
            return Ok(());
        };
        writeln!(f, "The target's fate after each move:")?;
        for group in moves.chunk_by(|a, b| a.1 == b.1) {
            let moves: Vec<_> = group.iter().map(|&(played, _)| played).collect();
            let names = move_names(self.size(), &moves).join(" ");
            writeln!(f, "  {:8}{names}", outcome_name(group[0].1))?;
        }
        Ok(())
    }

    /// What was taken for granted, and what the answer cost.
    fn assumptions(&self) -> String {
        let (size, solution) = (self.size(), self.solution);
        let region = solution.frame.region;
        let frame = region.bounds().map_or_else(String::new, |(from, to)| {
            format!(" within {}:{}", size.vertex(from), size.vertex(to))
        });
        let time = match solution.seconds {
            ..1.0 => format!("{:.1} ms", 1000.0 * solution.seconds),
            seconds => format!("{seconds:.2} s"),
        };
        format!(
            "{} Target: {}. Frame: {}{frame}. {}, {time}.",
            question(solution),
            target_letter(defender(solution)),
            count(region.len(), "point"),
            count(solution.nodes as usize, "node"),
        )
    }
}

/// The results of a run, for its closing summary.
#[derive(Default)]
pub struct Tally {
    proven: Vec<(Outcome, usize)>,
    unproven: usize,
    resumed: usize,
}

impl Tally {
    pub fn add(&mut self, solution: &Solution, is_resumed: bool) {
        self.resumed += usize::from(is_resumed);
        let mut counts = self.proven.iter_mut();
        match counts.find(|(outcome, _)| *outcome == solution.outcome) {
            _ if !solution.proven => self.unproven += 1,
            Some((_, count)) => *count += 1,
            None => self.proven.push((solution.outcome, 1)),
        }
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let proven: usize = self.proven.iter().map(|(_, count)| count).sum();
        write!(
            f,
            "{}: {proven} proven",
            count(proven + self.unproven, "problem")
        )?;
        let outcomes: Vec<_> = OUTCOMES
            .iter()
            .filter_map(|outcome| self.proven.iter().find(|(other, _)| other == outcome))
            .map(|&(outcome, count)| format!("{count} {}", outcome_name(outcome)))
            .collect();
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
