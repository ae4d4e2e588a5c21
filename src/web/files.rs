//! The files that the page takes in and gives out.

use serde_json::{Value, json};

use super::{TABLE_BYTES, drills, record};
use crate::board::{Bitboard, Move};
use crate::collection::{Collection, Entry, Overrides};
use crate::format::Reader;
use crate::problem::tree::Tree;
use crate::problem::{Problem, Theme};
use crate::report::numbering::of_move;
use crate::report::page::position_id;
use crate::report::reviewed::words::{account, headline, kind, lines, results};
use crate::review::{DEFAULT_NODES, Mistake, of_game};
use crate::search::Budget;
use crate::solve::{Options, Solver};
use crate::survey::Surveyor;
use crate::teach::drill;

/// A page holds its problems in memory.
const MOST_PROBLEMS: usize = 20_000;
const MOST_MESSAGES: usize = 20;

/// It stays the same when a problem is renamed, moved or given other words.
pub fn id(problem: &Problem) -> String {
    let target = problem.target.and_then(Bitboard::first);
    let target = target.map(|it| problem.board.size().vertex(it));
    position_id(problem) + &target.unwrap_or_default()
}

/// `FILE:LINE:COLUMN: cause` as `FILE: cause`, since the page shows no text to look that up in.
fn without_position(message: impl ToString) -> String {
    fn shortened(place: &str) -> Option<&str> {
        let (rest, number) = place.rsplit_once(':')?;
        number.parse::<u32>().ok().map(|_| rest)
    }
    let message = message.to_string();
    let mut ends = message.match_indices(": ").map(|it| message.split_at(it.0));
    let found =
        ends.find_map(|(place, cause)| Some([shortened(shortened(place)?)?, cause].concat()));
    found.unwrap_or(message)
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
                warnings.extend(record.warnings.iter().map(without_position));
                record.problem.name = Some(place.short_name());
                problems.push(json!({
                    "id": id(&record.problem),
                    "name": place.short_name(),
                    "sgf": record.problem.commented_sgf(&record.variations.node(Tree::ROOT).comment),
                    "game": record.is_game.then(|| record.sgf.to_string()),
                }));
            }
            Err(failure) => errors.push(without_position(failure)),
        }
        warnings.truncate(MOST_MESSAGES);
        errors.truncate(MOST_MESSAGES);
    }
    json!({"problems": problems, "errors": errors, "warnings": warnings})
}

pub fn starter() -> Value {
    let mut starter = contents(Collection::find(&[], None, Overrides::default()));
    starter["themes"] = json!(Theme::ALL);
    starter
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
    let game = game.ok_or("there is no game")?.map_err(without_position)?;
    let ((turns, stop), mut surveyor) = (game.turns(), Surveyor::within(TABLE_BYTES));
    let budget = Budget::nodes(DEFAULT_NODES);
    let mut mistakes = of_game(&mut surveyor, &turns, budget, progress);
    surveyor.solver.explain_mistakes(&mut mistakes, budget);
    let view = |it: &Mistake| {
        let width = it.turn.before.size().width();
        let numbered =
            |line: &[(_, Move)]| Vec::from_iter(line.iter().map(|it| of_move(width, it.1)));
        let ([better, played], problem) = (lines(it), it.problem());
        let [gain, loss] = results(it);
        Ok(json!({
            "id": id(&problem),
            "name": format!("Move {}: {}", it.turn.number, kind(it)),
            "headline": headline(it),
            "account": account(it),
            "sgf": drills::sgf(it)?,
            "played": numbered(&played),
            "better": numbered(&better),
            "results": {"better": gain, "played": loss},
            "isProblem": drill::judge(&mut surveyor.solver, it).is_some(),
        }))
    };
    let mistakes: Result<Vec<_>, String> = mistakes.iter().map(view).collect();
    Ok(json!({"mistakes": mistakes?, "stop": stop}))
}
