//! Connecting, cutting, and saving every stone.

use super::oracle::Oracle;
use super::positions::{Boundary, drawn, random_problem, seeds};
use super::tactics::certified;
use crate::board::Colour::{Black, White};
use crate::board::{Bitboard, Colour};
use crate::problem::{Goal, Objective, Outcome, Problem, ReasonKind};
use crate::testing::{at, corner, nodes, solver};

const BUDGET: u64 = 200_000;

fn marked(rows: &str, to_play: Colour, stones: &[&str]) -> Problem {
    let stones = stones.iter().map(|it| at(it).point().unwrap());
    corner(rows, to_play).with_target(stones).unwrap()
}

/// White's corner has two eyes, and one way under Black's stone to the side.
const GAP: &str = ".O.O.....
                   OOOOX.OO.
                   XXXXXXO..
                   ......O..";

#[test]
fn a_living_group_is_connected_or_cut_by_whoever_moves_first() {
    let rows = ".O.O..O..\nOOOOXXOO.\nXXXXXXO..\n......O..";
    let ends = ["D19", "G18"];
    let cut = certified(&marked(rows, Black, &ends).with_goal(Goal::Cut));
    assert_eq!((cut.goal, cut.outcome), (Goal::Cut, Outcome::Dead));
    assert!(
        ends.iter()
            .all(|it| cut.target.contains(at(it).point().unwrap()))
    );
    let rows = ".O.OO.O..\nOOOOXXOO.\nXXXXXXO..\n......O..";
    for (to_play, goal, outcome) in [
        (White, Goal::Connect, Outcome::Alive),
        (Black, Goal::Cut, Outcome::Dead),
    ] {
        let solution = certified(&marked(rows, to_play, &ends).with_goal(goal));
        assert_eq!(
            (solution.outcome, solution.best_move),
            (outcome, Some(at("F19")))
        );
    }
}

#[test]
fn a_stated_goal_finds_its_two_strings() {
    let rows = ".O.OO..O.\nOOOOXX.O.\nXXXXXXXO.\n.......O.";
    let solution = certified(&corner(rows, Black).with_goal(Goal::Cut));
    assert_eq!(solution.outcome, Outcome::Dead);
    assert_eq!(
        solution.target,
        solution.target | Bitboard::from_iter(["A18", "H18"].map(|it| at(it).point().unwrap()))
    );
}

#[test]
fn a_connection_needs_two_strings() {
    let fault = solver().solve(
        &marked(GAP, White, &["A18", "D19"]).with_goal(Goal::Connect),
        &nodes(BUDGET),
    );
    let words = "to connect or cut, the target must name two strings, and it names 1";
    assert_eq!(fault.unwrap_err().to_string(), words);
}

#[test]
fn a_tail_counts_only_if_all_stones_do() {
    let rows = ".O.O.OOX\nOOOOXXXX\nXXXXX...";
    let problem = marked(rows, Black, &["A18", "F19"]);
    assert_eq!(certified(&problem).outcome, Outcome::Alive);
    let taken = certified(&problem.with_all_stones());
    assert_eq!(
        (taken.outcome, taken.best_move),
        (Outcome::Dead, Some(at("E19")))
    );
    let saved = certified(&marked(rows, White, &["A18", "F19"]).with_all_stones());
    assert_eq!(
        (saved.outcome, saved.best_move),
        (Outcome::Alive, Some(at("E19")))
    );
    assert!(saved.all_stones);
}

#[test]
fn a_certificate_does_not_pass_for_another_objective() {
    let problem = marked(".O.O.OOX\nOOOOXXXX\nXXXXX...", Black, &["A18", "F19"]);
    for (problem, objective) in [
        (problem.clone(), Objective::AllStones),
        (problem.with_all_stones(), Objective::AnyStone),
    ] {
        let (_, certificate) = solver()
            .solve_with_certificate(&problem, &nodes(BUDGET))
            .unwrap();
        let mut certificate = certificate.unwrap();
        certificate.objective = objective;
        assert!(crate::verify::check(&certificate, crate::problem::certificate::VERSION).is_err());
    }
}

#[test]
fn all_stones_survive_a_trip_through_sgf() {
    let problem = marked(GAP, White, &["A18", "G18"]).with_all_stones();
    let sgf = problem.to_sgf();
    let record = crate::Reader::new("", sgf.as_bytes())
        .next()
        .unwrap()
        .unwrap();
    assert!(record.problem.all_stones);
}

/// Holds each problem's outcome and move against the exhaustive search, and has its proof checked.
fn assert_agreement(problems: impl Iterator<Item = Problem>, least: usize) {
    let (mut solver, mut outcomes) = (solver(), Vec::new());
    for problem in problems {
        let mut judge = super::judge(&mut solver, &problem, 2_000_000);
        let region = judge.selection.proof.region;
        let in_window = region.points.iter().all(|it| it.x().max(it.y()) < 6);
        let oracle =
            in_window.then(|| Oracle::new(&problem.board, problem.to_play, &region, 10_000));
        let Some(oracle) = oracle.flatten() else {
            continue;
        };
        let (solution, certificate) = judge.certified(&nodes(BUDGET)).unwrap();
        let after = (solution.best_move).map_or(0, |it| oracle.after(0, it).unwrap());
        for position in [0, after] {
            assert_eq!(
                solution.outcome,
                oracle.outcome(position),
                "{}",
                drawn(&problem)
            );
        }
        let checked =
            crate::verify::check(&certificate.unwrap(), crate::problem::certificate::VERSION);
        assert!(checked.is_ok(), "{checked:?}\n{}", drawn(&problem));
        outcomes.push(solution.outcome);
    }
    for outcome in [Outcome::Dead, Outcome::Alive] {
        assert!(
            outcomes.iter().filter(|&&it| it == outcome).count() >= least,
            "{outcomes:?}"
        );
    }
}

#[test]
fn saving_all_stones_agrees_with_exhaustive_search() {
    let problems = seeds(400).map(|seed| random_problem(seed, Boundary::Open).with_all_stones());
    assert_agreement(
        problems.filter(|it| it.target.unwrap().components().count() > 1),
        2,
    );
}

#[test]
fn connecting_agrees_with_exhaustive_search() {
    let link = |seed| {
        let mut problem = random_problem(seed, Boundary::Open);
        let outside = problem.board.stones(White) - problem.region?;
        let own = problem.target?.components().next()?;
        problem.target = Some(own | outside.lowest()).filter(|_| !outside.is_empty());
        problem.target?;
        let goal = if problem.to_play == White {
            Goal::Connect
        } else {
            Goal::Cut
        };
        Some(problem.with_goal(goal))
    };
    assert_agreement(seeds(300).filter_map(link), 2);
}

#[test]
fn each_objective_has_a_reason_of_its_own() {
    let why = |problem: Problem| {
        solver()
            .explain(&problem, &nodes(BUDGET))
            .unwrap()
            .why
            .unwrap()
    };
    let (rows, ends) = (".O.OO.O..\nOOOOXXOO.\nXXXXXXO..\n......O..", ["D19", "G18"]);
    assert_eq!(
        why(marked(rows, White, &ends).with_goal(Goal::Connect)).kind,
        ReasonKind::Link
    );
    assert_eq!(
        why(marked(rows, Black, &ends).with_goal(Goal::Cut)).kind,
        ReasonKind::Cut
    );
    let tail = marked(".O.O.OOX\nOOOOXXXX\nXXXXX...", Black, &["A18", "F19"]);
    assert_eq!(why(tail.with_all_stones()).kind, ReasonKind::Capture);
}
