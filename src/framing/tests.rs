use super::{Roles, Setting, frames};
use crate::board::{Bitboard, Board, Colour};
use crate::problem::Problem;

fn framed(rows: &str) -> (Board, Vec<Setting>) {
    let board = Board::from_rows(rows);
    let roles = Roles::of(&Problem::new(board, Colour::Black)).unwrap();
    (board, frames(&board, &roles, None).settings)
}

fn points(board: &Board, vertices: &str) -> Bitboard {
    vertices
        .split(' ')
        .map(|vertex| board.size().parse_vertex(vertex).unwrap())
        .collect()
}

const CUT_OFF: &str = "....X......
                       OOOOX.O....
                       XXXXX.O....
                       ...........
                       ...........
                       ...........
                       ...........
                       ...........";

#[test]
fn the_enclosed_stones_are_the_target_and_those_in_the_open_are_safe() {
    let (board, settings) = framed(CUT_OFF);
    assert_eq!(settings[0].attacker, Colour::Black);
    assert_eq!(settings[0].target, points(&board, "A7 B7 C7 D7"));
    assert_eq!(settings[0].friends, points(&board, "G7 G6"));
    assert_eq!(
        settings[0].region,
        settings[0].target | points(&board, "A8 B8 C8 D8")
    );
}

#[test]
fn a_wall_stone_short_of_liberties_can_be_captured() {
    let (board, settings) = framed(
        "..XO......
         OOXOX.....
         .OOOX.....
         XXXXX.....
         ..........
         ..........
         ..........",
    );
    assert!((points(&board, "C7 C6") - settings[0].region).is_empty());
    assert!(!settings[0].region.intersects(points(&board, "E6 A4")));
}

#[test]
fn a_pocket_is_no_outside_liberty() {
    let (board, settings) = framed(
        ".X..OX....
         XOOOOX....
         .XXXXX....
         ..........
         ..........
         ..........",
    );
    assert!(
        settings[0]
            .region
            .contains(board.size().parse_vertex("B6").unwrap())
    );
}

#[test]
fn each_frame_holds_the_last_and_a_gap_becomes_an_exit() {
    let (_, settings) = framed(
        "...........
         OOOO.......
         XXXX..X....
         ...........
         ...........
         ...........
         ...........",
    );
    assert_eq!(settings.len(), 4);
    assert!(settings[1].exits.is_empty() && !settings[2].exits.is_empty());
    assert!(
        settings
            .windows(2)
            .all(|pair| (pair[0].region - pair[1].region).is_empty())
    );
}
