//! Strings and groups in words.

use crate::analysis::{Grade, GradedString, Group, Safety};
use crate::board::{Bitboard, Move, Size};
use crate::capture::{Effect, Reading};
use crate::problem::Outcome;
use crate::survey::{Fight, Grades};
use std::fmt::Write;

/// A longer string or group is named by one of its stones.
const MOST_NAMED: usize = 4;

/// From 0, for a string that is safe, to 4, for one that is lost. A search overrules the grade.
pub(super) fn danger(graded: &GradedString, fight: Option<&Fight>) -> u8 {
    match fight.map(|fight| (fight.attack.effect, fight.defence.effect)) {
        Some((_, Effect::Failure)) => 4,
        Some((Effect::Success, _)) => 3,
        Some((Effect::Failure, _)) => 0,
        Some((Effect::Unknown, _)) => 1,
        Some(_) => 2,
        None => match graded.grade {
            Grade::LibertySafe | Grade::Careful => 0,
            Grade::Dangerous => 2,
            Grade::VeryDangerous => 3,
            Grade::Expired => 4,
        },
    }
}

fn name(size: Size, stones: Bitboard) -> String {
    let names = size.vertices(stones);
    match names.len() {
        ..=MOST_NAMED => names.join(" "),
        count => format!("{} ({count} stones)", names[0]),
    }
}

pub(super) fn string_summary(
    grades: &Grades,
    graded: &GradedString,
    fight: Option<&Fight>,
) -> String {
    let (size, string) = (grades.board().size(), &graded.string);
    let mut summary = format!(
        "{} {}: {}",
        string.colour,
        name(size, string.stones),
        grade_name(graded.grade)
    );
    let Some(fight) = fight else {
        return summary;
    };
    // A string's own fight is not the last word on it.
    let verdict = grades.verdict_at(string.anchor);
    let is_attacked = verdict
        .and_then(|it| it.attack.proven_outcome())
        .is_some_and(|it| it.is_better(Outcome::Seki, true));
    match verdict.map(|it| (it.safety(), it.is_inner)) {
        Some((Safety::Dead, _)) if fight.defence.effect != Effect::Failure => {
            return summary + ". It is dead with its group.";
        }
        Some((Safety::Alive | Safety::Unsettled, true)) => {
            return summary + ". It shares the fate of the group round it.";
        }
        _ if is_attacked && fight.attack.effect <= Effect::Failure => {
            return summary + ". It lives or dies with its group.";
        }
        _ => {}
    }
    let (owner, killer) = (string.colour, !string.colour);
    let at = |reading: &Reading| match reading.best_move {
        Some(Move::Play(point)) => format!("at {}", size.vertex(point)),
        _ => "without a move".into(),
    };
    let (attack, defence) = (at(&fight.attack), at(&fight.defence));
    let _ = match fight.attack.effect {
        Effect::Failure => return summary + ". It cannot be captured.",
        Effect::Unknown => return summary + ". The search ran out of budget.",
        Effect::Success => write!(summary, ". {killer} captures {attack}"),
        Effect::GoodKo | Effect::BadKo => write!(summary, ". {killer} gets a ko {attack}"),
    };
    let _ = match fight.defence.effect {
        Effect::Failure => write!(summary, "; {owner} cannot save it."),
        Effect::Unknown => write!(summary, "; whether {owner} can save it is unknown."),
        Effect::Success => write!(summary, "; {owner} saves it {defence}."),
        Effect::GoodKo | Effect::BadKo => write!(summary, "; {owner} gets a ko {defence}."),
    };
    summary
}

pub(super) fn group_name(size: Size, group: &Group) -> String {
    format!("{} {}", group.colour, name(size, group.stones))
}

/// Such as "1 eye, and is enclosed".
pub(super) fn eyes_and_room(group: &Group) -> String {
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
    format!("{eyes}, and is {way_out}")
}

/// The name of a grade, as in JSON.
pub fn grade_name(grade: Grade) -> &'static str {
    match grade {
        Grade::LibertySafe => "LIBERTY_SAFE",
        Grade::Careful => "CAREFUL",
        Grade::Dangerous => "DANGEROUS",
        Grade::VeryDangerous => "VERY_DANGEROUS",
        Grade::Expired => "EXPIRED",
    }
}
