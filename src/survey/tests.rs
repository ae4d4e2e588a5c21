use super::*;
use crate::board::{Move, Symmetry};
use crate::capture::Effect;
use crate::problem::Outcome::{self, Alive, Dead, Ko, Seki};
use crate::search::Budget;
use crate::testing::corner;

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

const SCOPE: Scope = Scope {
    ways: 1,
    ..Scope::NORMAL
};

fn surveyor() -> Surveyor {
    Surveyor::within(16 << 20)
}

pub fn survey(board: &Board) -> Survey {
    surveyor().survey(board, SCOPE)
}

fn point(board: &Board, vertex: &str) -> Point {
    board.size().parse_vertex(vertex).unwrap()
}

fn name(board: &Board, played: Option<Move>) -> String {
    played.map_or_else(String::new, |played| board.size().move_name(played))
}

fn verdict(survey: &Survey, vertex: &str) -> Verdict {
    *survey.verdict_at(point(survey.board(), vertex)).unwrap()
}

/// The proven outcomes with the opponent and with the owner to play.
#[track_caller]
fn fates(survey: &Survey, vertex: &str) -> [Outcome; 2] {
    let verdict = verdict(survey, vertex);
    assert!(verdict.is_proven(), "{verdict:?}");
    [verdict.attack.outcome(), verdict.defence.outcome()]
}

fn in_the_corner(rows: &str) -> Survey {
    survey(&corner(rows, Colour::Black).board)
}

#[test]
fn a_group_in_a_full_position_is_alive_dead_or_unsettled() {
    let board = Board::from_rows(THREE_GROUPS);
    let survey = survey(&board);
    let found = ["A10", "A2", "J5"].map(|it| fates(&survey, it));
    assert_eq!(found, [[Dead, Alive], [Alive; 2], [Dead; 2]]);
    let three = verdict(&survey, "A10");
    let moves = [three.attack.best_move(), three.defence.best_move()].map(|it| name(&board, it));
    assert_eq!(moves, ["B11", "B11"]);
    assert_eq!(three.points(), 16);
}

#[test]
fn every_stone_has_one_verdict_however_the_board_is_turned() {
    let board = Board::from_rows(THREE_GROUPS);
    for way in Symmetry::all().step_by(3) {
        let place = |point| way.point(board.size(), point);
        let mut turned = Board::new(board.size());
        (board.occupied()).for_each(|it| turned.set(place(it), board.at(it).map(|it| !it)));
        let survey = survey(&turned);
        let stones: usize = survey.verdicts.iter().map(|it| it.stones.len()).sum();
        assert_eq!(survey.stones_that(|_| true), turned.occupied());
        assert_eq!(stones, turned.occupied().len());
        let safety = |vertex| {
            survey
                .verdict_at(place(point(&board, vertex)))
                .unwrap()
                .safety()
        };
        assert_eq!(
            ["A10", "A2", "J5"].map(safety),
            [Safety::Unsettled, Safety::Alive, Safety::Dead]
        );
    }
}

#[test]
fn without_a_budget_a_verdict_is_a_guess() {
    let scope = Scope {
        budget: Budget::nodes(0),
        strings: crate::capture::Effort {
            nodes: 0,
            ..SCOPE.strings
        },
        ..SCOPE
    };
    let survey = surveyor().survey(&Board::from_rows(THREE_GROUPS), scope);
    assert!(!verdict(&survey, "A2").is_proven());
    assert_eq!(verdict(&survey, "A2").safety(), Safety::Alive);
}

#[test]
fn the_l_group_and_a_filled_nakade_are_dead() {
    let l_group = in_the_corner("......\n.OOX..\n.OX.X.\n.OX...\n.XX...");
    assert_eq!(fates(&l_group, "B18"), [Dead; 2]);
    let nakade = in_the_corner("XX.OX.\nXXOOX.\nOOOXX.\nXXXX..");
    assert_eq!(fates(&nakade, "A17"), [Dead; 2]);
    assert_eq!(verdict(&nakade, "A19").safety(), Safety::Alive);
}

#[test]
fn both_sides_of_a_seki_are_alive() {
    let survey = in_the_corner(".XXX.OX.\nOOOOOOX.\nXXXXXXX.");
    assert_eq!(fates(&survey, "A18"), [Seki; 2]);
    for vertex in ["A18", "B19"] {
        assert!(verdict(&survey, vertex).is_seki());
        assert_eq!(verdict(&survey, vertex).safety(), Safety::Alive);
    }
    assert_eq!(survey.prisoners(), Bitboard::EMPTY);
}

#[test]
fn a_ko_for_life_is_unsettled() {
    let survey = in_the_corner("...O.X\n...OXX\nOOOOX.\nXXXXX.");
    assert_eq!(fates(&survey, "A17"), [Ko, Alive]);
    assert_eq!(verdict(&survey, "A17").safety(), Safety::Unsettled);
}

#[test]
fn a_move_changes_only_the_groups_that_it_reaches() {
    let (board, mut surveyor) = (Board::from_rows(THREE_GROUPS), surveyor());
    surveyor.survey(&board, SCOPE);
    let killed = [Move::Play(point(&board, "B11"))];
    let killed = board.after(Colour::Black, &killed).unwrap();
    assert_eq!(fates(&surveyor.follow(&killed, SCOPE), "A10"), [Dead; 2]);
    // With no nodes, only what is remembered can be proven.
    let idle = Scope {
        budget: Budget::nodes(0),
        ..SCOPE
    };
    let far = [Move::Play(point(&board, "L11"))];
    let far = killed.after(Colour::White, &far).unwrap();
    assert_eq!(fates(&surveyor.follow(&far, idle), "A2"), [Alive; 2]);
    let near = [Move::Play(point(&board, "B1"))];
    let near = far.after(Colour::Black, &near).unwrap();
    assert!(
        !verdict(&surveyor.follow(&near, idle), "A2")
            .defence
            .is_proven()
    );
}

#[test]
fn a_race_goes_to_the_mover_unless_it_is_a_liberty_behind() {
    let outcome = |rows: &str| {
        let board = Board::from_rows(rows);
        let strings = ["C2", "E2"].map(|vertex| point(&board, vertex));
        let result = surveyor().race(&board, strings, SCOPE).unwrap();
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

#[test]
fn advice_names_a_move_unless_none_is_proven_to_be_needed() {
    let board = Board::from_rows(THREE_GROUPS);
    let stone = board.size().parse_vertex("J7").unwrap();
    let mut verdict = *survey(&board).verdict_at(stone).unwrap();
    let advice = |verdict: Verdict| verdict.advice(&board, Colour::White, 8);
    assert_eq!(
        (advice(verdict).guess, advice(verdict).best_move),
        (Effect::Success, None)
    );
    verdict.defence = verdict.defence.doubted(crate::problem::Doubt::Estimate);
    assert!(advice(verdict).best_move.is_some_and(|it| it != Move::Pass));
}

#[test]
fn a_peep_is_answered_by_the_solid_connection() {
    let board = Board::from_rows(
        ". . . . . . .
         . . . . . . .
         . . . O . . .
         . . X . X . .
         . . O . O . .
         . . . . . . .
         . . . . . . .",
    );
    let at = |name| board.size().parse_vertex(name).unwrap();
    let effort = crate::capture::Effort::NORMAL;
    let found = surveyor().link(&board, [at("C4"), at("E4")], Colour::Black, effort);
    assert_eq!(
        (found.effect, found.best_move),
        (Effect::Success, Some(Move::Play(at("D4"))))
    );
}

#[test]
fn stones_inside_a_dead_group_do_not_take_over_its_proof() {
    let survey = in_the_corner("XX.OX.\nXXOOX.\nOOOXX.\nXXXX..");
    let inner = verdict(&survey, "A19");
    // White can capture them, so only the fate of White's group keeps them on the board.
    assert_eq!(
        (inner.safety(), inner.attack.is_proven()),
        (Safety::Alive, false)
    );
}

#[test]
fn a_group_that_can_be_killed_is_not_said_to_have_two_eyes() {
    let survey = in_the_corner("...OX.\n...OX.\nOOOOX.\nXXXXX.");
    assert_eq!(fates(&survey, "A17"), [Dead, Alive]);
    let stone = point(survey.board(), "A17");
    let grades = Grades::of(&survey);
    let (group, _) = grades
        .groups
        .iter()
        .find(|it| it.0.stones.contains(stone))
        .unwrap();
    assert_eq!((group.eyes, group.enclosed), (1.5, true));
}
