//! Telling when a proof answers another question than the file asks.

use super::{Branch, Finding, FindingKind};
use crate::board::Move;
use crate::problem::{Outcome, Problem, Solution};
use crate::solve::{Judge, then};

const MOST_UNLISTED: usize = 4;

/// Why a tree is not judged.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Undecided {
    /// The file has no line that it calls right.
    NoSolution,
    /// The problem is not proven.
    Unproven,
    /// The side to play fails whatever it plays.
    Hopeless,
    /// The side to play gets the outcome without playing.
    Settled,
    /// None of the file's first moves works, and the target is a guess.
    OtherQuestion,
    /// The fight after this line is too open to prove.
    TooOpen(#[serde(skip)] Vec<Move>),
    /// The file and the proof differ after this line, and the proof has the target escape or join
    /// stones that are taken to be safe.
    WayOut(#[serde(skip)] Vec<Move>),
    /// This line is called wrong, and saves only a part of the target.
    PartialLife(#[serde(skip)] Vec<Move>),
    /// The file and the proof differ after this line, and the target is one string that was inferred.
    OneString(#[serde(skip)] Vec<Move>),
    /// So many first moves work that the file must be choosing between them for their points.
    Loose,
    /// The budget ran out before every move was judged.
    OutOfBudget,
}

impl Undecided {
    /// A reason not to trust the solution with the tree at all. A pass that is not judged is none.
    pub(crate) fn about_the_problem(judge: &mut Judge, solution: &Solution) -> Option<Undecided> {
        match judge.is_settled(&[]) {
            Some(true) if solution.outcome == Outcome::best_for(!solution.goal.attacks()) => {
                Some(Undecided::Hopeless)
            }
            Some(true) => Some(Undecided::Settled),
            _ if judge.outcome(&[]).is_none() => Some(Undecided::Unproven),
            _ => None,
        }
    }

    /// A reason to think that the file is about other stones.
    pub(crate) fn about_the_target(
        judge: &mut Judge,
        solution: &Solution,
        book: Branch,
    ) -> Option<Undecided> {
        let mut moves = Vec::from_iter(book.next_moves());
        moves.sort_by_key(|&it| Some(it) != solution.best_move);
        let fits = is_question_sure(judge.problem(), solution)
            || moves.iter().any(|&it| judge.keeps(&[it]) == Some(true));
        (!fits).then(|| {
            [Undecided::OtherQuestion, Undecided::OutOfBudget][usize::from(judge.is_spent())]
                .clone()
        })
    }

    /// Whether the remarks list more solutions than a problem about this target would have.
    pub(super) fn about_the_remarks(
        problem: &Problem,
        solution: &Solution,
        remarks: &[Finding],
    ) -> Option<Undecided> {
        let unlisted = remarks
            .iter()
            .filter(|it| it.kind == FindingKind::UnlistedSolution);
        (unlisted.count() > MOST_UNLISTED && !is_question_sure(problem, solution))
            .then_some(Undecided::Loose)
    }

    /// Why the file may be right about `line` after all, although the proof disagrees.
    pub(super) fn about_a_fault(
        judge: &mut Judge,
        solution: &Solution,
        line: &[Move],
        evidence: &[Move],
    ) -> Option<Undecided> {
        if judge.problem().target.is_none() && !solution.goal.is_life_and_death() {
            return Some(Undecided::OneString(line.to_vec()));
        }
        match judge.needs_way_out(line) {
            Some(true) => return Some(Undecided::WayOut(line.to_vec())),
            Some(false) => {}
            None => return Some(Undecided::OutOfBudget),
        }
        let saves = !solution.goal.attacks() && judge.keeps(line) == Some(true);
        let played = then(line, evidence);
        let loses_stones = (line.len()..=played.len())
            .filter_map(|count| judge.board_after(&played[..count]))
            .any(|board| !(solution.target - board.occupied()).is_empty());
        (saves && loses_stones).then(|| Undecided::PartialLife(line.to_vec()))
    }
}

fn is_question_sure(problem: &Problem, solution: &Solution) -> bool {
    problem.target.is_some() || is_walled_in(problem, solution)
}

/// Whether the attacker's stones shut in all of the defender's.
fn is_walled_in(problem: &Problem, solution: &Solution) -> bool {
    let board = &problem.board;
    let attacker = !solution.defender();
    let inside = solution
        .target
        .flood(board.points() - board.stones(attacker));
    (inside - solution.region).is_empty() && (board.stones(!attacker) - inside).is_empty()
}
