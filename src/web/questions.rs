//! The questions that an unmarked diagram may ask.

use serde_json::{Value, json};

use crate::board::Bitboard;
use crate::framing::{Candidate, Subject};
use crate::problem::{Goal, Problem, Solution};
use crate::report::words::question;
use crate::search::Budget;
use crate::solve::{Options, Solver};

const TABLE_BYTES: usize = 4 << 20;
const MOST_TRIED: usize = 4;
const MOST_OFFERED: usize = 3;
/// Another group is a question if so many nodes prove that a move decides its fate.
const NODES_A_GROUP: u64 = 5000;

#[derive(Clone, Copy)]
struct Question {
    goal: Goal,
    target: Bitboard,
    all_stones: bool,
}

/// The one that is answered, its runner-up, and the other unsettled groups and connections. Empty if
/// there is only one.
pub fn offered(problem: &Problem, solution: &Solution) -> Vec<Value> {
    let asking = |it: Question| Problem {
        goal: Some(it.goal),
        target: Some(it.target),
        all_stones: it.all_stones,
        ..problem.clone()
    };
    let of = |goal, target, all_stones| Question {
        goal,
        target,
        all_stones,
    };
    let mut found = vec![of(solution.goal, solution.target, solution.all_stones)];
    found.extend(
        solution
            .runner_up
            .map(|it| of(it.goal, it.target, it.all_stones)),
    );
    // The wall of most problems of life and death has a gap, which they are not about.
    let is_plain = solution.proven && !solution.is_settled() && solution.goal.is_life_and_death();
    let candidates = Candidate::all(problem).unwrap_or_default();
    let groups =
        (candidates.iter()).filter(|it| matches!(it.subject, Subject::Main | Subject::Group));
    let links = (candidates.iter()).filter(|it| it.subject == Subject::Link && !is_plain);
    for candidate in groups.take(MOST_TRIED).chain(links.take(MOST_TRIED)) {
        let goal = candidate.goal(&problem.board, problem.to_play, Bitboard::EMPTY);
        let other = of(
            goal,
            candidate.roles.stones(),
            problem.all_stones && !goal.is_connection(),
        );
        let is_alike = |it: &Question| {
            it.goal.is_connection() == goal.is_connection() && it.target.intersects(other.target)
        };
        let is_unsettled = || {
            let options = Options::within(Budget::nodes(NODES_A_GROUP));
            let found = Solver::new(TABLE_BYTES).solve(&asking(other), &options);
            found.is_ok_and(|it| it.proven && !it.is_settled())
        };
        if found.len() < MOST_OFFERED && !found.iter().any(is_alike) && is_unsettled() {
            found.push(other);
        }
    }
    found.truncate(if found.len() > 1 { MOST_OFFERED } else { 0 });
    let view = |it: Question| {
        let (size, strings) = (problem.board.size(), it.target.components());
        let named = strings.take(1 + usize::from(it.goal.is_connection()));
        let stones = size
            .vertices(named.filter_map(Bitboard::first))
            .join(" and ");
        let question = question(problem.to_play, it.goal, it.all_stones);
        json!({
            "label": format!("{}: the stones at {stones}", question.trim_end_matches('.')),
            "sgf": asking(it).to_sgf(),
        })
    };
    found.into_iter().map(view).collect()
}
