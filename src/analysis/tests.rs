//! `X` is Black and `O` is White. A diagram shows the whole board.

use super::*;
use crate::board::{Size, Symmetry};

/// A diagram, in the lower left corner of a 13×13 board.
fn corner(diagram: &str) -> Board {
    let small = Board::from_rows(diagram);
    let mut board = Board::new(Size::new(13, 13).unwrap());
    let drop = 13 - small.size().height();
    for stone in small.occupied() {
        board.set(Point::new(stone.x(), stone.y() + drop), small.at(stone));
    }
    board
}

/// Looks at a point of a corner diagram in all eight orientations, which must agree.
fn observe<T: PartialEq + std::fmt::Debug>(
    diagram: &str,
    vertex: &str,
    look: impl Fn(&Analysis, Point) -> T,
) -> T {
    let board = corner(diagram);
    let point = board.size().parse_vertex(vertex).unwrap();
    let mut views = Symmetry::all().map(|turn| {
        look(
            &Analysis::new(&turn.board(&board)),
            turn.point(board.size(), point),
        )
    });
    let first = views.next().unwrap();
    views.for_each(|view| assert_eq!(view, first, "{board:?}"));
    first
}

fn grade(diagram: &str, vertex: &str) -> Grade {
    observe(diagram, vertex, |analysis, point| {
        let mut strings = analysis.strings.iter();
        strings
            .find(|graded| graded.string.stones.contains(point))
            .unwrap()
            .grade
    })
}

fn region(analysis: &Analysis, point: Point) -> EyeRegion {
    let black = analysis
        .groups
        .iter()
        .filter(|group| group.colour == Colour::Black);
    *black
        .flat_map(|group| &group.eye_regions)
        .find(|region| region.points.contains(point))
        .unwrap()
}

/// The value of Black's eye region through a point, and whether that point is its vital one.
fn eye(diagram: &str, vertex: &str) -> (f32, bool) {
    observe(diagram, vertex, |analysis, point| {
        let region = region(analysis, point);
        (region.value, region.vital == Some(point))
    })
}

fn eye_point(diagram: &str, vertex: &str) -> (EyePoint, f32) {
    observe(diagram, vertex, |analysis, point| {
        let region = region(analysis, point);
        (region.kind(point), region.value)
    })
}

#[test]
fn a_wall_in_the_open_is_liberty_safe() {
    let diagram = ". . . . .
                   . O O . .
                   . X X X .
                   . . . . .
                   . . . . .";
    assert_eq!(grade(diagram, "B3"), Grade::LibertySafe);
}

#[test]
fn two_liberties_with_a_friend_at_hand_are_careful() {
    let diagram = ". . . . . .
                   . . O . . .
                   . O X . . .
                   . . . X . .
                   . . . . . .
                   . . . . . .";
    assert_eq!(grade(diagram, "C4"), Grade::Careful);
}

#[test]
fn a_stone_that_a_ladder_may_take_is_dangerous() {
    let diagram = ". . . . . . .
                   . . . . . . .
                   . . . X . . .
                   . . O X . . .
                   . . X O . . .
                   . . . O . . .
                   . . . . . . .
                   . . . . . . .";
    let driven = ". . . . . . .
                  . . . O O . .
                  . . O X . . .
                  . . . . . . .
                  . . . . . . .
                  . . . . . . .";
    assert_eq!(grade(diagram, "D5"), Grade::LibertySafe);
    assert_eq!(grade(driven, "D4"), Grade::Dangerous);
}

#[test]
fn stones_pressed_to_the_edge_are_very_dangerous() {
    let diagram = ". . . . . . .
                   . O O O O O .
                   . . O X X O .
                   . . . . . . .";
    assert_eq!(grade(diagram, "D2"), Grade::VeryDangerous);
    let analysis = Analysis::new(&corner(diagram));
    let string = analysis.table.at(Point::new(3, 11)).unwrap();
    assert_eq!(
        analysis.reasons(string)[..2],
        ["2 liberties", "it has liberties on the first line only"]
    );
}

#[test]
fn an_atari_is_expired_unless_it_is_a_snapback() {
    let plain = ". . . . . .
                 . . . . . .
                 . O O . . .
                 O X . O . .";
    let snapback = ". X X X . .
                    X O O O X .
                    X O X . X .";
    assert_eq!(grade(plain, "B1"), Grade::Expired);
    assert_eq!(grade(snapback, "C1"), Grade::Dangerous);
    assert_eq!(grade(snapback, "B1"), Grade::Expired);
}

#[test]
fn the_diagonals_make_an_eye_point_true_half_or_false() {
    let true_eye = "X X X X . .
                    X . X X X O
                    X X X . X O";
    let half_eye = "X X X . O O
                    X . X X . O
                    X X X . X O";
    let false_eye = "X X X O O O
                     X . X X O O
                     X X X . X O";
    assert_eq!(eye_point(true_eye, "D1"), (EyePoint::True, 1.0));
    assert_eq!(eye_point(half_eye, "D1"), (EyePoint::Half, 0.5));
    assert_eq!(eye_point(false_eye, "D1"), (EyePoint::False, 0.0));
}

#[test]
fn small_eyes_are_worth_one() {
    let two = "X X X X
               X . . X";
    let square_four = "X X X X
                       X . . X
                       X . . X";
    assert_eq!(eye(two, "B1"), (1.0, false));
    assert_eq!(eye(square_four, "B1"), (1.0, false));
}

#[test]
fn shapes_with_a_vital_point_are_worth_one_and_a_half() {
    let straight_three = "X X X X X
                          X . . . X";
    let bent_three = "X X X X
                      X X . X
                      X . . X";
    let pyramid_four = "X X X X X
                        X X . X X
                        X . . . X";
    let bulky_five = "X X X X X
                      X . . X X
                      X . . . X";
    let crossed_five = "X X X X X
                        X X . X X
                        X . . . X
                        X X . X X";
    let rabbity_six = "X X X X X
                       X X . X X
                       X . . . X
                       X . . X X";
    let bent_four_in_the_corner = "X X X X
                                   . X X X
                                   . . . X";
    for diagram in [straight_three, bent_three, pyramid_four, bulky_five] {
        assert_eq!(eye(diagram, "C1"), (1.5, true), "{diagram}");
    }
    assert_eq!(eye(crossed_five, "C2"), (1.5, true));
    assert_eq!(eye(rabbity_six, "C2"), (1.5, true));
    assert_eq!(eye(bent_four_in_the_corner, "B1"), (1.5, true));
}

#[test]
fn living_shapes_are_worth_two() {
    let straight_four = "X X X X X X
                         X . . . . X";
    let bent_four = "X X X X X
                     X X X . X
                     X . . . X";
    let twisted_four = "X X X X X
                        X X . . X
                        X . . X X";
    let rectangular_six = "X X X X X
                           X . . . X
                           X . . . X";
    for diagram in [straight_four, bent_four, twisted_four, rectangular_six] {
        assert_eq!(eye(diagram, "B1"), (2.0, false), "{diagram}");
    }
}

#[test]
fn a_dead_stone_on_a_key_point_lowers_the_value() {
    let straight_three = "X X X X X . . .
                          X . O . X X X X";
    let straight_four = "X X X X X X . .
                         X . O . . X X X";
    assert_eq!(eye(straight_three, "B1"), (1.0, false));
    assert_eq!(eye(straight_four, "D1"), (1.5, true));
}

#[test]
fn an_enclosed_group_lives_or_dies_by_its_eye_count() {
    let safety = |bottom_row: &str| {
        let diagram = format!(
            "O O O O O O O
             X X X X X X O
             {bottom_row}"
        );
        observe(&diagram, "A2", |analysis, point| {
            let group = analysis.group_at(point).unwrap();
            (group.enclosed, group.eyes, group.safety)
        })
    };
    assert_eq!(safety(". X . X X X O"), (true, 2.0, Safety::Alive));
    assert_eq!(safety("X . . . X X O"), (true, 1.5, Safety::Unsettled));
    assert_eq!(safety("X . . X X X O"), (true, 1.0, Safety::Dead));
}

#[test]
fn a_group_has_a_boundary_then_potential_then_territory() {
    let analysis = Analysis::new(&corner(
        ". . X . .
         . . X . .
         . . X . .
         . . X . .
         . . X . .
         . . . . .
         . . . . .",
    ));
    let [group] = &analysis.groups[..] else {
        panic!("one group");
    };
    let on_row_five = |x| Point::new(x, 8);
    assert!(group.boundary.contains(on_row_five(4)));
    assert!(group.potential.contains(on_row_five(3)));
    assert!(group.territory.contains(on_row_five(0)));
}

#[test]
fn influence_is_the_sum_of_each_stones_table() {
    let table = [
        [32, 32, 16, 8, 4],
        [32, 24, 12, 6, 0],
        [16, 12, 5, 0, 0],
        [8, 6, 0, 0, 0],
        [4, 0, 0, 0, 0],
    ];
    let mut board = Board::new(Size::FULL);
    for (x, y, colour) in [
        (0, 0, 0),
        (18, 1, 1),
        (9, 9, 0),
        (10, 11, 1),
        (18, 18, 0),
        (0, 17, 0),
    ] {
        board.set(Point::new(x, y), Some(Colour::BOTH[colour]));
    }
    let influence = Analysis::new(&board).influence;
    for point in board.points() {
        let share = |stone: Point| {
            let value = table
                .get(stone.x().abs_diff(point.x()))
                .and_then(|row| row.get(stone.y().abs_diff(point.y())));
            value.unwrap_or(&0)
                * if board.at(stone) == Some(Colour::Black) {
                    1
                } else {
                    -1
                }
        };
        assert_eq!(
            influence.at(point),
            board.occupied().iter().map(share).sum::<i16>()
        );
    }
}
