//! The one view of a solution: the keys of `solve --json`, which a resumed run and the site read.

use std::collections::BTreeMap;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::Solved;
use crate::board::{Colour, Size, VertexError};
use crate::collection::{Answer, Place};
use crate::problem::tree::Tree;
use crate::problem::{
    self, Certainty, Doubt, Goal, Ko, Note, Outcome, Problem, Rank, Solution, Theme,
};
use crate::report::json;
use crate::report::reason::ReasonView;
use crate::teach::ProvenLines;

#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    place: Place,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    after: Vec<String>,
    #[serde(flatten, skip_deserializing)]
    position: Option<super::position::PositionView>,
    #[serde(flatten)]
    solution: SolutionView,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Option<Steps>,
}

#[derive(Serialize, Deserialize)]
pub struct SolutionView {
    to_play: Colour,
    goal: Goal,
    target: Vec<String>,
    #[serde(default)]
    all_stones: bool,
    runner_up: Option<RunnerUp>,
    outcome: Outcome,
    proven: bool,
    #[serde(default)]
    certainty: Certainty,
    at_least: Option<Floor>,
    #[serde(rename = "move")]
    best_move: Option<String>,
    line: Vec<String>,
    ko: Option<Terms>,
    why: Option<ReasonView>,
    #[serde(default)]
    themes: Vec<Theme>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<BTreeMap<String, Outcome>>,
    frame: Frame,
    assumes: Option<Assumptions>,
    #[serde(default)]
    difficulty: f32,
    #[serde(skip_deserializing)]
    rank: String,
    notes: Vec<String>,
    #[serde(default)]
    note_codes: Vec<Note>,
    #[serde(skip_deserializing)]
    doubt: Option<Doubt>,
    nodes: u64,
    seconds: f64,
}

/// Those of a ko, which may be open.
#[derive(Serialize, Deserialize)]
struct Terms {
    takes_first: Option<Colour>,
    threats_needed: Option<u8>,
}

#[derive(Serialize, Deserialize)]
struct RunnerUp {
    goal: Goal,
    target: Vec<String>,
    #[serde(default)]
    all_stones: bool,
    #[serde(rename = "move")]
    best_move: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Floor {
    outcome: Outcome,
    #[serde(rename = "move")]
    played: String,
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
struct Steps {
    /// Each node's parent among these, its move, whether it is right, and its outcome.
    steps: Vec<(Option<usize>, String, bool, Option<Outcome>)>,
    first_aside: Option<usize>,
    /// From this step on nothing is proven.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_guess: Option<usize>,
    /// By the number of the step.
    #[serde(default)]
    reasons: Vec<(usize, ReasonView)>,
    goal: Option<(Goal, Outcome)>,
    #[serde(default)]
    asks_status: bool,
    #[serde(default)]
    differs: bool,
    complete: bool,
}

/// One object, with no newline.
pub fn json(solved: &Solved) -> String {
    json::line(&line(solved))
}

/// The same with the solution tree, if there is one: all that [`from_json`] needs.
pub fn json_in_full(solved: &Solved) -> String {
    let step = |it: problem::tree::Branch| {
        let name = solved.size().move_name(it.played?.1);
        Some((it.parent?.checked_sub(1), name, it.right, it.outcome))
    };
    let reason = |it: problem::tree::Branch| {
        Some((it.id - 1, ReasonView::new(solved.size(), it.why.as_ref()?)))
    };
    let mut line = line(solved);
    line.tree = solved.proven.map(|it| Steps {
        steps: it.tree.branches().filter_map(step).collect(),
        first_aside: it.tree.branches().position(|it| it.is_aside),
        first_guess: it.tree.branches().position(|it| it.is_guess()),
        reasons: it.tree.branches().filter_map(reason).collect(),
        goal: Some(it.goal),
        asks_status: it.asks_status,
        differs: it.differs,
        complete: it.complete,
    });
    json::line(&line)
}

fn line(solved: &Solved) -> Line {
    Line {
        place: solved.place.clone(),
        after: solved.size().move_names(solved.after),
        position: Some(super::position::view(solved.problem)),
        solution: view(solved.size(), solved.solution),
        tree: None,
    }
}

pub fn view(size: Size, solution: &Solution) -> SolutionView {
    let assumes = solution.assumes;
    let named = |&(played, outcome)| (size.move_name(played), outcome);
    SolutionView {
        to_play: solution.to_play,
        goal: solution.goal,
        target: size.vertices(solution.target),
        all_stones: solution.all_stones,
        runner_up: solution.runner_up.map(|it| RunnerUp {
            goal: it.goal,
            target: size.vertices(it.target),
            all_stones: it.all_stones,
            best_move: it.best_move.map(|played| size.move_name(played)),
        }),
        outcome: solution.outcome,
        proven: solution.proven,
        certainty: solution.certainty,
        at_least: solution.at_least.map(|(outcome, played)| Floor {
            outcome,
            played: size.move_name(played),
        }),
        best_move: solution.best_move.map(|played| size.move_name(played)),
        line: size.move_names(&solution.line),
        ko: (solution.outcome == Outcome::Ko).then(|| Terms {
            takes_first: solution.ko.map(|it| it.takes_first),
            threats_needed: solution.ko.map(|it| it.threats_needed),
        }),
        why: (solution.why.as_ref()).map(|it| ReasonView::new(size, it)),
        themes: solution.themes.clone(),
        best_moves: (solution.best_moves.as_ref()).map(|moves| size.move_names(moves)),
        moves: (solution.moves.as_ref()).map(|moves| moves.iter().map(named).collect()),
        frame: Frame {
            region: size.vertices(solution.region),
            safe: size.vertices(solution.safe),
        },
        assumes: solution.proven.then(|| Assumptions {
            region: assumes.region,
            safe: size.vertices(assumes.safe),
            escape: assumes.escape,
        }),
        difficulty: solution.difficulty,
        rank: Rank::nearest(solution.difficulty).to_string(),
        notes: solution.notes.clone(),
        note_codes: solution.note_codes.clone(),
        doubt: solution.doubt(),
        nodes: solution.nodes,
        seconds: (solution.seconds * 1e6).round() / 1e6,
    }
}

/// Reads back what [`json_in_full`] wrote.
pub fn from_json(text: &str, problem: &Problem) -> anyhow::Result<Answer> {
    let (whole, size) = (serde_json::from_str::<Line>(text)?, problem.board.size());
    let line = whole.solution;
    let points = |names: &[String]| Result::from_iter(names.iter().map(|it| size.parse_vertex(it)));
    let moves = |names: &[String]| Result::from_iter(names.iter().map(|it| size.parse_move(it)));
    let outcome = |(name, outcome): (String, _)| size.parse_move(&name).map(|it| (it, outcome));
    let outcomes = |all: BTreeMap<_, _>| all.into_iter().map(outcome).collect::<Result<_, _>>();
    let played = |name: Option<String>| name.map(|name| size.parse_move(&name)).transpose();
    let runner_up = |it: RunnerUp| -> Result<_, VertexError> {
        Ok(problem::RunnerUp {
            goal: it.goal,
            target: points(&it.target)?,
            all_stones: it.all_stones,
            best_move: played(it.best_move)?,
        })
    };
    let (assumes, floor) = (
        line.assumes.unwrap_or_default(),
        line.at_least.as_ref().map(|it| it.outcome),
    );
    let solution = Solution {
        to_play: line.to_play,
        goal: line.goal,
        target: points(&line.target)?,
        all_stones: line.all_stones,
        runner_up: line.runner_up.map(runner_up).transpose()?,
        outcome: line.outcome,
        proven: line.proven,
        certainty: if line.proven {
            Certainty::Proven
        } else {
            line.certainty
        },
        at_least: floor.zip(played(line.at_least.map(|it| it.played))?),
        best_move: played(line.best_move)?,
        line: moves(&line.line)?,
        ko: (line.ko).and_then(|it| Some(Ko::needing(it.threats_needed?, line.to_play))),
        why: line.why.map(|it| it.read(size)).transpose()?,
        themes: line.themes,
        moves: line.moves.map(outcomes).transpose()?,
        best_moves: line.best_moves.as_deref().map(moves).transpose()?,
        region: points(&line.frame.region)?,
        safe: points(&line.frame.safe)?,
        assumes: problem::Assumptions {
            region: assumes.region,
            safe: points(&assumes.safe)?,
            escape: assumes.escape,
        },
        difficulty: line.difficulty,
        notes: line.notes,
        note_codes: line.note_codes,
        nodes: line.nodes,
        seconds: line.seconds,
    };
    let read = |it: Steps| -> anyhow::Result<_> {
        let mut tree = Tree::new(Tree::ROOT);
        for (parent, name, right, outcome) in it.steps {
            let parent =
                Some(parent.map_or(0, |it| it.saturating_add(1))).filter(|&it| it < tree.len());
            let parent = parent.context("a step precedes its parent")?;
            let colour = tree.node(parent).played.map_or(problem.to_play, |it| !it.0);
            let id = tree.add(parent, (colour, size.parse_move(&name)?), 0);
            let node = tree.node_mut(id);
            (node.right, node.outcome) = (right, outcome);
            node.is_proven = it.first_guess.is_none_or(|first| id <= first);
            node.is_aside = it.first_aside.is_some_and(|first| id > first);
        }
        for (step, why) in it.reasons {
            anyhow::ensure!(step < tree.len() - 1, "a reason has no step");
            tree.node_mut(step + 1).why = Some(why.read(size)?);
        }
        Ok(ProvenLines {
            tree,
            goal: it.goal.unwrap_or((solution.goal, solution.outcome)),
            asks_status: it.asks_status,
            differs: it.differs,
            complete: it.complete,
        })
    };
    Ok(Answer {
        after: moves(&whole.after)?,
        tree: whole.tree.map(read).transpose()?,
        solution,
    })
}
