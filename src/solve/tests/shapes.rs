//! Standard shapes, as tests of what a solution says.

use crate::board::Colour::{self, Black, White};
use crate::board::{Bitboard, Move};
use crate::problem::{Goal, Outcome, Problem, Solution};
use crate::solve::{Options, Solver};
use crate::testing::{at, corner, nodes, solved, solver};

const BUDGET: u64 = 300_000;

fn proven(rows: &str, to_play: Colour) -> Solution {
    let solution = solved(&corner(rows, to_play), BUDGET);
    assert!(solution.proven, "{solution:?}");
    solution
}

/// The outcome and the first move.
fn answer(solution: &Solution) -> (Outcome, Option<Move>) {
    (solution.outcome, solution.best_move)
}

const STRAIGHT_THREE: &str = "...OX
                              OOOOX
                              XXXXX";

const SIX_WITH_ONE_LIBERTY: &str = "...O.X
                                    ...OXX
                                    OOOOX.
                                    XXXXX.";

/// White's eye space is open to the right.
const OPEN_SIDE: &str = ".......
                         OOOO.X.
                         XXXXXX.";

#[test]
fn the_vital_point_serves_whoever_plays_first() {
    for (to_play, goal, outcome) in [
        (Black, Goal::Kill, Outcome::Dead),
        (White, Goal::Live, Outcome::Alive),
    ] {
        let solution = proven(STRAIGHT_THREE, to_play);
        assert_eq!(
            (solution.goal, solution.outcome, solution.best_move),
            (goal, outcome, Some(at("B19")))
        );
        assert_eq!(solution.line[0], at("B19"));
    }
}

#[test]
fn life_with_two_eyes_needs_no_assumption_and_a_kill_in_the_open_does() {
    let assumes_nothing = |to_play| {
        proven(STRAIGHT_THREE, to_play)
            .notes
            .iter()
            .any(|note| note.contains("assumes nothing"))
    };
    assert!(assumes_nothing(White));
    assert!(!assumes_nothing(Black));
}

#[test]
fn no_move_matters_in_a_square_four() {
    let solution = proven("..OX\n..OX\nOOOX\nXXXX", White);
    assert_eq!(answer(&solution), (Outcome::Dead, None));
}

#[test]
fn failure_is_only_a_guess_where_other_stones_could_be_meant() {
    let rows = "..OX...O\n..OX...O\nOOOX....\nXXXX....";
    let solution = solved(&corner(rows, White), BUDGET);
    let mut targets = (solution.runner_up.iter().map(|it| it.target)).chain([solution.target]);
    assert!(!solution.proven && targets.any(|target| target.len() == 5));
}

#[test]
fn the_bent_four_in_the_corner_is_dead_with_a_note() {
    let rows = "XX.OX
                XOOOX
                .OXXX
                OOX..
                XXX..";
    let solution = proven(rows, White);
    assert_eq!(solution.outcome, Outcome::Dead);
    assert!(
        solution.notes[0].contains("bent four"),
        "{:?}",
        solution.notes
    );
}

#[test]
fn a_ko_says_who_takes_first() {
    let solution = proven(SIX_WITH_ONE_LIBERTY, Black);
    assert_eq!(answer(&solution), (Outcome::Ko, Some(at("B19"))));
    let ko = solution.ko.unwrap();
    assert_eq!((ko.takes_first, ko.threats_needed), (Black, 0));
}

#[test]
fn three_stones_in_a_straight_five_are_seki() {
    let solution = proven("XO.X.X.OX\nXOOOOOOOX\nXXXXXXXXX", Black);
    assert_eq!(answer(&solution), (Outcome::Seki, Some(at("E19"))));
}

#[test]
fn all_moves_lists_each_outcome() {
    let mut options = nodes(BUDGET);
    options.all_moves = true;
    let solution = solver()
        .solve(&corner(STRAIGHT_THREE, Black), &options)
        .unwrap();
    assert!(solution.proven);
    assert_eq!(solution.best_moves, Some(vec![at("B19")]));
    let moves = solution.moves.unwrap();
    for wrong in ["A19", "C19", "pass"] {
        assert!(
            moves.contains(&(at(wrong), Outcome::Alive)),
            "{wrong}: {moves:?}"
        );
    }
}

#[test]
fn a_wrong_move_is_refuted_in_the_same_frame() {
    let mut options = nodes(BUDGET);
    options.after = vec![at("C19")];
    let solution = solver()
        .solve(&corner(STRAIGHT_THREE, Black), &options)
        .unwrap();
    assert!(solution.proven);
    assert_eq!(
        (solution.to_play, solution.outcome, solution.best_move),
        (White, Outcome::Alive, Some(at("B19")))
    );
}

#[test]
fn a_search_cut_short_is_never_proven() {
    let problem = corner(OPEN_SIDE, White);
    let whole = proven(OPEN_SIDE, White);
    let mut guesses = 0;
    for nodes in 0..whole.nodes.min(60) {
        let solution = solved(&problem, nodes);
        assert!(solution.nodes <= nodes);
        assert!(!solution.proven || solution.outcome == whole.outcome);
        assert!(solution.best_move.is_some());
        guesses += usize::from(!solution.proven);
    }
    assert!(guesses > 0);
}

#[test]
fn threads_and_a_tiny_table_reach_the_same_outcome() {
    let carpenters_square = corner(
        ".......
         ...OX.X
         ...OX..
         .OOOX..
         .XXX...
         .......
         .X.....",
        Black,
    );
    let generous = nodes(3_000_000);
    for (bytes, threads) in [(16 << 20, 1), (16 << 20, 3), (2 << 20, 1)] {
        let mut solver = Solver::new(bytes);
        solver.set_threads(threads);
        let solution = solver.solve(&carpenters_square, &generous).unwrap();
        assert!(solution.nodes > 4000, "the threads never started");
        assert_eq!((solution.outcome, solution.proven), (Outcome::Ko, true));
    }
}

#[test]
fn a_reused_solver_repeats_its_counts() {
    let (mut solver, problem) = (solver(), corner(SIX_WITH_ONE_LIBERTY, Black));
    let first = solver.solve(&problem, &nodes(BUDGET)).unwrap().nodes;
    // Enough problems for the table's generations to come round.
    for _ in 0..1023 {
        solver.tables.engine.forget();
    }
    assert_eq!(solver.solve(&problem, &nodes(BUDGET)).unwrap().nodes, first);
}

#[test]
fn bad_requests_name_their_cause() {
    let cause = |problem: &Problem, options: &Options| {
        solver().solve(problem, options).unwrap_err().to_string()
    };
    let mut problem = corner(STRAIGHT_THREE, Black);
    let mut occupied = nodes(BUDGET);
    occupied.after.push(at("D19"));
    assert_eq!(
        cause(&problem, &occupied),
        "Black cannot play D19: the point is occupied"
    );
    problem.target = at("A19").point().map(Bitboard::single);
    assert_eq!(
        cause(&problem, &nodes(BUDGET)),
        "the target A19 is an empty point"
    );
    assert_eq!(
        cause(&corner("OX\nX.", Black), &nodes(BUDGET)),
        "the string at A19 has no liberty"
    );
}
