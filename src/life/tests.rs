use super::{EyeRoom, Grid, invincible, nakade};
use crate::board::{Bitboard, Bits, Board, Colour, Point};

/// What kills White's big eye, if anything. Black's stones joined to the last row are safe.
fn killed_eye(rows: &str) -> Option<Vec<(usize, usize)>> {
    let board = Board::from_rows(rows);
    let (width, height) = (board.size().width(), board.size().height());
    let grid = Grid::<2>::new(width, height);
    let bit = |point: Point| Bits::single(grid.index(point.x(), point.y()));
    let bits = |set: Bitboard| set.iter().fold(Bits::EMPTY, |all, point| all | bit(point));
    let [black, white] = Colour::BOTH.map(|colour| bits(board.stones(colour)));
    let safe = grid.flood(bit(Point::new(0, height - 1)), black);
    let room = EyeRoom::new(&grid, safe, safe, grid.points);
    let zone = nakade::killed_eye(
        &room,
        &grid,
        room.sound - white,
        black - safe,
        white,
        Bits::EMPTY,
    )?;
    Some(
        zone.iter()
            .map(|index| (index % (width + 1), index / (width + 1)))
            .collect(),
    )
}

#[test]
fn two_stones_kill_a_straight_four_and_three_in_a_five_do_not() {
    assert!(killed_eye("XO.XX.OX\nXOOOOOOX\nXXXXXXXX").is_some());
    assert!(killed_eye("XO.XXX.OX\nXOOOOOOOX\nXXXXXXXXX").is_none());
}

#[test]
fn a_killed_eye_rests_on_what_ties_its_wall_to_the_outside() {
    let zone = killed_eye(
        ".X.OOX
         OOOOOX
         OOOOOX
         XXXXXX",
    );
    assert!(zone.unwrap().contains(&(1, 2)));
}

#[test]
fn two_eyes_are_unconditional_life_and_a_false_one_is_not() {
    let alive = Board::from_rows(".O.OX\nOOOOX\nXXXXX");
    assert_eq!(
        invincible(&alive, Colour::White),
        alive.stones(Colour::White)
    );
    assert!(invincible(&Board::from_rows(".O.OX\nOOOXX\nXXXX."), Colour::White).is_empty());
}

#[test]
fn the_parts_of_a_string_are_joined_by_the_short_way_round() {
    let grid = Grid::<2>::new(4, 3);
    let bits =
        |points: &[(usize, usize)]| Bits::from_iter(points.iter().map(|&(x, y)| grid.index(x, y)));
    let ring = grid.points - bits(&[(1, 1), (2, 1)]);
    let parts = bits(&[(1, 0), (0, 1), (1, 2), (2, 2), (3, 1)]);
    assert_eq!(
        grid.joined(parts, ring) - parts,
        bits(&[(0, 0), (0, 2), (3, 2)])
    );
}
