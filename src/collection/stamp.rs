//! What a stored result answers, and so whether it is still good.

use serde::{Deserialize, Serialize};

use super::Entry;
use super::source::STANDARD_INPUT;
use crate::board::{Bitboard, Colour, Move};
use crate::hashing;
use crate::problem::SOLVER_REVISION;

use crate::solve::Options;
use crate::teach::Breadth;

pub(super) const VERSION: u32 = 1;

/// A hash that is the same in every build. It is stored as text, since many JSON readers round large numbers.
pub(super) type Digest = String;

fn digest(value: &impl Serialize) -> Digest {
    let bytes = serde_json::to_vec(value).expect("no map is hashed");
    format!("{:016x}", hashing::digest(bytes))
}

/// A question, and the budget that it was given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    version: u32,
    /// The solver's revision. The first release wrote none.
    #[serde(default)]
    solver: u32,
    /// A later result for the same place replaces an earlier one.
    pub(super) place: Digest,
    pub(super) problem: Digest,
    all_moves: bool,
    /// If a solution tree was wanted, the file's own variations, which that takes in.
    tree: Option<Digest>,
    /// Whether the tree was to have asides.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    asides: bool,
    microseconds: Option<u64>,
    nodes: Option<u64>,
    /// Whether a larger budget would add nothing.
    #[serde(rename = "final")]
    is_final: bool,
}

impl Stamp {
    pub fn new(entry: &Entry, options: &Options, breadth: Option<Breadth>) -> Stamp {
        let (problem, variations) = (&entry.record.problem, &entry.record.variations);
        let size = problem.board.size();
        let points = |set: Bitboard| size.vertices(set);
        let name = |played: Move| size.move_name(played);
        let after = size.move_names(&options.after);
        let notes = Vec::from_iter(problem.notes.iter().map(|it| it.sentence()));
        let question = digest(&(
            (&problem.name, notes, size.to_string()),
            Colour::BOTH.map(|colour| points(problem.board.stones(colour))),
            problem.board.ko().map(|(point, _)| size.vertex(point)),
            (problem.to_play.letter(), problem.goal, &after),
            (problem.target.map(points), problem.region.map(points)),
        ));
        let question = match problem.all_stones {
            true => digest(&question),
            false => question,
        };
        let nodes = (0..variations.len()).map(|id| variations.node(id));
        let nodes = nodes.map(|it| (it.parent, it.right, it.played.map(|it| (it.0, name(it.1)))));
        // Standard input holds something else each time, so there one problem never replaces another.
        let piped = (entry.place.file == STANDARD_INPUT).then_some(&question);
        Stamp {
            version: VERSION,
            solver: SOLVER_REVISION,
            place: digest(&(&entry.place.file, entry.place.index, &after, piped)),
            problem: question,
            all_moves: options.all_moves,
            tree: breadth.map(|_| digest(&nodes.collect::<Vec<_>>())),
            asides: breadth == Some(Breadth::ToPlay),
            microseconds: options.budget.time.map(|time| time.as_micros() as u64),
            nodes: options.budget.nodes,
            is_final: false,
        }
    }

    /// The same result, for the place of `other`.
    pub fn placed(mut self, other: &Stamp, is_final: bool) -> Stamp {
        (self.place, self.is_final) = (other.place.clone(), is_final);
        self
    }

    pub(super) fn is_of_this_solver(&self) -> bool {
        self.solver == SOLVER_REVISION
    }

    pub(super) fn satisfies(&self, wanted: &Stamp) -> bool {
        let covers = |had: Option<u64>, wanted: Option<u64>| {
            had.unwrap_or(u64::MAX) >= wanted.unwrap_or(u64::MAX)
        };
        let had_enough =
            covers(self.microseconds, wanted.microseconds) && covers(self.nodes, wanted.nodes);
        self.is_of_this_solver()
            && self.problem == wanted.problem
            && (self.all_moves || !wanted.all_moves)
            && (wanted.tree.is_none() || self.tree == wanted.tree)
            && (self.asides || !wanted.asides)
            && (self.is_final || had_enough)
    }
}
