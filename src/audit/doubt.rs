//! Telling when a proof answers another question than the file asks.

use super::book::Branch;
use super::judge::{Judge, then};
use super::{Finding, Kind};
use crate::board::{Bitboard, Move};
use crate::problem::{Outcome, Problem, Solution};

/// A reply this early in a line bears on the first move.
const EARLY: usize = 4;
const MOST_UNLISTED: usize = 4;

/// Why a tree is not judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The file has no line that it calls right.
    NoSolution,
    Unproven,
    /// The side to play fails whatever it plays.
    Hopeless,
    /// The side to play gets the outcome without playing.
    Settled,
    /// None of the file's first moves works, and the target is a guess.
    OtherQuestion,
    /// A line that the verdict depends on leaves the frame.
    LeavesFrame(Vec<Move>),
    /// The file and the proof differ after this line, and the proof has the target escape or join
    /// stones that are taken to be safe.
    WayOut(Vec<Move>),
    /// This line is called wrong, and saves only a part of the target.
    PartialLife(Vec<Move>),
    /// So many first moves work that the file must be choosing between them for their points.
    Loose,
    OutOfBudget,
}

impl Doubt {
    /// Why a question about `line` got no answer.
    pub(super) fn unanswered(judge: &Judge, line: &[Move]) -> Doubt {
        if judge.study.is_spent() {
            Doubt::OutOfBudget
        } else {
            Doubt::LeavesFrame(line.to_vec())
        }
    }

    /// Why the file may be right about `line` after all, although the proof disagrees.
    pub(super) fn about_fault(
        judge: &mut Judge,
        line: &[Move],
        evidence: &[Move],
    ) -> Option<Doubt> {
        if judge.study.needs_way_out(line) {
            return Some(Doubt::WayOut(line.to_vec()));
        }
        let saves = !judge.study.solution.goal.attacks() && judge.keeps(line, &[]) == Some(true);
        let (played, target) = (then(line, evidence), judge.study.solution.target);
        let loses_stones = (line.len()..=played.len())
            .filter_map(|count| judge.board_after(&played[..count]))
            .any(|board| !(target - board.occupied()).is_empty());
        (saves && loses_stones).then(|| Doubt::PartialLife(line.to_vec()))
    }
}

/// A reason not to judge the tree at all.
pub fn about(judge: &mut Judge, problem: &Problem, book: &Branch) -> Option<Doubt> {
    if !judge.study.solution.proven
        && (judge.study.is_spent() || judge.study.solution.outcome == Outcome::Unknown)
    {
        return Some(Doubt::Unproven);
    }
    if judge.is_hopeless() {
        return Some(Doubt::Hopeless);
    }
    match judge.is_settled(&[]) {
        Some(true) => return Some(Doubt::Settled),
        _ if !judge.study.solution.proven => return Some(Doubt::Unproven),
        None => return Some(Doubt::OutOfBudget),
        Some(false) => {}
    }
    if judge.make_room_for(points_that_count(&[], book)) != Some(true) {
        return Some(Doubt::Unproven);
    }
    if problem.region.is_none()
        && let Some(line) = reply_beyond_frame(judge, &[], book)
    {
        return Some(Doubt::LeavesFrame(line));
    }
    let any_works = book
        .next_moves()
        .any(|played| judge.keeps(&[], &[played]) == Some(true));
    if !any_works && !is_question_sure(problem, &judge.study.solution) {
        return Some(if judge.study.is_spent() {
            Doubt::OutOfBudget
        } else {
            Doubt::OtherQuestion
        });
    }
    None
}

/// The points of the right lines, and of the early replies.
fn points_that_count(line: &[Move], branch: &Branch) -> Bitboard {
    let is_early_reply = line.len() < EARLY && !line.len().is_multiple_of(2);
    Bitboard::union(branch.moves.iter().map(|(played, next)| {
        let own = played.point().filter(|_| next.right || is_early_reply);
        Bitboard::from_iter(own) | points_that_count(&then(line, &[*played]), next)
    }))
}

/// An early reply just outside the frame: the author sees a resource there that the frame denies.
fn reply_beyond_frame(judge: &mut Judge, line: &[Move], branch: &Branch) -> Option<Vec<Move>> {
    let region = judge.study.solution.frame.region;
    let is_reply = !line.len().is_multiple_of(2);
    let mut moves = branch.moves.iter().filter(|_| line.len() < EARLY);
    moves.find_map(|(played, next)| {
        let line = then(line, &[*played]);
        let Some(point) = played.point().filter(|&point| !region.contains(point)) else {
            return reply_beyond_frame(judge, &line, next);
        };
        // A move far away only stands for a pass.
        let is_near = (region.adjacent() | region.diagonal()).contains(point);
        let is_denied = is_reply && is_near && judge.keeps(&line, &[]).is_none();
        (is_denied && !judge.study.is_spent()).then_some(line)
    })
}

/// Whether the findings list more solutions than a problem about this target would have.
pub fn is_loose(problem: &Problem, solution: &Solution, findings: &[Finding]) -> bool {
    let unlisted = findings
        .iter()
        .filter(|it| it.kind == Kind::UnlistedSolution);
    unlisted.count() > MOST_UNLISTED && !is_question_sure(problem, solution)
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
    (inside - solution.frame.region).is_empty() && (board.stones(!attacker) - inside).is_empty()
}
