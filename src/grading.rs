//! The one view of a position's strings and groups, for the library and for JSON.

use crate::analysis::{Analysis, Grade, Group, Safety};
use crate::board::{Board, Colour, Move, Point};
use crate::capture::{Effect, Reading};
use crate::problem::Outcome;
use crate::solve::Status;
use crate::survey::{Grades, Scope, Surveyor};

/// What [`grade`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grading {
    /// Every string of connected stones.
    pub strings: Vec<StringReport>,
    /// Every group of strings that live or die together.
    pub groups: Vec<GroupReport>,
}

/// How near a string is to being captured.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StringReport {
    /// Whose it is.
    pub colour: Colour,
    /// Its stones.
    pub stones: Vec<Point>,
    /// The empty points next to it.
    pub liberties: Vec<Point>,
    /// From static analysis alone.
    pub grade: Grade,
    /// Why it has that grade, in English.
    pub reasons: Vec<String>,
    /// What the search found with the opponent to move.
    pub attack: Option<Tactic>,
    /// What the search found with the owner to move.
    pub defence: Option<Tactic>,
}

/// The result of a capture search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tactic {
    /// What becomes of the string.
    pub fate: Fate,
    /// Where to play, if a move helps.
    pub point: Option<Point>,
}

/// What becomes of a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fate {
    /// It is taken.
    Captured,
    /// Ko threats decide.
    Ko,
    /// The search found no way to take it.
    Safe,
    /// The search ran out of positions.
    Unknown,
}

/// What becomes of a group when one side moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// Its fate under best play.
    pub outcome: Outcome,
    /// Where to play, if a move matters.
    pub point: Option<Point>,
    /// Whether the outcome is proven, and not guessed.
    pub proven: bool,
}

/// Whether a group lives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupReport {
    /// Whose it is.
    pub colour: Colour,
    /// Its stones.
    pub stones: Vec<Point>,
    /// Whether it lives.
    pub safety: Safety,
    /// Whether both `attack` and `defence` are proven.
    pub proven: bool,
    /// What becomes of it with the opponent to move.
    pub attack: Option<Prospect>,
    /// What becomes of it with the owner to move.
    pub defence: Option<Prospect>,
    /// Its eyes. One that whoever moves first decides counts a half.
    pub eyes: f32,
    /// The empty points and dead stones that it surrounds.
    pub territory: Vec<Point>,
    /// Roughly the difference between its life and its death, by area. `None` without search.
    pub points: Option<usize>,
    pub(crate) shape: Group,
}

/// Grades every string, reads out its capture and defence, and finds each group's fate.
///
/// ```
/// use tsumego::{Colour, Fate, Grade, Reader};
///
/// let sgf = "(;SZ[9]AB[ab][ca][cb][bb]AW[aa])";
/// let record = Reader::new("example", sgf.as_bytes()).next().unwrap()?;
/// let grading = tsumego::grade(record.problem.board());
/// let white = grading.strings.iter().find(|s| s.colour == Colour::White).unwrap();
/// assert_eq!(white.grade, Grade::Expired);
/// assert_eq!(white.defence.unwrap().fate, Fate::Captured);
/// # Ok::<(), tsumego::ReadError>(())
/// ```
pub fn grade(board: &Board) -> Grading {
    Grading::of(&Grades::of(
        &Surveyor::default().survey(board, Scope::NORMAL),
    ))
}

/// Like [`grade`], but with no search, so that no string or group has an `attack` or a `defence`.
pub fn grade_statically(board: &Board) -> Grading {
    Grading::of(&Grades::at_a_glance(&Analysis::new(board)))
}

impl Grading {
    pub(crate) fn of(grades: &Grades) -> Grading {
        let strings = grades.strings.iter().map(|&(graded, fight)| StringReport {
            colour: graded.string.colour,
            stones: graded.string.stones.iter().collect(),
            liberties: graded.string.liberties.iter().collect(),
            grade: graded.grade,
            reasons: grades.analysis.reasons(&graded.string),
            attack: fight.map(|fight| Tactic::of(fight.attack, fight.attack.effect)),
            defence: fight.map(|fight| Tactic::of(fight.defence, fight.defence.effect.reversed())),
        });
        let groups = grades.groups.iter().map(|(group, verdict)| GroupReport {
            colour: group.colour,
            stones: group.stones.iter().collect(),
            safety: group.safety,
            proven: verdict.is_some_and(|it| it.is_proven()),
            attack: verdict.map(|it| Prospect::of(it.attack)),
            defence: verdict.map(|it| Prospect::of(it.defence)),
            eyes: group.eyes,
            territory: group.territory.iter().collect(),
            points: verdict.map(|it| it.points()),
            shape: group.clone(),
        });
        Grading {
            strings: strings.collect(),
            groups: groups.collect(),
        }
    }
}

impl Prospect {
    fn of(status: Status) -> Prospect {
        Prospect {
            outcome: status.outcome(),
            point: status.best_move().and_then(Move::point),
            proven: status.is_proven(),
        }
    }
}

impl Tactic {
    fn of(reading: Reading, for_attacker: Effect) -> Tactic {
        Tactic {
            fate: match for_attacker {
                Effect::Success => Fate::Captured,
                Effect::GoodKo | Effect::BadKo => Fate::Ko,
                Effect::Failure => Fate::Safe,
                Effect::Unknown => Fate::Unknown,
            },
            point: reading.best_move.and_then(Move::point),
        }
    }
}
