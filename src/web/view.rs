//! Positions and answers, as the page draws them.

use serde_json::{Value, json};

use super::questions;
use crate::board::{Bitboard, Board, Colour, Move, Size};
use crate::format::Record;
use crate::format::figure::{Tone, star_points};
use crate::problem::tree::Tree;
use crate::problem::{Outcome, Problem, Solution};
use crate::report::numbering::{self, of_move, of_points};
use crate::report::page::{of_view, outcome_names};
use crate::report::reason;
use crate::report::solved::{json::view, without_earlier_guess};
use crate::report::words::{answer_sentence, question, question_of_status, remarks};
use crate::solve::{Judge, Options};
use crate::teach::asides::view_of;

fn stones(board: &Board) -> Value {
    let [black, white] = Colour::BOTH.map(|it| of_points(board.size().width(), board.stones(it)));
    json!({"black": black, "white": white})
}

pub fn position(record: &Record) -> Value {
    let Problem {
        board,
        to_play,
        target,
        ..
    } = record.problem;
    let (size, fight) = (board.size(), target.unwrap_or_default());
    let view = view_of(&board, fight.spread(board.points(), 1), Bitboard::EMPTY);
    json!({
        "name": record.problem.name().unwrap_or_default(),
        "preface": without_earlier_guess(&record.variations.node(Tree::ROOT).comment),
        "width": size.width(),
        "height": size.height(),
        "stars": of_points(size.width(), star_points(size)),
        "view": of_view(view),
        "stones": stones(&board),
        "player": to_play.letter(),
        "target": of_points(size.width(), target.unwrap_or_default()),
    })
}

pub fn replay(problem: &Problem, moves: &[isize]) -> Result<Value, String> {
    let moves = numbering::moves(problem.board.size(), moves)?;
    Ok(stones(&problem.board.after(problem.to_play, &moves)?))
}

/// Each move with its outcome and its colour: the best there is, the worst, or between.
fn choices(size: Size, solution: &Solution) -> Vec<Value> {
    let worst = Outcome::best_for(!solution.goal.attacks());
    let choice = |&(played, outcome): &(Move, Outcome)| {
        let tone = match outcome {
            Outcome::Unknown => Tone::Fair,
            _ if outcome == worst => Tone::Bad,
            _ if outcome == solution.outcome => Tone::Good,
            _ => Tone::Warning,
        };
        json!({"at": of_move(size.width(), played), "tone": tone, "outcome": outcome})
    };
    solution.moves.iter().flatten().map(choice).collect()
}

pub fn answer(judge: &mut Judge, options: &Options) -> Result<Value, String> {
    let (problem, line) = (&judge.problem().clone(), &options.after[..]);
    let solution = &judge.explained(options).map_err(|it| it.to_string())?;
    let (size, player) = (problem.board.size(), solution.to_play);
    let asks_status = line.is_empty() && solution.is_settled();
    let question = match asks_status {
        true => question_of_status(player, solution.goal),
        false => question(player, solution.goal, solution.all_stones),
    };
    // Another reading is offered as a button, and not by its flags.
    let answered = Solution {
        runner_up: None,
        ..solution.clone()
    };
    Ok(json!({
        "solution": view(size, solution),
        "question": question,
        "questions": if line.is_empty() { questions::offered(problem, solution) } else { Vec::new() },
        "status": asks_status.then_some(solution.outcome),
        "outcomes": outcome_names(solution),
        "sentence": answer_sentence(size, &[], solution),
        "why": (solution.why.as_ref()).map_or_else(String::new, |it| reason::in_words(size, player, it)),
        "remarks": remarks(&problem.board, &answered),
        "choices": choices(size, solution),
        "needsNodes": judge.is_spent(),
    }))
}
