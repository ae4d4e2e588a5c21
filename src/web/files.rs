//! The files that the page takes in and gives out.

use serde_json::{Value, json};

use super::{TABLE_BYTES, record};
use crate::collection::{Collection, Entry, Overrides};
use crate::format::Reader;
use crate::problem::tree::Tree;
use crate::report::reviewed::words::{account, headline};
use crate::review::{DEFAULT_NODES, of_game};
use crate::search::Budget;
use crate::solve::{Options, Solver};
use crate::survey::Surveyor;

/// A page holds its problems in memory.
const MOST_PROBLEMS: usize = 20_000;
const MOST_MESSAGES: usize = 20;

fn contents(collection: Collection) -> Value {
    let (mut problems, mut errors, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for entry in collection.entries() {
        match entry {
            _ if problems.len() == MOST_PROBLEMS => {
                errors.push(format!("only the first {MOST_PROBLEMS} problems were read, which is the limit of the page"));
                break;
            }
            Ok(Entry { place, mut record }) => {
                warnings.extend(record.warnings.iter().map(ToString::to_string));
                record.problem.name = Some(place.short_name());
                problems.push(json!({
                    "name": place.short_name(),
                    "sgf": record.problem.commented_sgf(&record.variations.node(Tree::ROOT).comment),
                    "game": record.is_game.then(|| record.sgf.to_string()),
                }));
            }
            Err(failure) => errors.push(failure.to_string()),
        }
        warnings.truncate(MOST_MESSAGES);
        errors.truncate(MOST_MESSAGES);
    }
    json!({"problems": problems, "errors": errors, "warnings": warnings})
}

pub fn starter() -> Value {
    contents(Collection::find(&[], None, Overrides::default()))
}

pub fn read(name: &str, bytes: &[u8]) -> Value {
    contents(Collection::of_bytes(name, bytes))
}

pub fn tree(sgf: &str, nodes: u64) -> Result<String, String> {
    let lesson = Solver::new(TABLE_BYTES).tree(&record(sgf)?, Budget::nodes(nodes));
    Ok(lesson.map_err(|error| error.to_string())?.sgf)
}

pub fn certificate(sgf: &str, nodes: u64) -> Result<String, String> {
    let options = Options::within(Budget::nodes(nodes));
    let found = Solver::new(TABLE_BYTES).certify(&record(sgf)?.problem, &options);
    let (_, line) = found.map_err(|error| error.to_string())?;
    Ok(line.ok_or("there is no certificate for a guess, or for a very large proof")? + "\n")
}

pub fn review(sgf: &str, progress: impl Fn(f64)) -> Result<Value, String> {
    let game = Reader::new("game", sgf.as_bytes()).games().next();
    let game = game
        .ok_or("there is no game")?
        .map_err(|error| error.to_string())?;
    let ((turns, stop), mut surveyor) = (game.turns(), Surveyor::within(TABLE_BYTES));
    let budget = Budget::nodes(DEFAULT_NODES);
    let mistakes = of_game(&mut surveyor, &turns, budget, progress);
    let mistakes = mistakes.iter().map(|it| {
        json!({
            "headline": headline(it),
            "account": account(it),
            "sgf": it.problem().to_sgf(),
            "isProblem": it.proven && !it.is_waste(),
        })
    });
    Ok(json!({"mistakes": Vec::from_iter(mistakes), "stop": stop}))
}
