//! What SGF has no property for: a ko ban, a goal, a region, that all stones count, and the points of a
//! picture that may have been misread. Other programs pass these over.

use super::error::Repairs;
use super::setup;
use super::sgf::{SgfTree, sgf_point};
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::problem::{Note, Problem};

const KO: &str = "TSUMEGOKO";
const GOAL: &str = "TSUMEGOGOAL";
const ALL_STONES: &str = "TSUMEGOALL";
const REGION: &str = "TSUMEGOREGION";
pub const UNSURE: &str = "TSUMEGOUNSURE";

impl Problem {
    /// The position and its question as SGF, which a [`Reader`](crate::Reader) reads back the same.
    pub fn to_sgf(&self) -> String {
        self.commented_sgf("")
    }

    pub(crate) fn commented_sgf(&self, comment: &str) -> String {
        let mut sgf = SgfTree::from_problem(self);
        write_terms(&mut sgf, SgfTree::ROOT, self);
        sgf.push_text(SgfTree::ROOT, "C", comment);
        sgf.to_string()
    }
}

pub fn write_terms(sgf: &mut SgfTree, node: usize, problem: &Problem) {
    [KO, GOAL, ALL_STONES, REGION, UNSURE]
        .iter()
        .for_each(|name| sgf.remove(node, name));
    if let Some((point, _)) = problem.board.ko() {
        sgf.push(node, KO, sgf_point(point));
    }
    if let Some(goal) = problem.goal.map(|it| serde_json::json!(it)) {
        let (player, goal) = (problem.to_play.letter(), goal.as_str().unwrap_or_default());
        sgf.push(node, GOAL, format!("{player} {goal}"));
    }
    if problem.all_stones {
        sgf.push(node, ALL_STONES, "1");
    }
    for point in problem.region.unwrap_or_default() {
        sgf.push(node, REGION, sgf_point(point));
    }
    write_unsure(sgf, node, problem.unsure);
}

pub(super) fn write_unsure(sgf: &mut SgfTree, node: usize, points: Bitboard) {
    points
        .iter()
        .for_each(|point| sgf.push(node, UNSURE, sgf_point(point)));
}

pub(super) fn read_terms(sgf: &SgfTree, node: usize, problem: &mut Problem, repairs: &mut Repairs) {
    let size = problem.board.size();
    for property in sgf.properties(node) {
        let points = || setup::points(property, size).ok();
        let is_understood = match &*property.name {
            KO => points()
                .and_then(Bitboard::first)
                .and_then(|it| with_ko(&problem.board, it))
                .map(|board| problem.board = board),
            ALL_STONES => (property.value == "1").then(|| problem.all_stones = true),
            REGION => points().map(|points| *problem.region.get_or_insert_default() |= points),
            UNSURE => points().map(|points| problem.unsure |= points),
            GOAL => property.value.split_once(' ').and_then(|(colour, goal)| {
                let goal = serde_json::from_value(goal.into()).ok()?;
                if Colour::named(colour)? == problem.to_play {
                    problem.goal = Some(goal);
                }
                Some(())
            }),
            _ => Some(()),
        };
        if is_understood.is_none() {
            let cause = "does not fit the position, and was ignored";
            repairs.add(property.at, format!("{} {cause}", property.name));
        }
    }
    problem
        .notes
        .extend((!problem.unsure.is_empty()).then_some(Note::Unsure));
}

/// The same stones, just after a ko was taken at `point`.
fn with_ko(board: &Board, point: Point) -> Option<Board> {
    (Bitboard::around(point) & board.occupied())
        .iter()
        .find_map(|taker| {
            let (mut before, colour) = (*board, board.at(taker)?);
            before.set(taker, None);
            before.set(point, Some(!colour));
            let after = before.after(colour, &[Move::Play(taker)]).ok()?;
            (after.ko().is_some() && after.occupied() == board.occupied()).then_some(after)
        })
}
