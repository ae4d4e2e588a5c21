//! Turns and whole games, with the built-in weights.

use std::time::Duration;

use super::contest::{self, GameResult, confidence_interval};
use super::count::{Count, Scoring};
use super::*;
use crate::board::Board;
use crate::board::{Bitboard, Colour, Game, Rules, Size};
use crate::search::alphabeta::Position;
use crate::survey::tests::survey;

pub fn quick() -> Settings {
    Settings {
        depth: 2,
        width: 4,
        visits: 30,
        book: None,
        resigns: false,
        ..Settings::default()
    }
}

fn question(game: &Game, colour: Colour) -> Question<'_> {
    Question::new(game, colour, 0.5)
}

fn answer(settings: Settings, question: Question) -> String {
    let played = Player::new(settings, 0).decide(question).played;
    question.game.board().size().move_name(played)
}

const FINISHED: &str = ". . . X O . . . .
                        . . . X O . . . .
                        . . . X O . . . .
                        . . . X O O O . .
                        . . . X X X O . .
                        . . . . . X O . .
                        X X X . . X O . .
                        . O X . . X O . .
                        . . X . . X O . .";

#[test]
fn alpha_beta_gives_the_value_of_minimax_with_fewer_nodes() {
    let mut game = Game::new(Board::new(Size::new(6, 6).unwrap()));
    for (colour, vertex) in [(Colour::Black, "C3"), (Colour::White, "D4")] {
        game.play(colour, game.board().size().parse_move(vertex).unwrap())
            .unwrap();
    }
    let settings = quick();
    let turn = Turn::new(&settings, question(&game, Colour::Black));
    let limits = Limits {
        depth: 4,
        parallel: true,
        should_stop: &|_| false,
    };
    let found = alphabeta::search(&turn.root(), limits, |_| {});
    let (value, nodes) = alphabeta::minimax(&turn.root(), 4);
    assert_eq!(found.value, value);
    assert!(found.nodes < nodes, "{} of {nodes}", found.nodes);
}

#[test]
fn a_line_that_looks_unlikely_goes_on_with_its_likeliest_move_alone() {
    let (game, settings) = (Game::new(Board::new(Size::FULL)), quick());
    let turn = Turn::new(&settings, question(&game, Colour::Black));
    let played = turn.first_moves().next().unwrap();
    let replies = |log_odds| {
        let first = tree::Candidate { played, log_odds };
        turn.root().after(first).appraise(true).edges.len()
    };
    assert_eq!([replies(0.0), replies(-20.0)], [settings.width, 1]);
}

#[test]
fn both_players_find_the_vital_point() {
    let game = Game::new(Board::from_rows(
        ". . . . X O . . .
         . . . . X O . . .
         . . . . X O . . .
         . . . . X O . . .
         . . . . X O . . .
         . . . . X O . . .
         X X X X X O . . .
         O O O O X O . . .
         . . . O X O . . .",
    ));
    for method in [Method::Alphabeta, Method::Uct] {
        for colour in Colour::BOTH {
            assert_eq!(
                answer(Settings { method, ..quick() }, question(&game, colour)),
                "B1"
            );
        }
    }
}

#[test]
fn a_finished_game_is_passed_and_counted_without_its_dead_stones() {
    let game = Game::new(Board::from_rows(FINISHED));
    let count = Count::of(&survey(game.board()));
    assert_eq!(game.board().size().vertices(count.dead), ["B2"]);
    assert_eq!(count.areas.map(|area| area.len()), [46, 35]);
    for colour in Colour::BOTH {
        assert_eq!(answer(quick(), question(&game, colour)), "pass");
    }
    let clean_up = Question {
        clean_up: true,
        ..question(&game, Colour::Black)
    };
    assert_ne!(answer(quick(), clean_up), "pass");
}

#[test]
fn the_last_neutral_point_is_filled_before_a_pass() {
    let mut board = Board::from_rows(FINISHED);
    let at = |vertex| Size::new(9, 9).unwrap().parse_vertex(vertex).unwrap();
    board.set(at("E6"), None);
    board.set(at("F7"), Some(Colour::White));
    assert_eq!(
        answer(quick(), question(&Game::new(board), Colour::Black)),
        "E6"
    );
}

#[test]
fn stones_in_seki_live_and_their_liberties_count_for_nobody() {
    let board = Board::from_rows(
        ". . . . . . X O .
         . . . . . . X O .
         . . . . . . X O .
         . . . . . . X O O
         . . . . . . X O .
         . . . . . . X O .
         X X X X X X X O .
         O O O O O O X O .
         . X X X . O X O .",
    );
    let count = Count::of(&survey(&board));
    assert_eq!(count.dead, Bitboard::EMPTY);
    assert_eq!(board.size().vertices(count.neutral(&board)), ["A1", "E1"]);
    assert!(
        count
            .seki
            .contains(board.size().parse_vertex("C1").unwrap())
    );
}

#[test]
fn each_rule_set_counts_in_its_own_way() {
    let mut game = Game::new(Board::from_rows(FINISHED));
    // White loses one stone in the play, and has another that is dead.
    for (colour, vertex) in [
        (Colour::White, "A9"),
        (Colour::Black, "A8"),
        (Colour::Black, "B9"),
    ] {
        let played = game.board().size().parse_move(vertex).unwrap();
        game.play(colour, played).unwrap();
    }
    let count = Count::of(&survey(game.board()));
    let points = |rules| {
        Scoring {
            rules,
            komi: 0.5,
            handicap: 3,
            dispute: None,
        }
        .points(&game, &count)
    };
    assert_eq!(points(Rules::NewZealand), [46, 35]);
    assert_eq!(points(Rules::Chinese), [46, 38]);
    assert_eq!(points(Rules::Aga), [46, 37]);
    assert_eq!(points(Rules::Japanese), [30, 24]);
}

#[test]
fn by_territory_a_stone_is_free_in_a_dispute_and_not_after_any_two_passes() {
    let mut game = Game::new(Board::from_rows(FINISHED));
    let size = game.board().size();
    for (colour, name) in Colour::BOTH.into_iter().cycle().zip(["pass", "pass", "A9"]) {
        game.play(colour, size.parse_move(name).unwrap()).unwrap();
    }
    let count = Count::of(&survey(game.board()));
    let black = |dispute| {
        let scoring = Scoring {
            rules: Rules::Japanese,
            dispute,
            ..Scoring::even(0.0)
        };
        scoring.points(&game, &count)[0]
    };
    assert_eq!([black(None), black(Some(2))], [30, 31]);
}

#[test]
fn by_territory_the_eyes_of_a_seki_are_no_points() {
    let game = Game::new(Board::from_rows(
        ". . . X O . . . .
         . . . X O . . . .
         . . . X O . . . .
         . . . X O . . . .
         . . . X O . . . .
         . . . X O . . . .
         X X X X O O O O O
         O O O O X X X X O
         . O O . X . X X O",
    ));
    let count = Count::of(&survey(game.board()));
    let points = |rules| {
        Scoring {
            rules,
            ..Scoring::even(0.0)
        }
        .points(&game, &count)
    };
    assert_eq!(points(Rules::Japanese), [18, 24]);
    assert_eq!(points(Rules::Chinese), [36, 44]);
}

#[test]
fn no_first_move_is_spent_on_a_group_that_is_proven_dead() {
    let game = Game::new(Board::from_rows(
        ". . . . . . . . .
         . . . . . O . . .
         . . O . . . . O .
         . . . . . . . . .
         X X X X X X X . .
         . X . X . X X . .
         X X X X X X X . .
         O O O O X X X . .
         . X . O X . X . .",
    ));
    let settings = Settings {
        width: 362,
        ..quick()
    };
    let moves = Vec::from_iter(Turn::new(&settings, question(&game, Colour::Black)).first_moves());
    let has = |name| moves.contains(&game.board().size().parse_move(name).unwrap());
    assert!(has("H4") && !has("A1"));
}

#[test]
fn openings_vary_with_the_seed_and_a_set_up_position_has_one_answer() {
    let answers = |board: Board| {
        let game = Game::new(board);
        let answer = |seed| {
            Player::new(quick(), seed)
                .decide(question(&game, Colour::Black))
                .played
        };
        let answers = Vec::from_iter((0..8).map(answer));
        assert_eq!(answers[3], answer(3));
        answers.iter().any(|&it| it != answers[0])
    };
    let mut board = Board::new(Size::new(9, 9).unwrap());
    assert!(answers(board));
    board.set(
        board.size().parse_vertex("E5").unwrap(),
        Some(Colour::White),
    );
    assert!(!answers(board));
}

#[test]
fn a_cut_is_mended_before_a_pass_although_every_group_lives() {
    let mut game = Game::new(Board::from_rows(
        ". . . . O . O O .
         . . . O . O X O X
         . . . O O X X X .
         . . . O X O X . .
         . . O X X . . . .
         . O X X X X X . .
         . . O X X O . . .
         . . O O O X . . .
         . . . . O X . . .",
    ));
    let played = answer(Settings::default(), question(&game, Colour::White));
    assert!(["B5", "C6", "B6"].contains(&played.as_str()), "{played}");
    // Where there is no cut, and where the opponent has had its chance, the game is over.
    let finished = Game::new(Board::from_rows(FINISHED));
    assert_eq!(
        answer(Settings::default(), question(&finished, Colour::White)),
        "pass"
    );
    game = finished;
    game.play(Colour::White, Move::Pass).unwrap();
    let settings = Settings::default();
    let turn = Turn::new(&settings, question(&game, Colour::Black));
    assert_eq!(Vec::from_iter(turn.first_moves()), [Move::Pass]);
}

#[test]
fn a_proven_threat_is_searched_however_little_slack_is_left() {
    let mut board = Board::new(Size::FULL);
    let at = |name| Size::FULL.parse_vertex(name).unwrap();
    // On the open board the kill is not the move that looks best.
    let walls = ["A2 B2 C2 D2 D1", "A3 B3 C3 D3 E3 E2 E1"];
    for (colour, wall) in Colour::BOTH.into_iter().zip(walls) {
        (wall.split(' ')).for_each(|stone| board.set(at(stone), Some(colour)));
    }
    let game = Game::new(board);
    let is_searched = |proofs| {
        let settings = Settings {
            proofs,
            width: 8,
            ..quick()
        };
        let turn = Turn::new(&settings, question(&game, Colour::Black));
        let (played, log_odds) = (Move::Play(at("Q16")), -20.0);
        let after = turn.root().after(tree::Candidate { played, log_odds });
        let replies = after.appraise(true).edges;
        replies
            .iter()
            .any(|it| it.played.played == Move::Play(at("B1")))
    };
    assert!(is_searched(true) && !is_searched(false));
}

#[test]
fn a_rout_ends_with_a_pass() {
    let game = Game::new(Board::from_rows(FINISHED));
    let question = Question {
        komi: -150.5,
        ..question(&game, Colour::Black)
    };
    assert_eq!(answer(Settings::default(), question), "pass");
}

#[test]
fn a_hopeless_game_is_resigned() {
    let game = Game::new(Board::from_rows(FINISHED));
    let resigns = |komi| {
        let question = Question {
            komi,
            clean_up: true,
            ..question(&game, Colour::Black)
        };
        Player::new(
            Settings {
                resigns: true,
                ..quick()
            },
            0,
        )
        .decide(question)
        .resigns
    };
    assert!(resigns(60.5) && !resigns(7.5));
}

#[test]
fn without_time_the_first_iteration_still_gives_a_move() {
    let game = Game::new(Board::new(Size::FULL));
    let hurried = Question {
        time: Some(Duration::ZERO),
        ..question(&game, Colour::Black)
    };
    let decision = Player::new(Settings::default(), 0).decide(hurried);
    assert!(decision.depth == Some(1) && decision.played != Move::Pass);
}

pub fn self_play(settings: Settings, width: usize, height: usize) -> contest::Finished {
    let (mut black, mut white) = (Player::new(settings.clone(), 1), Player::new(settings, 2));
    let size = Size::new(width, height).unwrap();
    contest::play([&mut black, &mut white], size, 0.5, |_, _| None).unwrap()
}

#[test]
fn games_on_odd_boards_end_by_count() {
    let playouts = Settings {
        method: Method::Uct,
        evaluator: Evaluator::Playout,
        visits: 8,
        ..quick()
    };
    for (settings, width, height) in [(quick(), 3, 3), (quick(), 7, 5), (playouts, 5, 5)] {
        let ending = self_play(settings, width, height).ending;
        assert!(
            matches!(ending, GameResult::Count(_)),
            "{width}x{height}: {ending:?}"
        );
    }
}

#[test]
fn the_interval_is_wilsons() {
    let (low, high) = confidence_interval(15.0, 20.0);
    assert!((low - 0.5313).abs() < 1e-3 && (high - 0.8881).abs() < 1e-3);
}

#[test]
fn by_territory_a_false_eye_that_must_be_filled_is_no_point() {
    // Once White has the neutral point E1, Black must connect at C1.
    let game = Game::new(Board::from_rows(
        ". . . X O . .
         . . . X O . .
         X X X O O . .
         . X X O O . .
         . X . X . O .",
    ));
    let count = Count::played_out(game.board());
    let scoring = Scoring {
        rules: Rules::Japanese,
        ..Scoring::even(0.0)
    };
    assert_eq!(scoring.points(&game, &count), [8, 9]);
}

#[test]
fn a_seki_whose_wall_is_open_to_the_board_has_two_sides() {
    let board = Board::from_rows(
        ". . . . . . . . .
         . . . . . . . . .
         . . . X . . . . .
         . . . . . . . . .
         X X X X . O . . .
         X X O O O . . . .
         O O X O . . . O .
         O . X O . . . . .
         O . X O . . . . .",
    );
    let count = Count::of(&survey(&board));
    let seki = board.size().vertices(count.seki);
    assert_eq!(seki, ["A3", "B3", "C3", "A2", "C2", "A1", "C1"]);
}
