//! Captures, escapes and races, and the choice between them and life and death.

use crate::board::Colour::{Black, White};
use crate::board::{Bitboard, Colour};
use crate::problem::{Goal, Outcome, Problem, Solution};
use crate::testing::{at, corner, nodes, solved, solver};

const BUDGET: u64 = 100_000;

/// White's stone at D17 has two liberties.
const NET: &str = "......
                   ...XX.
                   ..XO..";

fn about(rows: &str, to_play: Colour, goal: Goal, stone: &str) -> Problem {
    let problem = corner(rows, to_play).with_goal(goal);
    Problem {
        target: at(stone).point().map(Bitboard::single),
        ..problem
    }
}

/// The solution, once the checker has accepted its certificate.
pub fn certified(problem: &Problem) -> Solution {
    let (solution, certificate) = solver().certify(problem, &nodes(BUDGET)).unwrap();
    assert!(solution.proven, "{solution:?}");
    crate::verify(&certificate.unwrap()).unwrap();
    solution
}

#[test]
fn a_net_has_a_certificate_and_needs_no_ladder() {
    let solution = certified(&about(NET, Black, Goal::Capture, "D17"));
    assert_eq!(
        (solution.goal, solution.outcome),
        (Goal::Capture, Outcome::Dead)
    );
    assert_eq!(solution.best_move, Some(at("D16")));
    assert!(!solution.region.contains(at("K10").point().unwrap()));
}

#[test]
fn a_ladder_is_proven_across_the_board_unless_a_stone_breaks_it() {
    let rows = "......\n......\n...XX.\n..XOOX\n...X..";
    let mut problem = about(rows, White, Goal::Escape, "D16");
    assert_eq!(certified(&problem).outcome, Outcome::Dead);
    problem.board.set(at("K10").point().unwrap(), Some(White));
    let broken = solved(&problem, BUDGET / 10);
    assert_ne!((broken.outcome, broken.proven), (Outcome::Dead, true));
}

#[test]
fn a_target_that_breaks_out_is_not_likely_to_be_dead() {
    let mut problem = about(
        "......\n......\n...X..\n..XO..\n..X...",
        Black,
        Goal::Capture,
        "D16",
    );
    problem.board.set(at("G15").point().unwrap(), Some(White));
    let solution = solved(&problem, BUDGET);
    assert_ne!(solution.outcome, Outcome::Dead, "{:?}", solution.doubt());
}

#[test]
fn a_stone_in_atari_that_could_run_needs_its_move() {
    let solution = certified(&about(
        ".....\n.....\n...X.\n..XOX",
        Black,
        Goal::Capture,
        "D16",
    ));
    assert_eq!(solution.best_move, Some(at("D15")));
}

#[test]
fn a_weak_stone_far_from_the_target_does_not_save_it() {
    let rows = ".........
                ..OO.XO..
                .X..XO.O.
                ...X.O.X.
                .X.X.X..O
                .X.XOOXX.
                ..X..X...
                ....OX...
                ..XXO.X.O";
    let solution = solved(&about(rows, Black, Goal::Capture, "E14"), BUDGET);
    assert_eq!((solution.outcome, solution.proven), (Outcome::Dead, true));
}

#[test]
fn an_escape_has_a_certificate() {
    let solution = certified(&about(NET, White, Goal::Escape, "D17"));
    assert_eq!(
        (solution.goal, solution.outcome),
        (Goal::Escape, Outcome::Alive)
    );
    assert!(solution.assumes.escape);
}

#[test]
fn a_race_that_nobody_can_win_is_a_seki() {
    let rows = ".O.X.XO\nOOOXXXO\nXXXOOOO\n..X....";
    for to_play in Colour::BOTH {
        let stone = ["B19", "D19"][to_play as usize];
        let solution = certified(&about(rows, to_play, Goal::Race, stone));
        assert_eq!(
            (solution.goal, solution.outcome),
            (Goal::Race, Outcome::Seki)
        );
    }
}

#[test]
fn an_empty_target_is_refused() {
    let fault = solver().solve(&about(NET, Black, Goal::Capture, "A1"), &nodes(BUDGET));
    assert_eq!(
        fault.unwrap_err().to_string(),
        "the target A1 is an empty point"
    );
}

#[test]
fn a_group_that_is_alive_gives_way_to_a_part_that_can_be_captured() {
    let rows = ".O.O.OOOX.OX
                OOOOXOOOXXXX
                XXXXXXXXX...";
    let solution = solved(&corner(rows, Black), BUDGET);
    assert!(solution.goal == Goal::Capture || solution.all_stones);
    assert_eq!(solution.best_move, Some(at("E19")));
}

#[test]
fn of_two_like_problems_in_one_diagram_the_other_is_the_runner_up() {
    let rows = "...OX.........XO...
                OOOOX.........XOOOO
                XXXXX.........XXXXX";
    let solution = solved(&corner(rows, Black), BUDGET);
    let other = solution.runner_up.expect("it is close");
    let mut moves =
        [solution.best_move, other.best_move].map(|it| it.unwrap().point().unwrap().x());
    moves.sort();
    assert_eq!(moves, [1, 17]);
    assert!(!other.target.intersects(solution.target) && !solution.proven);
    assert!(solution.doubt() == Some(crate::problem::Doubt::OtherTarget));
}
