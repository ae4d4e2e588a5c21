use super::agreement::transformed;
use super::oracle::Oracle;
use crate::board::{Move, Symmetry};
use crate::format::Reader;
use crate::problem::{Outcome, Problem};
use crate::search::Budget;
use crate::solve::Solver;

const STARTER: &str = include_str!("../../../problems/starter.sgf");
const ANSWERS: &str = include_str!("../../../problems/answers.tsv");
const BUDGET: u64 = 500_000;

pub fn starter_problems() -> Vec<Problem> {
    let records = Reader::new("starter", STARTER.as_bytes());
    records.map(|record| record.unwrap().problem).collect()
}

struct Answer {
    outcome: Outcome,
    /// Empty if they are not listed.
    moves: Vec<Move>,
    is_exhaustive: bool,
}

fn answered_problems() -> Vec<(Problem, Answer)> {
    let (problems, rows) = (starter_problems(), ANSWERS.lines().skip(1));
    assert_eq!(problems.len(), rows.clone().count());
    let answered = |(problem, row): (Problem, &str)| {
        let cells: Vec<&str> = row.split('\t').collect();
        assert_eq!(problem.name(), Some(cells[0]));
        let names = cells[2].split(',').filter(|&name| name != "-");
        let answer = Answer {
            outcome: serde_json::from_value(cells[1].into()).unwrap(),
            moves: names
                .map(|name| problem.board.size().parse_move(name).unwrap())
                .collect(),
            is_exhaustive: cells[3] == "exhaustive",
        };
        (problem, answer)
    };
    problems.into_iter().zip(rows).map(answered).collect()
}

#[test]
fn the_starter_problems_are_proven_with_their_answers() {
    let mut solver = Solver::new(64 << 20);
    let options = crate::solve::Options::within(Budget::nodes(BUDGET));
    for (problem, answer) in answered_problems() {
        let (solution, name) = (solver.solve(&problem, &options).unwrap(), problem.name());
        assert_eq!(
            (solution.outcome, solution.proven),
            (answer.outcome, true),
            "{name:?}"
        );
        let is_listed = solution
            .best_move
            .is_some_and(|best| answer.moves.contains(&best));
        assert!(
            answer.moves.is_empty() || is_listed,
            "{name:?}: {:?}",
            solution.best_move
        );
    }
}

#[test]
fn the_exhaustive_answers_are_the_oracles() {
    let mut solver = Solver::new(16 << 20);
    for (problem, answer) in answered_problems().iter().filter(|it| it.1.is_exhaustive) {
        let (size, name) = (problem.board.size(), problem.name());
        let far_corner = |symmetry: &Symmetry| {
            let (_, high) = symmetry.board(&problem.board).occupied().bounds().unwrap();
            high.x() + high.y()
        };
        let symmetry = Symmetry::all().min_by_key(far_corner).unwrap();
        let turned = transformed(problem, symmetry, false);
        let judge = super::judge(&mut solver, &turned, BUDGET);
        let setting = &judge.selection.proof.region;
        let oracle = Oracle::new(&turned.board, turned.to_play, setting, 500_000).unwrap();
        assert_eq!(oracle.outcome(0), answer.outcome, "{name:?}");
        for (played, next) in oracle
            .plain_moves(0)
            .into_iter()
            .filter(|_| !answer.moves.is_empty())
        {
            let played = Move::Play(symmetry.inverse().point(size, played.point().unwrap()));
            let is_right = oracle.outcome(next) == answer.outcome;
            assert_eq!(
                answer.moves.contains(&played),
                is_right,
                "{name:?}: {played:?}"
            );
        }
    }
}
