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

/// The one that is answered, its runner-up, and the other unsettled groups. Empty if there is only one.
pub fn offered(problem: &Problem, solution: &Solution) -> Vec<Value> {
    let asking = |(goal, target): (Goal, Bitboard)| Problem {
        goal: Some(goal),
        target: Some(target),
        ..problem.clone()
    };
    let mut found = vec![(solution.goal, solution.target)];
    found.extend(solution.runner_up.map(|it| (it.goal, it.target)));
    let candidates = Candidate::all(problem).unwrap_or_default().into_iter();
    let groups = candidates.filter(|it| matches!(it.subject, Subject::Main | Subject::Group));
    for roles in groups.map(|it| it.roles).take(MOST_TRIED) {
        let other = (
            Goal::of_fight(roles.attacker == problem.to_play),
            roles.target,
        );
        let is_unsettled = || {
            let options = Options::within(Budget::nodes(NODES_A_GROUP));
            let found = Solver::new(TABLE_BYTES).solve(&asking(other), &options);
            found.is_ok_and(|it| it.proven && !it.is_settled())
        };
        if found.iter().all(|it| !it.1.intersects(roles.target)) && is_unsettled() {
            found.push(other);
        }
    }
    found.truncate(if found.len() > 1 { MOST_OFFERED } else { 0 });
    let view = |(goal, target): (Goal, Bitboard)| {
        let stone = problem.board.size().vertices(target).swap_remove(0);
        let question = question(problem.to_play, goal);
        json!({
            "label": format!("{}: the stones at {stone}", question.trim_end_matches('.')),
            "sgf": asking((goal, target)).to_sgf(),
        })
    };
    found.into_iter().map(view).collect()
}
