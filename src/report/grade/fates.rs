//! The groups' fates, in words and on the board, with a letter for each deciding move.

use std::cmp::Reverse;

use super::words::{eyes_and_room, group_name};
use crate::analysis::{Group, Safety};
use crate::board::{Colour, Move, Point, Size};
use crate::problem::Outcome;
use crate::report::{Diagram, Tone};
use crate::survey::{Grades, Verdict};

/// None of them marks a stone too.
const LETTERS: &str = "abcdefghijklmn";

pub type Graded<'a> = (Group, Option<&'a Verdict>);

pub struct Fates<'a> {
    grades: &'a Grades<'a>,
    /// The most at stake first.
    pub groups: Vec<&'a Graded<'a>>,
    keys: Vec<(Point, char, Tone)>,
}

/// The move that kills and the move that lives; without search, the vital point of the eye space.
fn key_moves((group, verdict): &Graded) -> [Option<Point>; 2] {
    let vital = group.eye_regions.iter().find_map(|region| region.vital);
    verdict.map_or([vital; 2], |it| {
        [it.attack, it.defence].map(|it| it.best_move().and_then(Move::point))
    })
}

impl<'a> Fates<'a> {
    pub fn new(grades: &'a Grades<'a>) -> Fates<'a> {
        let mut groups = Vec::from_iter(&grades.groups);
        groups.sort_by_key(|it| {
            (
                it.0.safety != Safety::Unsettled,
                Reverse(it.1.map_or(it.0.stones.len(), Verdict::points)),
            )
        });
        let (mut keys, mut letters) = (Vec::<(Point, char, Tone)>::new(), LETTERS.chars());
        for &group in groups.iter().filter(|it| it.0.safety == Safety::Unsettled) {
            let [kills, lives] = key_moves(group);
            for (point, tone) in [(kills, Tone::Bad), (lives, Tone::Good)] {
                let point = point.filter(|&point| keys.iter().all(|it| it.0 != point));
                let tone = if kills == lives { Tone::Fair } else { tone };
                keys.extend(point.and_then(|point| Some((point, letters.next()?, tone))));
            }
        }
        Fates {
            grades,
            groups,
            keys,
        }
    }

    pub fn size(&self) -> Size {
        self.grades.board().size()
    }

    pub fn of(&self, safety: Safety) -> impl Iterator<Item = &'a Graded<'a>> {
        self.groups
            .iter()
            .copied()
            .filter(move |it| it.0.safety == safety)
    }

    /// Such as "B1 (a)".
    fn place(&self, point: Point) -> String {
        let letter = self
            .keys
            .iter()
            .find(|it| it.0 == point)
            .map(|it| format!(" ({})", it.1));
        self.size().vertex(point) + &letter.unwrap_or_default()
    }

    /// Such as "Black kills with B1 (a)".
    fn attempt(&self, verdict: &Verdict, mover: Colour) -> String {
        let (status, is_small) = (verdict.status(mover), verdict.stones.len() <= 2);
        let deed = match (status.outcome(), mover == verdict.colour) {
            (Outcome::Dead, _) if is_small => "captures",
            (Outcome::Alive, _) if is_small => "saves it",
            (Outcome::Dead, _) => "kills",
            (Outcome::Ko, _) => "gets a ko",
            (Outcome::Seki, false) => "gets a seki",
            (Outcome::Seki, _) => "lives in seki",
            _ => "lives",
        };
        let with = status
            .best_move()
            .and_then(Move::point)
            .map(|it| format!(" with {}", self.place(it)));
        let doubt = if status.is_proven() {
            "proven"
        } else {
            "a guess"
        };
        format!("{mover} {deed}{}, {doubt}", with.unwrap_or_default())
    }

    pub fn summary(&self, graded: &Graded) -> String {
        let (group, verdict) = graded;
        let name = group_name(self.size(), group);
        // A stone or two that can be captured are no matter of eyes.
        let looks = match verdict.is_some() && group.stones.len() <= 2 {
            true => String::new(),
            false => format!(" It has {}.", eyes_and_room(group)),
        };
        let state = match group.safety {
            Safety::Alive if verdict.is_some_and(Verdict::is_seki) => "alive in seki",
            Safety::Alive => "alive",
            Safety::Unsettled => "unsettled",
            Safety::Dead => "dead",
        };
        match (verdict, key_moves(graded)[0]) {
            (Some(verdict), _) if verdict.is_inner && !verdict.is_proven() => {
                format!("{name}: {state}, since it shares the fate of the group round it.")
            }
            (Some(verdict), _) if group.safety == Safety::Unsettled => {
                let [attack, defence] =
                    [!group.colour, group.colour].map(|it| self.attempt(verdict, it));
                format!(
                    "{name}, about {} points: {attack}; {defence}.{looks}",
                    verdict.points()
                )
            }
            (Some(verdict), _) if verdict.is_proven() => {
                format!("{name}: {state}, proven.{looks}")
            }
            (None, Some(vital)) if group.safety == Safety::Unsettled => {
                format!(
                    "{name}: {state}.{looks} The vital point is {}.",
                    self.place(vital)
                )
            }
            _ => format!("{name}: {state}, by a guess.{looks}"),
        }
    }

    /// The tone, the label and the meaning of a group's mark, if it has one.
    fn mark(graded: &Graded) -> Option<(Tone, &'static str, &'static str)> {
        match graded.0.safety {
            Safety::Unsettled => Some((Tone::Warning, "?", "unsettled")),
            Safety::Dead => Some((Tone::Lost, "x", "dead")),
            Safety::Alive => (graded.1?.is_seki()).then_some((Tone::Fair, "s", "in seki")),
        }
    }

    /// In a terminal a label replaces the stone, so there each colour has its own.
    fn label(graded: &Graded, label: &'static str, is_drawn: bool) -> &'static str {
        let by_colour = match label {
            _ if is_drawn => return label,
            "?" => ["#", "@"],
            "x" => ["x", "o"],
            _ => ["S", "s"],
        };
        by_colour[graded.0.colour as usize]
    }

    pub fn diagram(&self, is_drawn: bool) -> Diagram {
        let mut diagram = Diagram::new(self.grades.board());
        let mut mark = |point, tone, label: String| {
            let marks = diagram.mark(point);
            (marks.tone, marks.label) = (Some(tone), label);
        };
        for &graded in &self.groups {
            if let Some((tone, label, _)) = Fates::mark(graded) {
                let label = Fates::label(graded, label, is_drawn);
                graded
                    .0
                    .stones
                    .for_each(|stone| mark(stone, tone, label.into()));
            }
        }
        self.keys
            .iter()
            .for_each(|&(point, letter, tone)| mark(point, tone, letter.into()));
        diagram
    }

    /// The marks that are in use.
    pub fn legend(&self, is_drawn: bool) -> Vec<(Option<Tone>, String)> {
        let of_group = |&graded: &&Graded| {
            let (tone, label, meaning) = Fates::mark(graded)?;
            let owner = if is_drawn {
                String::new()
            } else {
                format!("{}, ", graded.0.colour)
            };
            Some((
                Some(tone),
                format!(
                    "{}: {owner}{meaning}",
                    Fates::label(graded, label, is_drawn)
                ),
            ))
        };
        let of_keys = |(tone, meaning)| {
            let letters = self
                .keys
                .iter()
                .filter(|it| it.2 == tone)
                .map(|it| it.1.to_string());
            let letters = Some(Vec::from_iter(letters).join(" ")).filter(|it| !it.is_empty())?;
            Some((Some(tone), format!("{letters}: {meaning}")))
        };
        let keys = [
            (Tone::Bad, "the move that kills"),
            (Tone::Good, "the move that lives"),
            (Tone::Fair, "the move for both"),
        ];
        let mut legend = Vec::new();
        for entry in
            (self.groups.iter().filter_map(of_group)).chain(keys.into_iter().filter_map(of_keys))
        {
            if !legend.contains(&entry) {
                legend.push(entry);
            }
        }
        legend
    }
}
