//! Turns the reading of the chosen string into a solution.

use super::choice::Choice;
use super::options::Options;
use crate::board::{Bitboard, Board, Move};
use crate::capture::{Effect, Tactician};
use crate::framing::Quarry;
use crate::problem::{Frame, Goal, Ko, Outcome, Problem, Solution};

/// For a question about a string that is known to be the target.
const THOROUGH: u64 = 4_000_000;
const PER_MOVE: u64 = 30_000;

const OTHER_STRINGS: &str =
    "Other strings are at stake too; mark the target to be sure of the question.";
const ONE_STONE: &str = "Only one stone is at stake; mark the target to be sure of the question.";

fn outcome(for_killer: Effect) -> Outcome {
    match for_killer {
        Effect::Success => Outcome::Dead,
        Effect::GoodKo | Effect::BadKo => Outcome::Ko,
        Effect::Failure => Outcome::Alive,
        Effect::Unknown => Outcome::Unknown,
    }
}

pub fn answer(
    tactician: &mut Tactician,
    problem: &Problem,
    choice: &Choice,
    options: &Options,
) -> Result<Solution, String> {
    let (quarry, mut reading, is_later) = (
        choice.main.quarry,
        choice.main.first,
        !options.after.is_empty(),
    );
    let board = &problem.board.after(problem.to_play, &options.after)?;
    let mover = problem.to_play.after(options.after.len());
    let kills = mover == quarry.killer;
    let is_captured = reading.guess.seen_by(kills) == Effect::Success;
    if is_later || (!is_captured && !choice.in_doubt && !tactician.meter.is_spent()) {
        // The ladder that leaves the diagram is the last resort.
        if problem.region.is_none() && problem.target.is_some() {
            tactician.area = board.points();
        }
        let deeper = tactician.read(board, quarry, mover, THOROUGH);
        let gained = deeper.guess.seen_by(kills) >= reading.guess.seen_by(kills);
        if is_later || (gained && deeper.nodes > reading.nodes / 2) {
            reading = deeper;
        }
    }
    let fate = reading.guess.seen_by(kills);
    let goal = match choice.goal(problem) {
        goal if mover == problem.to_play => goal,
        _ if kills => Goal::Capture,
        _ => Goal::Escape,
    };
    let doubt = (choice.in_doubt.then_some(OTHER_STRINGS))
        .or(choice.is_slight(problem).then_some(ONE_STONE));
    let lacks_threat = reading.guess == Effect::BadKo;
    let mut solution = Solution {
        to_play: mover,
        outcome: outcome(fate),
        line: tactician.main_line(
            board,
            quarry,
            (mover, reading),
            2 * reading.nodes + PER_MOVE,
        ),
        proven: fate == Effect::Success
            && doubt.is_none()
            && quarry.friend.is_none()
            && tactician.proves(board, quarry, mover, THOROUGH),
        best_move: reading.best_move.filter(|&played| played != Move::Pass),
        ko: (outcome(fate) == Outcome::Ko).then(|| Ko::needing(lacks_threat.into(), mover)),
        ..Solution::unknown(problem, goal, quarry.stones)
    };
    solution.frame.region = board.points();
    if reading.effect == Effect::Unknown && reading.guess == Effect::Failure {
        solution.suggest(tactician.candidates(board, quarry, mover).first().copied());
    }
    if fate == Effect::Failure && goal == Goal::Race {
        look_for_seki(tactician, board, quarry, &mut solution);
    }
    let remark = doubt.or(solution.proven.then_some(Frame::NO_ASSUMPTION));
    solution.notes.extend(remark.map(String::from));
    if let Some(friend) = quarry.friend.map(|friend| board.size().vertex(friend)) {
        (solution.notes).push(format!(
            "The question is whether the target connects to {friend}."
        ));
    } else if fate != Effect::Success {
        solution.notes.push(format!(
            "The attacker tried only likely moves, and gave up on a string with more than {} liberties.",
            quarry.liberty_bound
        ));
    }
    if options.all_moves {
        weigh_all_moves(tactician, board, quarry, &mut solution);
    }
    Ok(solution)
}

/// A race that cannot be won may still be drawn.
fn look_for_seki(
    tactician: &mut Tactician,
    board: &Board,
    quarry: Quarry,
    solution: &mut Solution,
) {
    let (target, killers) = (board.string(quarry.stone), board.stones(quarry.killer));
    let liberties = board.liberties(target);
    let touching = (target.adjacent() & killers).flood(killers).components();
    let sharing = touching.filter(|&string| board.liberties(string).intersects(liberties));
    let own = sharing.min_by_key(|&string| (board.liberties(string) - liberties).len());
    let Some(own) = own.and_then(Bitboard::first) else {
        return;
    };
    let saved = tactician.survive_race(board, own, quarry.stone, PER_MOVE);
    let is_closed =
        |string: Bitboard| string.spread(board.empty(), 4) == string.flood(board.empty());
    if saved.guess == Effect::Success && is_closed(board.string(own)) && is_closed(target) {
        solution.outcome = Outcome::Seki;
        solution.suggest(saved.best_move);
    }
}

fn weigh_all_moves(
    tactician: &mut Tactician,
    board: &Board,
    quarry: Quarry,
    solution: &mut Solution,
) {
    let (mover, best) = (solution.to_play, solution.outcome);
    let mut moves = tactician.candidates(board, quarry, mover);
    moves.retain(|&played| Some(played) != solution.best_move);
    let mut outcomes = Vec::from_iter(solution.best_move.map(|played| (played, best)));
    for played in moves.into_iter().chain([Move::Pass]) {
        if let Some(it) = tactician.read_after(board, quarry, (mover, played), PER_MOVE) {
            let is_spent = tactician.meter.is_spent();
            let effect = if is_spent { it.effect } else { it.guess };
            outcomes.push((played, outcome(effect.seen_by(mover == quarry.killer))));
        }
    }
    outcomes.sort_by_key(|&(_, outcome)| outcome != best);
    let best_moves = outcomes
        .iter()
        .filter(|it| it.1 == best && it.0 != Move::Pass);
    solution.best_moves = Some(best_moves.map(|it| it.0).collect());
    solution.moves = Some(outcomes);
}
