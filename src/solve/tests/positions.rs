//! Small random problems near the top left corner.

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};

use crate::board::{Bitboard, Board, Colour, Point, Size};
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Boundary {
    /// A black wall with two eyes.
    Sealed,
    /// A thin black wall with gaps and cuts, on the open board.
    Loose,
    /// A stated region, with gaps and white stones round it.
    Open,
}

/// The seeds of a test. `TSUMEGO_SEEDS=FIRST..END` picks others, for a long run.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let Ok(text) = std::env::var("TSUMEGO_SEEDS") else {
        return 0..count;
    };
    let (first, end) = text.split_once("..").expect("FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// White's group is the target.
pub fn random_problem(seed: u64, boundary: Boundary) -> Problem {
    let mut rng = StdRng::seed_from_u64(seed);
    loop {
        let mut board = Board::new(size());
        let region = if rng.random_bool(0.75) {
            flawed_eye(&mut board, &mut rng)
        } else {
            scramble(&mut board, &mut rng)
        };
        let ring = around(region);
        match boundary {
            Boundary::Sealed => {
                let eyes = Bitboard::from_iter([Point::new(8, 1), Point::new(8, 3)]);
                let wall = Bitboard::rectangle(Point::new(0, 0), Point::new(9, 7)) - region - eyes;
                sprinkle(&mut board, &mut rng, wall, [0, 1, 0]);
            }
            Boundary::Loose => sprinkle(&mut board, &mut rng, ring, [1, 6, 0]),
            Boundary::Open => sprinkle(&mut board, &mut rng, ring, [2, 9, 1]),
        }
        let white = board.stones(Colour::White);
        let inner_strings = white
            .components()
            .filter(|&string| (string - region).is_empty());
        let mut strings: Vec<Bitboard> = inner_strings.collect();
        strings.sort_by_key(Bitboard::len);
        let marked = if rng.random() { 1 } else { strings.len() };
        let target = (strings.iter().rev().take(marked)).fold(Bitboard::EMPTY, |all, &s| all | s);
        let breathes = |string: Bitboard| {
            let usable = if string.intersects(white & region) {
                region
            } else {
                board.points()
            };
            board.liberties(string).intersects(usable)
        };
        let black = board.stones(Colour::Black);
        if !target.is_empty() && white.components().chain(black.components()).all(breathes) {
            return Problem {
                target: Some(target),
                region: (boundary == Boundary::Open).then_some(region),
                ..Problem::new(board, *Colour::BOTH.choose(&mut rng).unwrap())
            };
        }
    }
}

fn size() -> Size {
    Size::new(11, 11).unwrap()
}

fn around(points: Bitboard) -> Bitboard {
    (points.ringed() & Bitboard::full(size())) - points
}

/// Fills `points` by the odds of empty, black and white.
fn sprinkle(board: &mut Board, rng: &mut StdRng, points: Bitboard, odds: [u32; 3]) {
    let contents = [None, Some(Colour::Black), Some(Colour::White)];
    for point in points {
        let &choice = [0, 1, 2]
            .choose_weighted(rng, |&choice| odds[choice])
            .unwrap();
        board.set(point, contents[choice]);
    }
}

/// An eye space in the corner, on the side or in the open, whose wall has cuts and gaps.
fn flawed_eye(board: &mut Board, rng: &mut StdRng) -> Bitboard {
    let &(x, y) = [(0, 0), (0, 0), (1, 0), (3, 0), (3, 0), (3, 3)]
        .choose(rng)
        .unwrap();
    let limits = Bitboard::rectangle(Point::new(0, 0), Point::new(5, 5));
    let mut eye = Bitboard::single(Point::new(x, y));
    for _ in 0..rng.random_range(2..7) {
        eye.insert(
            ((eye.adjacent() & limits) - eye)
                .iter()
                .choose(rng)
                .unwrap(),
        );
    }
    let wall = around(eye);
    sprinkle(board, rng, eye, [8, 3, 1]);
    sprinkle(board, rng, wall & eye.adjacent(), [1, 1, 16]);
    sprinkle(board, rng, wall - eye.adjacent(), [1, 2, 5]);
    eye | wall
}

/// A small rectangle of stones without any plan, where kos and captures abound.
fn scramble(board: &mut Board, rng: &mut StdRng) -> Bitboard {
    let shapes = [
        (0, 3, 1),
        (0, 4, 1),
        (0, 2, 2),
        (0, 3, 2),
        (0, 5, 1),
        (1, 5, 1),
        (1, 6, 1),
    ];
    let &(left, right, bottom) = shapes.choose(rng).unwrap();
    let region = Bitboard::rectangle(Point::new(left, 0), Point::new(right, bottom));
    sprinkle(board, rng, region, [4, 2, 5]);
    region
}

/// The problem as a diagram, with `@` for the target and `,` outside a stated region.
pub fn drawn(problem: &Problem) -> String {
    let symbol = |point: Point| match problem.board.at(point) {
        _ if problem.target.is_some_and(|target| target.contains(point)) => " @",
        Some(Colour::White) => " O",
        Some(Colour::Black) => " X",
        None if problem.region.is_some_and(|region| !region.contains(point)) => " ,",
        None => " .",
    };
    let row = |y| (0..8).map(|x| symbol(Point::new(x, y))).collect::<String>() + "\n";
    format!(
        "{} to play\n{}",
        problem.to_play,
        (0..8).map(row).collect::<String>()
    )
}
