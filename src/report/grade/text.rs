use std::cmp::Reverse;
use std::fmt::Write;

use super::{grade_name, layers};
use crate::analysis::{Grade, GradedString, Group, Safety};
use crate::board::{Bitboard, Move, Size};
use crate::capture::{Reading, Verdict};
use crate::report::terminal::{BAD, BOLD, DIM, WARNING, paint};
use crate::survey::{Fight, Survey};

/// A longer string or group is named by one of its stones.
const MOST_NAMED: usize = 4;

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

/// From 0, for a string that is safe, to 4, for one that is lost. A search overrules the grade.
pub(super) fn danger(graded: &GradedString, fight: Option<&Fight>) -> u8 {
    match fight.map(|fight| (fight.attack.verdict, fight.defence.verdict)) {
        Some((_, Verdict::Failure)) => 4,
        Some((Verdict::Success, _)) => 3,
        Some((Verdict::Failure, _)) => 0,
        Some((Verdict::Unknown, _)) => 1,
        Some(_) => 2,
        None => match graded.grade {
            Grade::LibertySafe | Grade::Careful => 0,
            Grade::Dangerous => 2,
            Grade::VeryDangerous => 3,
            Grade::Expired => 4,
        },
    }
}

/// Whether a group is in danger, and is more than a lost string that is already listed.
fn is_news(survey: &Survey, group: &Group) -> bool {
    let listed = |(graded, fight): (&GradedString, _)| {
        graded.string.stones == group.stones && danger(graded, fight) == 4
    };
    group.safety != Safety::Alive && !survey.strings().any(listed)
}

fn name(size: Size, stones: Bitboard) -> String {
    let names: Vec<String> = stones.iter().map(|stone| size.vertex(stone)).collect();
    match names.len() {
        ..=MOST_NAMED => names.join(" "),
        count => format!("{} ({count} stones)", names[0]),
    }
}

pub(super) fn string_summary(size: Size, graded: &GradedString, fight: Option<&Fight>) -> String {
    let string = &graded.string;
    let mut summary = format!(
        "{} {}: {}",
        string.colour,
        name(size, string.stones),
        grade_name(graded.grade)
    );
    let Some(fight) = fight else {
        return summary;
    };
    let (owner, killer) = (string.colour, !string.colour);
    let at = |reading: &Reading| match reading.best_move {
        Some(Move::Play(point)) => format!("at {}", size.vertex(point)),
        _ => "without a move".into(),
    };
    let (attack, defence) = (at(&fight.attack), at(&fight.defence));
    let _ = match fight.attack.verdict {
        Verdict::Failure => return summary + ". It cannot be captured.",
        Verdict::Unknown => return summary + ". The search ran out of budget.",
        Verdict::Success => write!(summary, ". {killer} captures {attack}"),
        Verdict::GoodKo | Verdict::BadKo => write!(summary, ". {killer} gets a ko {attack}"),
    };
    let _ = match fight.defence.verdict {
        Verdict::Failure => write!(summary, "; {owner} cannot save it."),
        Verdict::Unknown => write!(summary, "; whether {owner} can save it is unknown."),
        Verdict::Success => write!(summary, "; {owner} saves it {defence}."),
        Verdict::GoodKo | Verdict::BadKo => write!(summary, "; {owner} gets a ko {defence}."),
    };
    summary
}

pub(super) fn group_summary(size: Size, group: &Group) -> String {
    let safety = format!("{:?}", group.safety).to_lowercase();
    let eyes = match group.eyes {
        0.0 => "no eye".into(),
        0.5 => "half an eye".into(),
        1.0 => "1 eye".into(),
        eyes => format!("{eyes} eyes"),
    };
    let way_out = if group.enclosed {
        "enclosed"
    } else {
        "not enclosed"
    };
    let mut summary = format!(
        "{} {}: {safety}, {eyes}, {way_out}.",
        group.colour,
        name(size, group.stones)
    );
    let vital = group.eye_regions.iter().find_map(|region| region.vital);
    if let Some(point) = vital.filter(|_| group.safety == Safety::Unsettled) {
        let _ = write!(summary, " The vital point is {}.", size.vertex(point));
    }
    summary
}
