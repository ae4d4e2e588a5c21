use std::cmp::Reverse;
use std::fmt::Write;

use super::layers;
use super::words::{danger, group_summary, string_summary};
use crate::analysis::{GradedString, Group, Safety};
use crate::format::terminal::{BAD, BOLD, DIM, WARNING, paint};
use crate::survey::Survey;

/// The board, then the endangered strings and groups, worst first.
pub fn text(survey: &Survey) -> String {
    let size = survey.board().size();
    let mut out = format!(
        "{}\n",
        layers::dangers(survey, false).to_string().trim_end()
    );
    let mut strings: Vec<_> = survey
        .strings()
        .filter(|&(string, fight)| danger(string, fight) > 0)
        .collect();
    strings.sort_by_key(|&(graded, fight)| {
        Reverse((danger(graded, fight), graded.grade, graded.string.size))
    });
    heading(&mut out, "strings", strings.len());
    for (graded, fight) in strings {
        let style = if danger(graded, fight) > 2 {
            BAD
        } else {
            WARNING
        };
        let _ = writeln!(
            out,
            "  {}",
            paint(style, string_summary(size, graded, fight))
        );
        let reasons = survey.analysis.reasons(&graded.string).join("; ");
        let _ = writeln!(out, "      {}", paint(DIM, reasons));
    }
    let mut groups: Vec<&Group> = survey
        .analysis
        .groups
        .iter()
        .filter(|group| is_news(survey, group))
        .collect();
    groups.sort_by_key(|group| Reverse((group.safety, group.enclosed, group.stones.len())));
    heading(&mut out, "groups", groups.len());
    for group in groups {
        let style = if group.safety == Safety::Dead {
            BAD
        } else {
            WARNING
        };
        let _ = writeln!(out, "  {}", paint(style, group_summary(size, group)));
    }
    out
}

fn heading(out: &mut String, what: &str, count: usize) {
    let _ = match count {
        0 => writeln!(out, "\nNo {what} are in danger."),
        _ => writeln!(
            out,
            "\n{}",
            paint(BOLD, format_args!("Endangered {what}, worst first"))
        ),
    };
}

/// Whether a group is in danger, and is more than a lost string that is already listed.
fn is_news(survey: &Survey, group: &Group) -> bool {
    let listed = |(graded, fight): (&GradedString, _)| {
        graded.string.stones == group.stones && danger(graded, fight) == 4
    };
    group.safety != Safety::Alive && !survey.strings().any(listed)
}
