//! Positions and answers, as the page draws them.

use serde_json::{Value, json};

use crate::board::{Board, Colour};
use crate::format::Record;
use crate::format::figure::{Diagram, star_points};
use crate::problem::Problem;
use crate::problem::tree::Tree;
use crate::report::numbering::{self, of_points};
use crate::report::solved::{json::view, without_earlier_guess};
use crate::report::words::{answer_sentence, question, remarks};
use crate::solve::{Judge, Options, Worth};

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
    let (size, mut view) = (board.size(), Diagram::new(&board));
    view.crop(board.occupied().spread(board.points(), 1));
    let (columns, rows) = (view.columns(), view.rows());
    json!({
        "name": record.problem.name().unwrap_or_default(),
        "preface": without_earlier_guess(&record.variations.node(Tree::ROOT).comment),
        "width": size.width(),
        "height": size.height(),
        "stars": of_points(size.width(), star_points(size)),
        "view": [columns.start(), rows.start(), columns.end(), rows.end()],
        "stones": stones(&board),
        "player": to_play.letter(),
        "target": of_points(size.width(), target.unwrap_or_default()),
    })
}

pub fn replay(problem: &Problem, moves: &[isize]) -> Result<Value, String> {
    let moves = numbering::moves(problem.board.size(), moves)?;
    Ok(stones(&problem.board.after(problem.to_play, &moves)?))
}

pub fn answer(judge: &mut Judge, options: &Options) -> Result<Value, String> {
    let (board, line) = (&judge.problem().board.clone(), &options.after[..]);
    let solution = &judge.solve(options).map_err(|it| it.to_string())?;
    let (reply, ending) = (judge.resistance(line), judge.ending(line));
    let worth = line
        .split_last()
        .and_then(|(&last, before)| judge.worth(before, last));
    let reply = reply.or(solution.best_move.filter(|_| !solution.proven));
    Ok(json!({
        "solution": view(board.size(), solution),
        "question": question(solution.to_play, solution.goal),
        "sentence": answer_sentence(board.size(), &[], solution),
        "remarks": remarks(board, solution),
        "attacks": solution.goal.attacks(),
        "reply": reply.map(|it| board.size().move_name(it)),
        "isOver": ending.is_some(),
        "isWorseKo": worth == Some(Worth::WorseKo),
        "needsNodes": judge.is_spent(),
    }))
}
