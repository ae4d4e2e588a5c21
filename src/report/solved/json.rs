//! The keys of `solve --json`.

use serde::Serialize;

use super::Solved;
use crate::collection::Place;
use crate::problem::{Goal, Outcome};
use crate::report::json::{self, move_names, vertices};

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    place: &'a Place,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after: Vec<String>,
    to_play: &'static str,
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
    moves: Option<std::collections::BTreeMap<String, Outcome>>,
    frame: Frame,
    notes: &'a [String],
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Ko {
    takes_first: &'static str,
    threats_needed: u8,
}

#[derive(Serialize)]
struct Frame {
    region: Vec<String>,
    safe: Vec<String>,
}

impl Solved<'_> {
    /// One object, with no newline.
    pub fn json(&self) -> String {
        let (size, solution) = (self.size(), self.solution);
        let named = |&(played, outcome)| (size.move_name(played), outcome);
        json::line(&Line {
            place: self.place,
            after: move_names(size, self.after),
            to_play: solution.to_play.letter(),
            goal: solution.goal,
            target: vertices(size, solution.target),
            outcome: solution.outcome,
            proven: solution.proven,
            best_move: solution.best_move.map(|played| size.move_name(played)),
            line: move_names(size, &solution.line),
            ko: solution.ko.map(|ko| Ko {
                takes_first: ko.takes_first.letter(),
                threats_needed: ko.threats_needed,
            }),
            best_moves: (solution.best_moves.as_ref()).map(|moves| move_names(size, moves)),
            moves: (solution.moves.as_ref()).map(|moves| moves.iter().map(named).collect()),
            frame: Frame {
                region: vertices(size, solution.frame.region),
                safe: vertices(size, solution.frame.safe),
            },
            notes: &solution.notes,
            nodes: solution.nodes,
            seconds: (solution.seconds * 1e6).round() / 1e6,
        })
    }
}
