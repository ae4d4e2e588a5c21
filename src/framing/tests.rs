use super::{Region, Roles, drawing, exits};
use crate::board::{Bitboard, Board, Colour, Size};
use crate::problem::Problem;

/// The rows in the top left corner of a 19×19 board.
fn framed(rows: &str) -> (Board, Region) {
    let problem = crate::testing::corner(rows, Colour::Black);
    let (board, roles) = (problem.board, Roles::of(&problem).unwrap());
    (board, drawing::first_region(&board, &roles, None).0)
}

fn points(vertices: &str) -> Bitboard {
    let point = |vertex| Size::FULL.parse_vertex(vertex).unwrap();
    vertices.split(' ').map(point).collect()
}

fn holds(set: Bitboard, vertices: &str) -> bool {
    (points(vertices) - set).is_empty()
}

#[test]
fn the_enclosed_stones_are_the_target_and_those_in_the_open_are_safe() {
    let (_, region) = framed(
        "....X..
         OOOOX.O
         XXXXX.O",
    );
    assert_eq!(region.attacker, Colour::Black);
    assert_eq!(region.target, points("A18 B18 C18 D18"));
    assert_eq!(region.friends, points("G18 G17"));
    assert_eq!(region.points, region.target | points("A19 B19 C19 D19"));
}

#[test]
fn a_string_without_an_outside_liberty_is_in_play() {
    let (_, region) = framed(
        "X...OX
         OOOOOX
         XXXXXX",
    );
    assert!(holds(region.points, "A19"));
    assert!(!region.points.intersects(points("F18 B17")));
}

#[test]
fn a_sealed_room_is_taken_whole_with_the_stones_in_its_far_end() {
    let board = Board::from_rows(
        ".O......OX.X
         OOOOXXX.XXXX
         XXXXXXXXXX.X",
    );
    let mut problem = Problem::new(board, Colour::Black);
    problem.target = Some(board.string(board.size().parse_vertex("A2").unwrap()));
    let (region, is_given) = drawing::first_region(&board, &Roles::of(&problem).unwrap(), None);
    assert!(is_given);
    assert_eq!(region.points.len(), 14);
    assert!((board.stones(Colour::White) - region.points).is_empty());
    assert!(region.rim(&board).is_empty());
}

#[test]
fn a_wide_gap_is_an_exit_and_the_first_line_under_a_wall_is_not() {
    let exits = |rows| {
        let (board, region) = framed(rows);
        exits::with_exits_from(&region, &board, &board, region.inside(&board)).exits
    };
    assert!(!exits(".......\nOOOO...\nXXXX..X").is_empty());
    assert!(exits(".....\nOOOOX\nXXXXX").is_empty());
}

#[test]
fn the_first_line_below_the_region_belongs_to_it_in_a_corner_too() {
    let (_, region) = framed(
        ".....O...X
         ...O.O.O.X
         .XXOOOXXXX
         ..XXXX....",
    );
    assert!(holds(region.points, "A19 A18 B18 B19"));
}

#[test]
fn a_wider_region_holds_whole_strings_and_leaves_no_defender_beside_it_but_a_friend() {
    let (board, region) = framed(
        "........O
         OOOOX..OO
         XXXXX.XXX",
    );
    let without_friends = Region {
        friends: Bitboard::EMPTY,
        ..region
    };
    let wider = drawing::including(&without_friends, &board, points("G18"));
    assert!(holds(wider.points, "H18 J18 J19 K18 H19"));
}

#[test]
fn a_lone_stone_behind_the_wall_can_be_captured_and_the_whole_room_is_in_play() {
    let (_, region) = framed(
        "......
         ..X...
         .....X
         OOOOOX
         XXXXXX",
    );
    assert!(holds(region.points, "A19 B19 C19 D19 E19 C18"));
}

#[test]
fn a_stone_that_is_cut_off_inside_the_wall_is_part_of_the_target() {
    let (board, region) = framed(
        ".X.....X
         OX.OOOOX
         XOOOXXXX
         XXXXX...",
    );
    assert_eq!(region.target, board.stones(Colour::White));
}

#[test]
fn in_a_filled_board_the_target_is_what_the_filling_shuts_in() {
    let mut problem = crate::testing::corner(
        "...OX
         OOOOX
         XXXXX",
        Colour::Black,
    );
    // Walls and a chequered filling, with the last rows White's to even the score.
    for point in problem
        .board
        .points()
        .iter()
        .filter(|it| it.x() >= 7 || it.y() >= 5)
    {
        let (x, y) = (point.x(), point.y());
        if (x + y) % 2 == 0 || x == 7 || [5, 11, 12].contains(&y) {
            problem.board.set(
                point,
                Some(if y < 12 { Colour::Black } else { Colour::White }),
            );
        }
    }
    for to_play in Colour::BOTH {
        let roles = Roles::of(&Problem {
            to_play,
            ..problem.clone()
        })
        .unwrap();
        assert_eq!(
            (roles.attacker, roles.target),
            (Colour::Black, points("D19 A18 B18 C18 D18"))
        );
    }
}
