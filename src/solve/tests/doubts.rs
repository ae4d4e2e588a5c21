//! What becomes of a region that is too tight, and of a diagram that was misread.

use crate::board::Bitboard;
use crate::board::Colour::{Black, White};
use crate::framing::Setting;
use crate::problem::{Goal, Outcome, Problem, Solution};
use crate::search::Budget;
use crate::solve::level::Level;
use crate::solve::shapes::{at, corner};
use crate::solve::{Solver, Study};

const BUDGET: u64 = 300_000;

const MANY_KILLS: &str = "......
                          ..XXOO
                          ..XOO.
                          OXXO..
                          XOOO..
                          .O....";

fn solved(problem: &Problem) -> Solution {
    let mut solver = Solver::new(16 << 20);
    let study = solver.study(problem, Budget::nodes(BUDGET), None).unwrap();
    study.solution().clone()
}

#[test]
fn a_region_that_is_too_tight_widens_where_the_target_breaks_out() {
    // The region is made to hold only the target's liberties, among which it dies.
    let problem = corner(".........\nOOOO....X\nXXXXXXXXX", White);
    let (board, mut solver) = (&problem.board, Solver::new(16 << 20));
    let budget = Budget::nodes(BUDGET);
    let mut study = Study::open(&mut solver, &problem, budget, Default::default()).unwrap();
    let tight = Setting {
        region: board.stones(White).spread(board.empty(), 1),
        exits: Bitboard::EMPTY,
        ..*study.siege.setting()
    };
    study.siege.prover = study.tools.task.prover(tight, None);
    assert!(
        study
            .glance(&[], Level::KILL, BUDGET)
            .unwrap()
            .attacker_wins
    );

    let verdict = study.verdict(&[], &mut None).unwrap();
    assert_eq!(verdict.outcome, Outcome::Alive);
    assert!(
        study
            .siege
            .setting()
            .region
            .contains(at("F18").point().unwrap())
    );
}

#[test]
fn a_wider_setting_keeps_what_is_proven() {
    let problem = corner("......\n...OX.\nOOOOX.\nXXXXX.", White);
    let (mut solver, budget) = (Solver::new(16 << 20), Budget::nodes(BUDGET));
    let mut study = solver.study(&problem, budget, None).unwrap();
    let (narrow, nodes) = (study.solution().frame.region, study.tools.meter.nodes);
    assert!(study.solution().outcome == Outcome::Alive && nodes > 20);

    study.make_room_for(narrow.spread(problem.board.empty(), 1));
    assert_ne!(study.solution().frame.region, narrow);
    assert!(study.glance(&[], Level::LIVE, 1).unwrap().mover_wins);
}

#[test]
fn a_group_that_is_alive_already_gives_way_to_one_that_can_be_killed() {
    let rows = "...OX.X.XO
                OOOOXXXXXO
                XXXXXOOOOO
                OOOOOO....";
    let problem = corner(rows, Black);
    let solution = solved(&problem);
    assert_eq!(
        (
            solution.goal,
            solution.outcome,
            solution.best_move,
            solution.proven
        ),
        (Goal::Kill, Outcome::Dead, Some(at("B19")), true)
    );
    assert_eq!(solution.target.len(), 5);
}

#[test]
fn many_solutions_put_a_guessed_target_in_doubt_but_not_a_marked_one() {
    let mut problem = corner(MANY_KILLS, White);
    let guessed = solved(&problem);
    assert_eq!((guessed.outcome, guessed.proven), (Outcome::Dead, false));
    assert!(guessed.notes[0].starts_with("Many moves"), "{guessed:?}");
    problem.target = Some(guessed.target);
    assert!(solved(&problem).proven);
}

#[test]
fn the_favourite_is_given_only_if_it_is_a_solution() {
    let problem = corner(MANY_KILLS, White);
    let given = |favourite| {
        let (mut solver, budget) = (Solver::new(16 << 20), Budget::nodes(BUDGET));
        let study = solver.study(&problem, budget, Some(at(favourite))).unwrap();
        study.solution().best_move
    };
    assert_eq!(given("A14"), Some(at("A14")));
    assert_eq!(given("B18"), Some(at("B18")));
    assert_ne!(given("B17"), Some(at("B17")));
}
