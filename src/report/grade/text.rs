use std::cmp::Reverse;
use std::fmt::Write;

use super::fates::Fates;
use super::words::{danger, group_name, string_summary};
use crate::analysis::Safety;
use crate::board::Colour;
use crate::format::terminal::{BOLD, DIM, WARNING, paint};
use crate::report::count;
use crate::survey::Grades;

/// Whose turn it is, the unsettled groups, the board, the strings in danger, and what is settled.
pub fn text(grades: &Grades, to_play: Colour) -> String {
    let (fates, mut out) = (Fates::new(grades), format!("{to_play} to play.\n"));
    let unsettled = Vec::from_iter(fates.of(Safety::Unsettled));
    let _ = match unsettled.is_empty() {
        true => writeln!(out, "\nNo group is unsettled."),
        false => writeln!(
            out,
            "\n{}",
            paint(BOLD, "Unsettled groups, the most at stake first")
        ),
    };
    for group in unsettled {
        let _ = writeln!(out, "  {}", paint(WARNING, fates.summary(group)));
    }
    let _ = writeln!(out, "\n{}", fates.diagram(false).to_string().trim_end());
    let legend = Vec::from_iter(fates.legend(false).into_iter().map(|it| it.1));
    if !legend.is_empty() {
        let _ = writeln!(out, "    {}", paint(DIM, legend.join("; ")));
    }
    strings(grades, &mut out);
    settled(&fates, &mut out);
    out
}

/// The strings in danger. In a settled group, a string's own fight decides nothing.
fn strings(grades: &Grades, out: &mut String) {
    let is_open = |stone| {
        (grades.verdict_at(stone)).is_none_or(|it| it.safety() == Safety::Unsettled && !it.is_inner)
    };
    let mut strings = grades.strings.clone();
    strings.retain(|&(graded, fight)| danger(graded, fight) > 0 && is_open(graded.string.anchor));
    strings.sort_by_key(|&(graded, fight)| {
        Reverse((danger(graded, fight), graded.grade, graded.string.size))
    });
    if !strings.is_empty() {
        let _ = writeln!(out, "\n{}", paint(BOLD, "Endangered strings, worst first"));
    }
    for (graded, fight) in strings {
        let reasons = grades.analysis.reasons(&graded.string).join("; ");
        let _ = writeln!(out, "  {}", string_summary(grades, graded, fight));
        let _ = writeln!(out, "      {}", paint(DIM, reasons));
    }
}

fn settled(fates: &Fates, out: &mut String) {
    let _ = writeln!(out, "\n{}", paint(BOLD, "Settled"));
    let is_seki = |it: &&super::fates::Graded| it.1.is_some_and(|it| it.is_seki());
    let (in_seki, alive): (Vec<_>, Vec<_>) = fates.of(Safety::Alive).partition(is_seki);
    for (heading, groups) in [
        ("Dead", fates.of(Safety::Dead).collect()),
        ("In seki", in_seki),
    ] {
        for (is_proven, remark) in [(true, ""), (false, ", by a guess")] {
            let those = groups
                .iter()
                .filter(|it| it.1.is_some_and(|it| it.is_proven()) == is_proven);
            let names = Vec::from_iter(those.map(|it| group_name(fates.size(), &it.0)));
            if !names.is_empty() {
                let _ = writeln!(out, "  {heading}{remark}: {}.", names.join("; "));
            }
        }
    }
    let proven = alive
        .iter()
        .filter(|it| it.1.is_some_and(|it| it.is_proven()))
        .count();
    let _ = writeln!(
        out,
        "  Alive: {}, {proven} of them proven.",
        count(alive.len(), "group")
    );
}
