//! The judge's ruling on a line, in words.

use serde_json::{Value, json};

use crate::board::Move;
use crate::problem::Outcome;
use crate::report::numbering::of_move;
use crate::report::page::points_shown;
use crate::report::reason;
use crate::report::words::{capitalised, fate_of, outcome_for};
use crate::solve::{Judge, Worth};
use crate::teach::ruling::{Ruling, Verdict};

/// Such as "White is dead."
fn fate(judge: &mut Judge, line: &[Move]) -> Option<String> {
    let goal = judge.goal();
    let fate = fate_of(
        goal.defender(judge.mover(&[])),
        goal,
        judge.is_about_all_stones(),
        judge.outcome(line)?,
    );
    Some(capitalised(&fate) + ".")
}

fn is_worse_ko(judge: &mut Judge, line: &[Move], index: usize) -> bool {
    judge.worth(&line[..index], line[index]) == Some(Worth::WorseKo)
}

/// Names the move that got less than there was, and a better one.
fn slip_in_words(judge: &mut Judge, line: &[Move], index: usize) -> String {
    let (size, before) = (judge.problem().board.size(), &line[..index]);
    let (goal, all_stones) = (judge.goal(), judge.is_about_all_stones());
    let name = |outcome| outcome_for(goal, all_stones, outcome);
    let [was, is] = [before, &line[..=index]].map(|it| judge.outcome(it).map(name));
    let is = if is_worse_ko(judge, line, index) {
        Some("a worse ko")
    } else {
        is
    };
    let change = was.zip(is).map(|(was, is)| format!(": {was} became {is}"));
    let better = (judge.needed_move(before))
        .map(|it| format!(" {} would have kept it.", size.move_name(it)));
    format!(
        "{} threw it away at move {}, {}{}.{}",
        judge.mover(before),
        index + 1,
        size.move_name(line[index]),
        change.unwrap_or_default(),
        better.unwrap_or_default()
    )
}

fn words(judge: &mut Judge, line: &[Move], ruling: &Ruling) -> Option<String> {
    match (ruling.verdict, ruling.slip) {
        (Verdict::Open | Verdict::Right, _) => None,
        (Verdict::Unknown, _) => Some("Nothing is proven about this line.".into()),
        (Verdict::Wrong, Some(index))
            if is_worse_ko(judge, line, index) && judge.outcome(line) == Some(Outcome::Ko) =>
        {
            Some("It is a ko, but there was a better one.".into())
        }
        (Verdict::Wrong, _) => {
            fate(judge, line).or_else(|| Some("There was a better result to be had.".into()))
        }
        (Verdict::Solved, _) => fate(judge, line),
    }
}

pub fn view(judge: &mut Judge, line: &[Move]) -> Value {
    let (ruling, width) = (judge.ruling(line), judge.problem().board.size().width());
    let best = judge.resistance(line);
    let (size, mover) = (
        judge.problem().board.size(),
        judge.mover(line).after(ruling.answer.len()),
    );
    let why = (ruling.why.as_ref()).map(|it| reason::in_words(size, mover, it));
    let words = Vec::from_iter(words(judge, line, &ruling).into_iter().chain(why));
    json!({
        "verdict": ruling.verdict,
        "words": words.join(" "),
        "points": points_shown(width, ruling.why.as_ref()),
        "answer": Vec::from_iter(ruling.answer.iter().map(|&it| of_move(width, it))),
        "best": best.map(|it| of_move(width, it)),
        "slip": ruling.slip.map(|it| slip_in_words(judge, line, it)),
        "hasReason": ruling.why.is_some(),
        "needsNodes": judge.is_spent(),
    })
}
