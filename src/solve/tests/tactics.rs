//! Captures and escapes, and the choice between them and life and death.

use crate::board::{Bitboard, Board, Colour};
use crate::framing::{Genre, genre};
use crate::problem::{Goal, Outcome, Problem, Solution};
use crate::testing::{self, corner, nodes, solver};

const NET: &str = ". . . . . . . . .
                   . . . . . . . . .
                   . . . . . . O . .
                   . . . . . O . . .
                   . . . . . . . . .
                   . X . . . . . . .
                   . X O . . . . . .
                   . X X X . . . . .
                   . . . . . . . . .";

fn solved(to_play: Colour, goal: Goal, target: &str, after: &[&str]) -> Result<Solution, String> {
    let mut problem = Problem::new(Board::from_rows(NET), to_play);
    let size = problem.board.size();
    problem.goal = Some(goal);
    problem.target = Some(Bitboard::single(size.parse_vertex(target).unwrap()));
    let mut options = nodes(20_000);
    options
        .after
        .extend(after.iter().flat_map(|it| size.parse_move(it)));
    (solver().solve(&problem, &options)).map_err(|error| error.to_string())
}

#[test]
fn a_stated_capture_is_proven_and_played_out() {
    let solution = solved(Colour::Black, Goal::Capture, "C3", &[]).unwrap();
    let mut board = Board::from_rows(NET);
    assert_eq!((solution.outcome, solution.proven), (Outcome::Dead, true));
    assert_eq!(solution.best_move, board.size().parse_move("D4").ok());
    for (&played, colour) in solution.line.iter().zip(Colour::BOTH.into_iter().cycle()) {
        board.play(colour, played).unwrap();
    }
    assert!(!board.occupied().intersects(solution.target));
}

#[test]
fn an_escape_is_found_but_not_called_proven() {
    for solution in [
        solved(Colour::White, Goal::Escape, "C3", &[]),
        solved(Colour::Black, Goal::Capture, "C3", &["J9"]),
    ] {
        let solution = solution.unwrap();
        assert_eq!(
            (solution.goal, solution.outcome, solution.proven),
            (Goal::Escape, Outcome::Alive, false)
        );
    }
}

#[test]
fn other_goals_and_empty_targets_are_not_read() {
    let answer = |goal, target| solved(Colour::Black, goal, target, &[]);
    assert_eq!(answer(Goal::Kill, "C3").unwrap().goal, Goal::Kill);
    let fault = answer(Goal::Capture, "A1").unwrap_err();
    assert_eq!(fault, "the target A1 is an empty point");
}

#[test]
fn one_unmarked_stone_is_not_a_proven_answer() {
    let problem = Problem::new(Board::from_rows(NET), Colour::Black).with_goal(Goal::Capture);
    let solution = testing::solved(&problem, 50_000);
    assert_eq!((solution.outcome, solution.proven), (Outcome::Dead, false));
}

#[test]
fn both_provers_are_billed_and_a_certificate_is_not() {
    let mut problem = corner(NET, Colour::Black);
    problem.target = testing::at("C13").point().map(Bitboard::single);
    assert!(genre(&problem) == Genre::Either);
    let both = testing::solved(&problem, 5000).nodes;
    assert_eq!(
        solver().certify(&problem, &nodes(5000)).unwrap().0.nodes,
        both
    );
    assert!(both > 2 * testing::solved(&problem.with_goal(Goal::Kill), 5000).nodes);
}

#[test]
fn an_outcome_that_life_and_death_doubts_gives_way_to_a_capture() {
    let rows = ".O.O.OOOX.OX
                OOOOXOOOXXXX
                XXXXXXXXX...";
    let problem = corner(rows, Colour::Black);
    assert!(genre(&problem) == Genre::LifeAndDeath);
    let doubted = super::study(&mut solver(), &problem, 50_000, None).solution;
    assert_eq!((doubted.outcome, doubted.proven), (Outcome::Alive, false));
    assert_eq!(testing::solved(&problem, 50_000).goal, Goal::Capture);
}
