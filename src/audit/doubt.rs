//! Telling when a proof answers another question than the file asks.

use super::book::Branch;
use super::judge::{Judge, then};
use super::{Finding, Kind};
use crate::board::{Bitboard, Move};
use crate::problem::{Outcome, Problem, Solution};
use crate::solve::Study;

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
    /// The file and the proof differ after this line, and the target is one string that was inferred.
    OneString(Vec<Move>),
    /// So many first moves work that the file must be choosing between them for their points.
    Loose,
    OutOfBudget,
}

impl Doubt {
    /// Why the file may be right about `line` after all, although the proof disagrees.
    pub(super) fn about_fault(
        judge: &mut Judge,
        line: &[Move],
        evidence: &[Move],
    ) -> Option<Doubt> {
        let Study {
            problem, solution, ..
        } = &judge.study;
        if problem.target.is_none() && !solution.goal.is_life_and_death() {
            return Some(Doubt::OneString(line.to_vec()));
        }
        match judge.needs_way_out(line) {
            Some(true) => return Some(Doubt::WayOut(line.to_vec())),
            Some(false) => {}
            None => return Some(Doubt::OutOfBudget),
        }
        let saves = !judge.study.solution.goal.attacks() && judge.keeps(line, &[]) == Some(true);
        let (played, target) = (then(line, evidence), judge.study.solution.target);
        let loses_stones = (line.len()..=played.len())
            .filter_map(|count| judge.board_after(&played[..count]))
            .any(|board| !(target - board.occupied()).is_empty());
        (saves && loses_stones).then(|| Doubt::PartialLife(line.to_vec()))
    }
}

/// A reason not to trust the solution with the tree at all. A pass that is not judged within its nodes is none.
pub fn about(judge: &mut Judge, nodes_for_a_pass: u64) -> Option<Doubt> {
    if !judge.study.solution.proven
        && (judge.study.is_spent() || judge.study.solution.outcome == Outcome::Unknown)
    {
        return Some(Doubt::Unproven);
    }
    if judge.is_hopeless() {
        return Some(Doubt::Hopeless);
    }
    match judge.is_settled_within(nodes_for_a_pass) {
        Some(true) => Some(Doubt::Settled),
        _ if !judge.study.solution.proven => Some(Doubt::Unproven),
        None if judge.study.is_spent() => Some(Doubt::OutOfBudget),
        _ => None,
    }
}

/// Grows the one frame of a tree that is to be written round the file's lines, or says why it cannot.
pub fn about_the_frame(judge: &mut Judge, book: &Branch) -> Option<Doubt> {
    if judge.make_room_for(points_that_count(&[], book)) != Some(true) {
        return Some(Doubt::Unproven);
    }
    reply_beyond_frame(judge, &[], book)
}

/// A reason to think that the file is about other stones.
pub fn about_the_target(judge: &mut Judge, book: &Branch) -> Option<Doubt> {
    let Study {
        problem, solution, ..
    } = &judge.study;
    if is_question_sure(problem, solution) {
        return None;
    }
    let mut moves = Vec::from_iter(book.next_moves());
    moves.sort_by_key(|&it| Some(it) != solution.best_move);
    match moves
        .iter()
        .any(|&it| judge.keeps(&[], &[it]) == Some(true))
    {
        true => None,
        false if judge.study.is_spent() => Some(Doubt::OutOfBudget),
        false => Some(Doubt::OtherQuestion),
    }
}

/// The points of the right lines, and of the early replies.
fn points_that_count(line: &[Move], branch: &Branch) -> Bitboard {
    let is_early_reply = line.len() < EARLY && !line.len().is_multiple_of(2);
    Bitboard::union(branch.moves.iter().map(|(played, next)| {
        let own = played.point().filter(|_| next.right || is_early_reply);
        Bitboard::from_iter(own) | points_that_count(&then(line, &[*played]), next)
    }))
}

fn reply_beyond_frame(judge: &mut Judge, line: &[Move], branch: &Branch) -> Option<Doubt> {
    if line.len() >= EARLY || !judge.is_in_frame(line) {
        return None;
    }
    let own = (line.len() % 2 == 1).then(|| denied_reply(judge, line, branch));
    let mut moves = branch.moves.iter();
    (own.flatten()).or_else(|| {
        moves.find_map(|(it, next)| reply_beyond_frame(judge, &then(line, &[*it]), next))
    })
}

/// An early reply to `line` just outside its frame: the author sees a resource that the frame denies.
pub fn denied_reply(judge: &mut Judge, line: &[Move], branch: &Branch) -> Option<Doubt> {
    if line.len() >= EARLY || judge.study.problem.region.is_some() {
        return None;
    }
    judge.in_frame_of(line, |study| {
        let region = study.siege.region().points;
        // A move far away only stands for a pass.
        let near = (region.adjacent() | region.diagonal()) - region;
        let replies = branch
            .next_moves()
            .filter(|it| it.point().is_some_and(|it| near.contains(it)));
        let mut lines = replies.map(|reply| then(line, &[reply]));
        lines
            .find(|it| !study.siege.front.prover.holds(it))
            .map(Doubt::LeavesFrame)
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
