//! New problems for Train.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{files, record};
use crate::problem::{Outcome, Rank, Theme};
use crate::solve::Solver;
use crate::teach::compose::{Model, Request};

/// The composer has a worker of its own, beside the one that searches.
const TABLE_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
pub struct Order {
    seed: u64,
    ranks: [i32; 2],
    theme: Option<Theme>,
    /// The SGF of a problem to vary. Its own rank then counts.
    like: Option<String>,
}

/// One attempt, which may give nothing.
pub fn attempt(order: Order) -> Result<Value, String> {
    let (solver, mut request) = (&mut Solver::new(TABLE_BYTES), Request::default());
    match order.theme {
        Some(Theme::Ko) => request.outcomes.push(Outcome::Ko),
        Some(Theme::Seki) => request.outcomes.push(Outcome::Seki),
        theme => request.themes.extend(theme),
    }
    match order.like {
        Some(sgf) => match Model::of(solver, &record(&sgf)?.problem) {
            Ok(model) => request.models.push(model),
            Err(_) => return Ok(Value::Null),
        },
        None => {
            let [from, to] =
                (order.ranks).map(|it| Rank(it).clamp(Rank::BEGINNER, Rank::STRONGEST));
            request.ranks = Some(from.min(to)..=to);
        }
    }
    let made = request.compose(solver, order.seed, || false);
    Ok(json!(made.map(
        |it| json!({"id": files::id(&it), "name": "", "sgf": it.to_sgf()})
    )))
}
