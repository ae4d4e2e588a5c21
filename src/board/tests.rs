use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::*;

/// The rules in their plainest form, on a grid, with whole positions as history.
#[derive(Clone, PartialEq)]
struct Grid(Vec<Vec<Option<Colour>>>);

impl Grid {
    fn neighbours(&self, (x, y): (usize, usize)) -> Vec<(usize, usize)> {
        [
            (x + 1, y),
            (x.wrapping_sub(1), y),
            (x, y + 1),
            (x, y.wrapping_sub(1)),
        ]
        .into_iter()
        .filter(|&(x, y)| y < self.0.len() && x < self.0[0].len())
        .collect()
    }

    fn string_and_liberties(&self, start: (usize, usize)) -> (Vec<(usize, usize)>, usize) {
        let (mut string, mut liberties, mut next) = (vec![start], Vec::new(), 0);
        while let Some(&stone) = string.get(next) {
            for (x, y) in self.neighbours(stone) {
                if self.0[y][x].is_none() && !liberties.contains(&(x, y)) {
                    liberties.push((x, y));
                } else if self.0[y][x] == self.0[start.1][start.0] && !string.contains(&(x, y)) {
                    string.push((x, y));
                }
            }
            next += 1;
        }
        (string, liberties.len())
    }

    fn after(&self, colour: Colour, (x, y): (usize, usize)) -> Option<Grid> {
        let mut next = self.clone();
        if next.0[y][x].replace(colour).is_some() {
            return None;
        }
        for enemy in self.neighbours((x, y)) {
            if next.0[enemy.1][enemy.0] == Some(!colour)
                && let (string, 0) = next.string_and_liberties(enemy)
            {
                string.into_iter().for_each(|(x, y)| next.0[y][x] = None);
            }
        }
        (next.string_and_liberties((x, y)).1 > 0).then_some(next)
    }
}

#[test]
fn random_games_agree_with_a_naive_board() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut superkos = 0;
    for (width, height) in [
        (2, 2),
        (3, 2),
        (4, 4),
        (5, 7),
        (19, 3),
        (2, 19),
        (9, 9),
        (19, 19),
    ] {
        let mut game = Game::new(Board::new(Size::new(width, height).unwrap()));
        let mut history = vec![Grid(vec![vec![None; width]; height])];
        for _ in 0..1500 {
            let (x, y) = (rng.random_range(0..width), rng.random_range(0..height));
            let colour = Colour::BOTH[rng.random_range(0..2)];
            let expected = history[history.len() - 1].after(colour, (x, y));
            let expected = expected.filter(|grid| !history.contains(grid));
            let result = game.play(colour, Move::Play(Point::new(x, y)));
            superkos += usize::from(result == Err(IllegalMove::Superko));
            assert_eq!(
                result.is_ok(),
                expected.is_some(),
                "{result:?} {:?}",
                game.board()
            );
            history.extend(expected);
            if rng.random_ratio(1, 20) && game.undo().is_some() {
                history.pop();
            }
            let (grid, board) = (&history[history.len() - 1], game.board());
            let mut rebuilt = Board::new(board.size());
            for point in board.points() {
                assert_eq!(board.at(point), grid.0[point.y()][point.x()]);
                rebuilt.set(point, board.at(point));
            }
            assert_eq!(board.hash(), rebuilt.hash());
            if grid.0[y][x].is_some() {
                let (stones, liberties) = grid.string_and_liberties((x, y));
                let string = board.string(Point::new(x, y));
                assert_eq!(
                    (string.len(), board.liberties(string).len()),
                    (stones.len(), liberties)
                );
            }
        }
    }
    assert!(superkos > 0);
}

#[test]
fn a_ko_can_be_retaken_only_after_another_move() {
    let mut board = Board::from_rows(".XO.\nXO.O\n.XO.");
    let at = |vertex| Size::new(4, 3).unwrap().parse_move(vertex).unwrap();
    assert_eq!(board.play(Colour::Black, at("C2")).unwrap().len(), 1);
    assert_eq!(board.play(Colour::White, at("B2")), Err(IllegalMove::Ko));
    board.play(Colour::White, Move::Pass).unwrap();
    assert_eq!(board.play(Colour::White, at("B2")).unwrap().len(), 1);
}

#[test]
fn vertices_skip_the_letter_i_and_stay_on_the_board() {
    let size = Size::new(13, 9).unwrap();
    assert_eq!(size.parse_vertex("j9"), Ok(Point::new(8, 0)));
    assert_eq!(size.vertex(Point::new(12, 8)), "N1");
    for text in ["I3", "", "A", "3", "A-1", "é1"] {
        assert!(
            matches!(size.parse_vertex(text), Err(VertexError::Malformed(_))),
            "{text}"
        );
    }
    for text in ["A0", "A10", "O1", "A99999999999999999999999"] {
        assert!(
            matches!(size.parse_vertex(text), Err(VertexError::OffBoard(..))),
            "{text}"
        );
    }
}

#[test]
fn each_symmetry_is_undone_by_its_inverse() {
    let board = Board::from_rows("XO..\n..X.\n....");
    for symmetry in Symmetry::all() {
        assert_eq!(symmetry.inverse().board(&symmetry.board(&board)), board);
    }
}

#[test]
fn the_string_index_follows_the_board_through_play_and_undo() {
    let mut random = StdRng::seed_from_u64(2);
    for (width, height) in [(2, 2), (4, 3), (6, 6), (19, 2), (2, 19)] {
        let mut boards = vec![Board::new(Size::new(width, height).unwrap())];
        let mut table = Strings::new(&boards[0]);
        for _ in 0..3000 {
            let mut board = *boards.last().unwrap();
            let point = Point::new(
                random.random_range(0..width),
                random.random_range(0..height),
            );
            let colour = Colour::BOTH[random.random_range(0..2)];
            let foreseen = table.liberties_after(colour, point);
            let result = board.play(colour, Move::Play(point)).map(drop);
            assert_eq!(table.play(colour, Move::Play(point)), result);
            if result.is_ok() {
                assert_eq!(foreseen, board.liberties(board.string(point)).len());
                boards.push(board);
            }
            while boards.len() > 1 && random.random_bool(0.15) {
                boards.pop();
                table.undo();
            }
            let board = boards.last().unwrap();
            assert_eq!(table.board(), board);
            let mut stones = 0;
            for string in table.all() {
                assert_eq!(string.stones, board.string(string.anchor));
                assert_eq!(string.liberties, board.liberties(string.stones));
                assert_eq!(string.liberty_count, string.liberties.len());
                assert!(string.stones.iter().all(|p| table.at(p) == Some(string)));
                stones += usize::from(string.size);
            }
            assert_eq!(stones, board.occupied().len());
        }
    }
}
