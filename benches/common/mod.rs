//! Positions for the benchmarks.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use tsumego::internals::board::{Board, Colour, Move, Strings};

/// A seeded game and its last position. As in real play, most moves are near a recent one, few are
/// on the first line, and none is a self-atari.
pub fn game(start: Board, length: usize) -> (Vec<(Colour, Move)>, Board) {
    let mut random = StdRng::seed_from_u64(1);
    let (mut table, mut moves) = (Strings::new(&start), Vec::new());
    let side = start.size().width();
    let (mut x, mut y) = (2, 2);
    while moves.len() < length {
        let colour = Colour::BOTH[moves.len() % 2];
        let reach = if random.random_bool(0.1) { side } else { 2 };
        let mut near =
            |at: usize| random.random_range(at.saturating_sub(reach)..side.min(at + reach + 1));
        let (next_x, next_y) = (near(x), near(y));
        let on_edge = [next_x, next_y].iter().any(|at| at % (side - 1) == 0);
        let point = start
            .size()
            .point(next_x, next_y)
            .expect("a point of the board");
        if (!on_edge || random.random_bool(0.1))
            && table.liberties_after(colour, point) > 1
            && table.play(colour, Move::Play(point)).is_ok()
        {
            moves.push((colour, Move::Play(point)));
            (x, y) = (next_x, next_y);
        }
    }
    (moves, *table.board())
}
