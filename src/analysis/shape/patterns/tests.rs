use super::*;
use crate::board::{Board, Symmetry};

fn moves(board: &Board, colour: Colour, health: Health, description: &str) -> Bitboard {
    let mut points = Bitboard::EMPTY;
    let note = |found: Match| {
        if found.pattern.description == description {
            points.insert(found.point);
        }
    };
    Patterns::built_in().find(
        &Strings::new(board),
        colour,
        board.empty(),
        |_| health,
        note,
    );
    points
}

#[test]
fn a_pattern_matches_in_every_orientation_and_for_both_colours() {
    let board = Board::from_rows(
        ". . . . . .
         . . . . . .
         . X O . . .
         . X O . . .
         . X . . . .",
    );
    let head = board.size().parse_vertex("C4").unwrap();
    for symmetry in Symmetry::all() {
        let turned = symmetry.board(&board);
        let mut swapped = turned;
        for stone in turned.occupied() {
            swapped.set(stone, turned.at(stone).map(|colour| !colour));
        }
        let expected = Bitboard::single(symmetry.point(board.size(), head));
        for (board, colour) in [(turned, Colour::Black), (swapped, Colour::White)] {
            let mut board = board;
            let hane = "hane at the head of two stones";
            assert_eq!(
                moves(&board, colour, Health::Alive, hane),
                Bitboard::EMPTY,
                "4 liberties"
            );
            let outside = Size::new(6, 5).unwrap();
            let behind = symmetry.point(outside, outside.parse_vertex("C1").unwrap());
            board.set(behind, Some(colour));
            assert_eq!(moves(&board, colour, Health::Alive, hane), expected);
        }
    }
}

#[test]
fn conditions_on_safety_and_the_edge_turn_a_match_off() {
    let board = Board::from_rows(
        ". . . . . . .
         . . . . . . .
         . . . . . . .
         . . . . . . .
         . . . . . . .
         . . . O . . .
         . . . . . . .",
    );
    let cap = |health| moves(&board, Colour::Black, health, "cap a weak group");
    assert_eq!(cap(Health::Weak), Bitboard::single(Point::new(3, 3)));
    assert_eq!(cap(Health::Alive), Bitboard::EMPTY);
    let slide = moves(&board, Colour::White, Health::Alive, "a monkey jump");
    assert_eq!(
        slide,
        Bitboard::from_iter([Point::new(0, 6), Point::new(6, 6)])
    );
}

#[test]
fn a_faulty_pattern_is_named() {
    for (text, fault) in [
        ("normal cut solid: a\nX .", "it has no move"),
        (
            "normal cut solid: a\n* . . . X",
            "it reaches too far from its move",
        ),
        (
            "normal cut solid: a\n* A\nif B weak",
            "\"if B weak\" is not a condition",
        ),
    ] {
        assert_eq!(
            parse::parse(text).err(),
            Some(format!("normal cut solid: a: {fault}"))
        );
    }
}
