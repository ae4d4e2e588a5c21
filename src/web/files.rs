//! The files that the page takes in and gives out.

use std::cell::Cell;

use serde_json::{Value, json};

use super::{TABLE_BYTES, record};
use crate::audit::Breadth;
use crate::collection::{Answer, Collection, Entry, Overrides, Place};
use crate::format::{Reader, SgfTree, write_terms};
use crate::problem::Problem;
use crate::problem::tree::Tree;
use crate::report::Exhibit;
use crate::report::reviewed::words::{account, headline};
use crate::report::solved::Solved;
use crate::review::{self, Brief, History, Mistake};
use crate::search::Budget;
use crate::solve::{Options, Solver};
use crate::survey::Surveyor;

/// A page holds its problems in memory.
const MOST_PROBLEMS: usize = 20_000;
const MOST_MESSAGES: usize = 20;

/// The position and its question, without its solution.
fn bare(problem: &Problem, comment: &str) -> String {
    let mut sgf = SgfTree::from_problem(problem);
    write_terms(&mut sgf, SgfTree::ROOT, problem);
    if !comment.is_empty() {
        sgf.push(SgfTree::ROOT, "C", comment);
    }
    sgf.to_string()
}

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
                    "sgf": bare(&record.problem, &record.variations.node(Tree::ROOT).comment),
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
    let (record, options) = (record(sgf)?, Options::within(Budget::nodes(nodes)));
    let answer = Answer::find(
        &mut Solver::new(TABLE_BYTES),
        &record,
        &options,
        None,
        Some(Breadth::ToRead),
    );
    let place = Place {
        file: String::new(),
        index: 1,
        name: String::new(),
    };
    let answer = answer.map_err(|error| error.to_string())?;
    Ok(Solved::new(&Entry { place, record }, &answer)
        .sgf()
        .to_string())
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
    let (mut history, done) = (History::default(), Cell::new(0.0));
    let brief = Brief {
        budget: Budget::nodes(review::DEFAULT_NODES),
        players: [true; 2],
    };
    for stretch in review::stretches(turns.len()) {
        history.extend(review::read(&mut surveyor, &turns[stretch], brief, || {
            done.set(done.get() + 1.0);
            progress(done.get() / turns.len() as f64);
        }));
    }
    Ok(json!({"mistakes": Vec::from_iter(history.findings().iter().map(mistake)), "stop": stop}))
}

fn mistake(it: &Mistake) -> Value {
    let turn = it.turn;
    let problem = Problem {
        name: Some(format!("Move {}", turn.number)),
        target: Some(it.target),
        ..Problem::new(turn.before, turn.colour)
    };
    json!({
        "headline": headline(it),
        "account": account(it),
        "sgf": bare(&problem, ""),
        "isProblem": it.proven && !it.is_waste(),
    })
}
