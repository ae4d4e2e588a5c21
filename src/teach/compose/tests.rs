use super::*;
use crate::board::{Board, Move};
use crate::problem::Solution;
use crate::testing::{corner, nodes, solver};

const BUDGET: u64 = 500_000;
const ATTEMPTS: u64 = 12;

fn of_ranks(weakest: &str, strongest: &str) -> Request {
    let ranks = Some(weakest.parse().unwrap()..=strongest.parse().unwrap());
    Request {
        ranks,
        ..Request::default()
    }
}

/// Each with the solution of its bare diagram.
fn made(request: &Request, count: usize) -> Vec<(Problem, Solution)> {
    let mut solver = solver();
    let attempts = (0..ATTEMPTS).filter_map(|seed| request.compose(&mut solver, seed, || false));
    let problems = Vec::from_iter(attempts.take(count));
    assert_eq!(problems.len(), count);
    let solved = |it: Problem| {
        let solution = solver.explain(&it, &nodes(BUDGET)).unwrap();
        (it, solution)
    };
    problems.into_iter().map(solved).collect()
}

#[test]
fn a_problem_has_one_solution_of_its_rank_and_a_pass_fails() {
    for request in [of_ranks("25k", "21k"), of_ranks("15k", "9k")] {
        for (problem, solution) in made(&request, 3) {
            let mut solver = solver();
            let mut judge = solver.judge(&problem, Budget::nodes(BUDGET)).unwrap();
            assert_eq!(judge.right_moves(&[]), [solution.best_move.unwrap()]);
            assert_eq!(judge.keeps(&[Move::Pass]), Some(false));
            assert_eq!(solution.outcome, Outcome::best_for(solution.goal.attacks()));
            assert!(
                request
                    .ranks
                    .as_ref()
                    .unwrap()
                    .contains(&Rank::nearest(solution.difficulty))
            );
        }
    }
}

#[test]
fn no_stone_inside_can_be_spared() {
    let request = Request {
        goals: vec![Goal::Kill],
        ..of_ranks("15k", "9k")
    };
    for (problem, solution) in made(&request, 3) {
        for stone in problem.board.stones(Colour::White) {
            let mut less = problem.clone();
            less.board.set(stone, None);
            let mut solver = solver();
            let mut judge = solver.judge(&less, Budget::nodes(BUDGET)).unwrap();
            let is_alike = judge.outcome(&[]) == Some(Outcome::Dead)
                && judge.right_moves(&[]) == [solution.best_move.unwrap()];
            assert!(!is_alike, "{stone:?} of {}", problem.to_sgf());
        }
    }
}

#[test]
fn themes_and_outcomes_are_made_to_order() {
    for theme in [Theme::Snapback, Theme::Nakade] {
        let request = Request {
            themes: vec![theme],
            ..of_ranks("22k", "10k")
        };
        assert!(made(&request, 1)[0].1.themes.contains(&theme));
    }
    let request = Request {
        outcomes: vec![Outcome::Ko],
        ..of_ranks("15k", "5k")
    };
    assert_eq!(made(&request, 1)[0].1.outcome, Outcome::Ko);
}

#[test]
fn a_variation_keeps_the_idea_and_is_another_problem() {
    let old = corner("...OX\nOOOOX\nXXXXX", Colour::White);
    let (model, mut variety) = (Model::of(&mut solver(), &old), Variety::default());
    let request = Request {
        models: vec![model.unwrap()],
        ..Request::default()
    };
    let (new, solution) = made(&request, 1).remove(0);
    assert_eq!(
        (solution.goal, solution.outcome),
        (Goal::Live, Outcome::Alive)
    );
    assert!(variety.admit(&old) && variety.admit(&new));
}

#[test]
fn a_settled_group_is_no_model() {
    let alive = corner(".O.OX\nOOOOX\nXXXXX", Colour::Black);
    assert!(Model::of(&mut solver(), &alive).is_err());
}

#[test]
fn a_repeat_is_known_however_it_is_turned() {
    let (problem, mut variety) = (
        corner("...OX\nOOOOX\nXXXXX", Colour::Black),
        Variety::default(),
    );
    let turned = |way: Symmetry| -> Board { way.board(&problem.board) };
    let admitted =
        Symmetry::all().filter(|&it| variety.admit(&Problem::new(turned(it), Colour::Black)));
    assert_eq!(admitted.count(), 1);
}

#[test]
fn the_first_shapes_are_rated_for_beginners() {
    let rank = |rows| {
        Rank::nearest(
            solver()
                .solve(&corner(rows, Colour::Black), &nodes(BUDGET))
                .unwrap()
                .difficulty,
        )
        .0
    };
    assert!((-23..=-18).contains(&rank("...OX\nOOOOX\nXXXXX")));
    assert!(rank("XOO.O.\nXXX.O.\n....O.") <= -22);
}
