//! Positions and answers, as the page draws them.

use serde_json::{Value, json};

use crate::board::{Board, Colour};
use crate::format::Record;
use crate::format::figure::{Diagram, star_points};
use crate::problem::tree::Tree;
use crate::problem::{Problem, Rank};
use crate::report::numbering::{self, of_move, of_points};
use crate::report::solved::without_earlier_guess;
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
    let size = board.size();
    let outcomes = solution.moves.iter().flatten();
    Ok(json!({
        "player": solution.to_play.letter(),
        "goal": solution.goal,
        "question": question(solution.to_play, solution.goal),
        "sentence": answer_sentence(size, &[], solution),
        "outcome": solution.outcome,
        "proven": solution.proven,
        "ko": solution.ko,
        "move": solution.best_move.map(|it| of_move(size.width(), it)),
        "isOver": ending.is_some(),
        "isWorseKo": worth == Some(Worth::WorseKo),
        "needsNodes": judge.is_spent(),
        "reply": reply.or(solution.best_move.filter(|_| !solution.proven)).map(|it| of_move(size.width(), it)),
        "line": Vec::from_iter(solution.line.iter().map(|&it| of_move(size.width(), it))),
        "moves": Vec::from_iter(outcomes.map(|&(played, outcome)| (of_move(size.width(), played), outcome))),
        "owner": solution.defender().letter(),
        "attacks": solution.goal.attacks(),
        "target": of_points(size.width(), solution.target),
        "region": of_points(size.width(), solution.region),
        "safe": of_points(size.width(), solution.assumes.safe),
        "notes": remarks(board, solution),
        "rank": Rank::nearest(solution.difficulty).to_string(),
        "nodes": solution.nodes,
        "seconds": solution.seconds,
    }))
}
