//! The keys of `solve --json`, which a resumed run reads back.

use std::collections::BTreeMap;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::Solved;
use crate::audit::{Lesson, Step};
use crate::board::{Bitboard, Colour, Move, Size, VertexError};
use crate::collection::{Answer, Place};
use crate::problem::{self, Goal, Outcome, Solution};
use crate::report::json::{self, move_names, vertices};

#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    place: Place,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    after: Vec<String>,
    #[serde(with = "Letter")]
    to_play: Colour,
    goal: Goal,
    target: Vec<String>,
    outcome: Outcome,
    proven: bool,
    #[serde(rename = "move")]
    best_move: Option<String>,
    line: Vec<String>,
    ko: Option<Ko>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<BTreeMap<String, Outcome>>,
    frame: Frame,
    assumes: Option<Assumptions>,
    notes: Vec<String>,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Option<Tree>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Colour")]
enum Letter {
    #[serde(rename = "B")]
    Black,
    #[serde(rename = "W")]
    White,
}

#[derive(Serialize, Deserialize)]
struct Ko {
    #[serde(with = "Letter")]
    takes_first: Colour,
    threats_needed: u8,
}

#[derive(Serialize, Deserialize)]
struct Frame {
    region: Vec<String>,
    safe: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Assumptions {
    region: bool,
    safe: Vec<String>,
    escape: bool,
}

#[derive(Serialize, Deserialize)]
struct Tree {
    /// The fields of each [`Step`].
    steps: Vec<(Option<usize>, String, bool, Option<Outcome>)>,
    complete: bool,
}

impl Solved<'_> {
    /// One object, with no newline.
    pub fn json(&self) -> String {
        json::line(&self.line())
    }

    /// The same with the solution tree, if there is one: all that [`Answer::from_json`] needs.
    pub fn json_in_full(&self) -> String {
        let step = |step: &Step| {
            (
                step.parent,
                self.size().move_name(step.played),
                step.right,
                step.outcome,
            )
        };
        let tree = self.lesson.map(|lesson| Tree {
            steps: lesson.steps.iter().map(step).collect(),
            complete: lesson.complete,
        });
        json::line(&Line {
            tree,
            ..self.line()
        })
    }

    fn line(&self) -> Line {
        let (size, solution) = (self.size(), self.solution);
        let assumes = solution.frame.assumes;
        let named = |&(played, outcome)| (size.move_name(played), outcome);
        Line {
            place: self.place.clone(),
            after: move_names(size, self.after),
            to_play: solution.to_play,
            goal: solution.goal,
            target: vertices(size, solution.target),
            outcome: solution.outcome,
            proven: solution.proven,
            best_move: solution.best_move.map(|played| size.move_name(played)),
            line: move_names(size, &solution.line),
            ko: solution.ko.map(|ko| Ko {
                takes_first: ko.takes_first,
                threats_needed: ko.threats_needed,
            }),
            best_moves: (solution.best_moves.as_ref()).map(|moves| move_names(size, moves)),
            moves: (solution.moves.as_ref()).map(|moves| moves.iter().map(named).collect()),
            frame: Frame {
                region: vertices(size, solution.frame.region),
                safe: vertices(size, solution.frame.safe),
            },
            assumes: solution.proven.then(|| Assumptions {
                region: assumes.region,
                safe: vertices(size, assumes.safe),
                escape: assumes.escape,
            }),
            notes: solution.notes.clone(),
            nodes: solution.nodes,
            seconds: (solution.seconds * 1e6).round() / 1e6,
            tree: None,
        }
    }
}

impl Answer {
    /// Reads back what [`Solved::json_in_full`] wrote.
    pub fn from_json(text: &str, size: Size) -> anyhow::Result<Answer> {
        let line: Line = serde_json::from_str(text)?;
        let points = |names: &[String]| -> Result<Bitboard, VertexError> {
            names.iter().map(|name| size.parse_vertex(name)).collect()
        };
        let moves = |names: &[String]| -> Result<Vec<Move>, VertexError> {
            names.iter().map(|name| size.parse_move(name)).collect()
        };
        let outcomes = |outcomes: BTreeMap<String, Outcome>| -> Result<Vec<_>, VertexError> {
            let parse = |(name, outcome): (String, _)| Ok((size.parse_move(&name)?, outcome));
            outcomes.into_iter().map(parse).collect()
        };
        let assumes = line.assumes.unwrap_or_default();
        let solution = Solution {
            to_play: line.to_play,
            goal: line.goal,
            target: points(&line.target)?,
            outcome: line.outcome,
            proven: line.proven,
            best_move: line
                .best_move
                .map(|name| size.parse_move(&name))
                .transpose()?,
            line: moves(&line.line)?,
            ko: line.ko.map(|ko| problem::Ko {
                takes_first: ko.takes_first,
                threats_needed: ko.threats_needed,
            }),
            moves: line.moves.map(outcomes).transpose()?,
            best_moves: line.best_moves.as_deref().map(moves).transpose()?,
            frame: problem::Frame {
                region: points(&line.frame.region)?,
                safe: points(&line.frame.safe)?,
                assumes: problem::Assumptions {
                    region: assumes.region,
                    safe: points(&assumes.safe)?,
                    escape: assumes.escape,
                },
            },
            notes: line.notes,
            nodes: line.nodes,
            seconds: line.seconds,
        };
        Ok(Answer {
            after: moves(&line.after)?,
            solution,
            lesson: line.tree.map(|tree| tree.lesson(size)).transpose()?,
        })
    }
}

impl Tree {
    fn lesson(self, size: Size) -> anyhow::Result<Lesson> {
        let mut steps = Vec::new();
        for (parent, name, right, outcome) in self.steps {
            ensure!(parent < Some(steps.len()), "a step precedes its parent");
            steps.push(Step {
                parent,
                played: size.parse_move(&name)?,
                right,
                outcome,
            });
        }
        Ok(Lesson {
            steps,
            complete: self.complete,
        })
    }
}
