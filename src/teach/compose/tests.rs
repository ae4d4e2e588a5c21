use super::*;
use crate::board::{Board, Move};
use crate::problem::Solution;
use crate::search::Budget;
use crate::testing::{at, corner, nodes, solver};

const BUDGET: u64 = 500_000;
const ATTEMPTS: u64 = 40;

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
            let mut moves = judge.legal_moves(&[]).into_iter();
            let is_alike = judge.outcome(&[]) == Some(Outcome::Dead)
                && moves.all(|it| judge.keeps(&[it]) == Some(Some(it) == solution.best_move));
            assert!(!is_alike, "{stone:?} of {}", problem.to_sgf());
        }
    }
}

#[test]
fn themes_and_outcomes_are_made_to_order() {
    for theme in [
        Theme::Snapback,
        Theme::Nakade,
        Theme::Net,
        Theme::UnderTheStones,
    ] {
        let request = Request {
            themes: vec![theme],
            ..of_ranks("22k", "5k")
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
fn a_squeeze_is_planned_only_where_the_stones_that_fill_are_caught() {
    let plan = |rows| {
        let board = corner(rows, Colour::Black).board;
        let draft = Draft {
            board,
            goal: Goal::Capture,
            area: board.occupied().ringed() & board.points(),
            core: board.stones(Colour::White),
        };
        let plan = plan::Plan::of(&draft, Some(Theme::Squeeze))?;
        Some([Vec::from_iter(plan.key), plan.sequel].concat())
    };
    let line = ["D19", "C19", "B19"].map(at).to_vec();
    assert_eq!(
        plan(". . . . O O . . .\n. X O O X O X . .\n. X X X X . X . .\n. . . . X X X . ."),
        Some(line)
    );
    assert_eq!(
        plan(". . . . O O . . .\n. X O O X O . . .\n. X X X X . . . ."),
        None
    );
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
fn a_settled_group_is_varied_until_a_move_matters() {
    let alive = corner("....OX\nOOOOOX\nXXXXXX", Colour::Black);
    let request = Request {
        models: vec![Model::of(&mut solver(), &alive).unwrap()],
        ..of_ranks("22k", "8k")
    };
    let solution = made(&request, 1).remove(0).1;
    assert_eq!(
        (solution.goal, solution.outcome),
        (Goal::Kill, Outcome::Dead)
    );
    assert!(solution.proven && !solution.is_settled());
}

#[test]
fn a_group_is_known_in_another_wall() {
    let (mut solver, mut variety) = (solver(), Variety::default());
    let admitted = [
        "...OX\nOOOOX\nXXXXX",
        "...OX\nOOOOX\nXXXX.\n...XX",
        "...OX\nOOOOX\nOXXXX\nXX...",
    ]
    .map(|rows| {
        let problem = corner(rows, Colour::Black);
        variety.admit_shape(&problem, &solver.solve(&problem, &nodes(BUDGET)).unwrap())
    });
    assert_eq!(admitted, [true, false, true]);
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
