//! The judge's answers about moves and lines.

use super::judge;
use super::starter::starter_problems;
use crate::board::Colour::{Black, White};
use crate::board::Move;
use crate::problem::{Doubt, Note, Outcome};
use crate::search::Budget;
use crate::solve::Worth;
use crate::testing::{at, corner, solved, solver};

const BUDGET: u64 = 300_000;
const STRAIGHT_THREE: &str = "...OX.\nOOOOX.\nXXXXX.";
/// Black gets a ko with B18.
const RECTANGULAR_SIX: &str = "...O.X\n...OXX\nOOOOX.\nXXXXX.";

#[test]
fn every_legal_move_on_the_board_is_judged() {
    for (player, failure) in [(Black, Outcome::Alive), (White, Outcome::Dead)] {
        let (problem, mut solver) = (corner(STRAIGHT_THREE, player), solver());
        let mut judge = judge(&mut solver, &problem, BUDGET);
        let solution = judge.solution_with_all_moves(&[]).unwrap();
        let moves = solution.moves.unwrap();
        assert_eq!(moves.len(), problem.board.empty().len() + 1);
        assert_eq!(moves[0], (at("B19"), solution.outcome));
        assert!(moves[1..].iter().all(|it| it.1 == failure), "{moves:?}");
        assert_eq!(judge.right_moves(&[]), [at("B19")]);
    }
}

#[test]
fn a_move_far_away_is_refuted_by_the_proof_of_the_pass() {
    let (problem, mut solver) = (corner(RECTANGULAR_SIX, White), solver());
    let mut judge = judge(&mut solver, &problem, BUDGET);
    let passed = judge.status(&[Move::Pass]);
    let nodes = judge.meter().nodes;
    assert_eq!(passed.proven_outcome(), Some(Outcome::Ko));
    assert_eq!(judge.status(&[at("Q4")]), passed);
    assert!(judge.meter().nodes - nodes < nodes / 4);
}

#[test]
fn an_illegal_line_has_no_verdict() {
    let (problem, mut solver) = (corner(STRAIGHT_THREE, Black), solver());
    let mut judge = judge(&mut solver, &problem, BUDGET);
    assert_eq!(judge.worth(&[], at("A18")), None);
    assert_eq!(judge.status(&[at("A18")]).doubt(), Some(Doubt::IllegalLine));
    assert_eq!(judge.resistance(&[at("A18")]), None);
}

#[test]
fn a_wrong_move_gets_its_refutation() {
    let (problem, mut solver) = (corner(STRAIGHT_THREE, Black), solver());
    let mut judge = judge(&mut solver, &problem, BUDGET);
    assert_eq!(judge.worth(&[], at("A19")), Some(Worth::Worse));
    assert_eq!(judge.refutation(&[at("A19")])[0], at("B19"));
    assert_eq!(judge.refutation(&[at("B19")]), []);
}

#[test]
fn every_starter_problem_is_played_out_to_its_own_outcome() {
    let mut solver = solver();
    for problem in starter_problems() {
        let (mut judge, mut line) = (judge(&mut solver, &problem, BUDGET), Vec::new());
        let outcome = judge.outcome(&[]).unwrap();
        while judge.ending(&line).is_none() {
            assert!(line.len() < 30, "{:?} does not end", problem.name);
            line.push(judge.resistance(&line).unwrap());
            assert!(judge.board_after(&line).is_some());
        }
        assert_eq!(judge.ending(&line), Some(outcome), "{:?}", problem.name);
        assert_eq!(line.is_empty(), judge.is_settled(&[]).unwrap());
    }
}

#[test]
fn a_ko_is_reached_when_it_is_taken() {
    let (problem, mut solver) = (corner(RECTANGULAR_SIX, Black), solver());
    let (mut judge, mut line) = (judge(&mut solver, &problem, BUDGET), Vec::new());
    while let Some(next) = judge.resistance(&line) {
        line.push(next);
    }
    assert!(judge.board_after(&line).unwrap().ko().is_some());
    assert_eq!(judge.ending(&line), Some(Outcome::Ko));
}

#[test]
fn the_terms_of_a_ko_are_the_same_or_open_whatever_the_budget() {
    let problem = corner(RECTANGULAR_SIX, Black);
    let whole = solved(&problem, BUDGET);
    let hasty = (1..40).map(|part| solved(&problem, whole.nodes * part / 40));
    let (open, settled): (Vec<_>, Vec<_>) =
        hasty.filter(|it| it.proven).partition(|it| it.ko.is_none());
    assert!(whole.ko.is_some() && settled.iter().all(|it| it.ko == whole.ko));
    assert!(
        !open.is_empty()
            && open
                .iter()
                .all(|it| it.note_codes.contains(&Note::KoTermsOpen))
    );
}

#[test]
fn a_new_budget_finishes_what_the_last_began() {
    let problem = corner(RECTANGULAR_SIX, Black);
    let (problem, mut solver) = (problem.with_target(at("A17").point()).unwrap(), solver());
    let mut judge = judge(&mut solver, &problem, 30);
    assert_eq!(judge.status(&[]).doubt(), Some(Doubt::OutOfBudget));
    judge.renew(Budget::nodes(BUDGET));
    assert_eq!(judge.outcome(&[]), Some(Outcome::Ko));
}

#[test]
fn a_hard_move_behind_the_wall_starves_no_other() {
    let problem = starter_problems()
        .into_iter()
        .find(|it| it.name() == Some("l-plus-one-live"));
    let mut solver = solver();
    let mut judge = judge(&mut solver, &problem.unwrap(), BUDGET);
    let moves = judge.solution_with_all_moves(&[]).unwrap().moves.unwrap();
    let open = Vec::from_iter(moves.iter().filter(|it| it.1 == Outcome::Unknown));
    assert!(open.len() <= 8, "{open:?}");
}
