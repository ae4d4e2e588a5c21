//! A problem's position as it was read, in JSON.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::board::Colour;
use crate::problem::Problem;

#[derive(serde::Serialize)]
pub struct PositionView {
    /// One number, unless the board is not square.
    size: Value,
    stones: BTreeMap<Colour, Vec<String>>,
    unsure: Vec<String>,
}

pub fn view(problem: &Problem) -> PositionView {
    let size = problem.board.size();
    let (width, height) = (size.width(), size.height());
    let stones = Colour::BOTH.map(|it| (it, size.vertices(problem.board.stones(it))));
    PositionView {
        size: if width == height {
            json!(width)
        } else {
            json!([width, height])
        },
        stones: stones.into(),
        unsure: size.vertices(problem.unsure),
    }
}
