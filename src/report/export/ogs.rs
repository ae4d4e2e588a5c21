//! The puzzle JSON of online-go.com, with the keys that its puzzle editor saves.

use serde_json::{Value, json};

use super::{Branch, Puzzle};
use crate::board::{Bitboard, Colour};
use crate::format::sgf_point;
use crate::problem::{Rank, Solution};
use crate::report::Diagram;

/// The site counts ranks up from 30 kyu.
const ONE_KYU: i32 = 29;

pub fn json(Puzzle { problem, start }: &Puzzle, name: &str, solution: Option<&Solution>) -> Value {
    let (board, size) = (&problem.board, problem.board.size());
    let rank = ONE_KYU + Rank::nearest(solution.map_or(0.0, |it| it.difficulty)).0;
    let is_tesuji = solution.is_some_and(|it| !it.goal.is_life_and_death());
    let kind = if is_tesuji {
        "tesuji"
    } else {
        "life_and_death"
    };
    let stones = |colour| String::from_iter(board.stones(colour).iter().map(sgf_point));
    let mut view = Diagram::new(board);
    view.crop(board.occupied() | points(start));
    let mut move_tree = branch(start);
    if let Some(target) = problem.target {
        let mark = |it: crate::board::Point| json!({"x": it.x(), "y": it.y(), "marks": {"triangle": true}});
        move_tree["marks"] = target.iter().map(mark).collect();
    }
    json!({
        "name": name,
        "type": kind,
        "rank": rank,
        "width": size.width(),
        "height": size.height(),
        "puzzle": {
            "mode": "puzzle",
            "name": name,
            "puzzle_type": kind,
            "puzzle_rank": rank.to_string(),
            "puzzle_description": start.comment,
            "puzzle_player_move_mode": "free",
            "puzzle_opponent_move_mode": "automatic",
            "width": size.width(),
            "height": size.height(),
            "bounds": {
                "left": view.columns().start(),
                "right": view.columns().end(),
                "top": view.rows().start(),
                "bottom": view.rows().end(),
            },
            "initial_player": problem.to_play.to_string().to_lowercase(),
            "initial_state": {"black": stones(Colour::Black), "white": stones(Colour::White)},
            "move_tree": move_tree,
        },
    })
}

fn points(branch: &Branch) -> Bitboard {
    Bitboard::from_iter(branch.played.map(|it| it.1))
        | Bitboard::union(branch.branches.iter().map(points))
}

fn branch(it: &Branch) -> Value {
    let (x, y) = it
        .played
        .map_or((-1, -1), |(_, at)| (at.x() as i32, at.y() as i32));
    let mut node = json!({"x": x, "y": y});
    if it.played.is_some() && !it.comment.is_empty() {
        node["text"] = it.comment.as_str().into();
    }
    match (it.branches.is_empty(), it.right) {
        (false, _) => node["branches"] = it.branches.iter().map(branch).collect(),
        (true, true) => node["correct_answer"] = true.into(),
        (true, false) => node["wrong_answer"] = true.into(),
    }
    node
}
