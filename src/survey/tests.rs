use super::*;
use crate::board::{Move, Point};
use crate::search::Budget;

const BUDGET: u64 = 200_000;

/// White has a straight three at the top, and a straight four at the bottom. Black has a square
/// four on the right.
const THREE_GROUPS: &str = ". . . O X . . . . . .
                            O O O O X . . . . . .
                            X X X X X . . . . . .
                            . . . . . . . O O O O
                            . . . . . . . O X X X
                            . . . . . . . O X . .
                            . . . . . . . O X . .
                            . . . . . . . O X X X
                            X X X X X X . O O O O
                            O O O O O X . . . . .
                            . . . . O X . . . . .";

/// The strings on C2 and E2 have two liberties each.
const RACE: &str = ". . . . . . . . .
                    . . . . . . . . .
                    . . . . . . . . .
                    . . . . . . . . .
                    . . . . . . . . .
                    . . . . . . . . .
                    O O O O X X X X .
                    O . X X O O . X .
                    O . X X O O . X .";

fn point(board: &Board, vertex: &str) -> Point {
    board.size().parse_vertex(vertex).unwrap()
}

fn name(board: &Board, played: Option<Move>) -> String {
    played.map_or_else(String::new, |played| board.size().move_name(played))
}

#[test]
fn a_group_in_a_full_position_is_alive_dead_or_critical() {
    let board = Board::from_rows(THREE_GROUPS);
    let (analysis, mut owl) = (Analysis::new(&board), Owl::default());
    let mut status =
        |vertex| match owl.status(&analysis, point(&board, vertex), Budget::nodes(BUDGET)) {
            GroupStatus::Alive => "alive".into(),
            GroupStatus::Dead => "dead".into(),
            GroupStatus::Critical(moves) => moves.map(|played| name(&board, played)).join(" "),
        };
    assert_eq!(status("A10"), "B11 B11");
    assert_eq!(status("A2"), "alive");
    assert_eq!(status("J5"), "dead");
}

#[test]
fn a_group_question_without_a_budget_is_only_a_guess() {
    let board = Board::from_rows(THREE_GROUPS);
    let (analysis, stone) = (Analysis::new(&board), point(&board, "A10"));
    let verdict = |nodes| {
        let reading = Owl::default().attack(&analysis, stone, Budget::nodes(nodes));
        reading.effect
    };
    assert_eq!(verdict(0), Effect::Unknown);
    assert_eq!(verdict(BUDGET), Effect::Success);
}

#[test]
fn a_race_goes_to_the_mover_unless_it_is_a_liberty_behind() {
    let outcome = |rows: &str| {
        let board = Board::from_rows(rows);
        let strings = ["C2", "E2"].map(|vertex| point(&board, vertex));
        let (mut reader, mut owl) = (Reader::default(), Owl::default());
        let result = race(
            &mut reader,
            &mut owl,
            &board,
            strings,
            Budget::nodes(BUDGET),
        );
        (result.saves, result.kills, name(&board, result.best_move))
    };
    let (saves, kills, played) = outcome(RACE);
    assert_eq!((saves, kills), (Effect::Success, Effect::Success));
    assert!(played == "G1" || played == "G2", "{played}");
    let behind = RACE.replacen("O . X X", "O O X X", 1);
    assert_eq!(
        outcome(&behind),
        (Effect::Failure, Effect::Failure, String::new())
    );
}
