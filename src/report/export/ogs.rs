//! The puzzle JSON of online-go.com, with the keys that its puzzle editor saves.

use serde_json::{Value, json};

use super::{Solved, offered, words};
use crate::board::{Colour, Point};
use crate::format::{SHAPES, sgf_point};
use crate::problem::Rank;
use crate::problem::tree::Branch;

/// The site counts ranks up from 30 kyu.
const ONE_KYU: i32 = 29;

pub fn json(solved: &Solved) -> Result<Value, &'static str> {
    let (tree, problem, name) = (
        super::tree(solved)?,
        solved.problem,
        solved.place.short_name(),
    );
    let rank = ONE_KYU + Rank::nearest(solved.solution.difficulty).0;
    let kind = ["tesuji", "life_and_death"][usize::from(solved.solution.goal.is_life_and_death())];
    let stones = |colour| String::from_iter(problem.board.stones(colour).iter().map(sgf_point));
    let (width, height) = (solved.size().width(), solved.size().height());
    let puzzle = json!({
        "mode": "puzzle",
        "name": name,
        "puzzle_type": kind,
        "puzzle_rank": rank.to_string(),
        "puzzle_description": words(tree.root(), solved).0,
        "puzzle_player_move_mode": "free",
        "puzzle_opponent_move_mode": "automatic",
        "width": width,
        "height": height,
        "initial_player": problem.to_play.to_string().to_lowercase(),
        "initial_state": {"black": stones(Colour::Black), "white": stones(Colour::White)},
        "move_tree": branch(solved, tree.root()),
    });
    Ok(
        json!({"name": name, "type": kind, "rank": rank, "width": width, "height": height, "puzzle": puzzle}),
    )
}

fn branch(solved: &Solved, it: Branch) -> Value {
    let (mut node, text, next) = (json!({"x": -1, "y": -1}), words(it, solved).0, offered(it));
    if let Some(point) = it.played.and_then(|it| it.1.point()) {
        node = json!({"x": point.x(), "y": point.y()});
        if !text.is_empty() {
            node["text"] = text.into();
        }
    }
    let mark = |(point, sign): &(Point, String)| {
        let shape = SHAPES.iter().find(|it| it.2 == sign);
        let marks = shape.map_or(json!({"letter": sign}), |it| json!({it.1: true}));
        json!({"x": point.x(), "y": point.y(), "marks": marks})
    };
    if !it.markup.is_empty() {
        node["marks"] = it.markup.iter().map(mark).collect();
    }
    match (next.is_empty(), it.right) {
        (false, _) => node["branches"] = next.iter().map(|&it| branch(solved, it)).collect(),
        (true, true) => node["correct_answer"] = true.into(),
        (true, false) => node["wrong_answer"] = true.into(),
    }
    node
}
