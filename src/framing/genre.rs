//! Tells a tesuji or a race from life and death, by the look of the diagram.

use crate::board::{Bitboard, Board, Colour};
use crate::problem::Problem;

/// An open area smaller than this is somebody's eye space.
const LARGEST_EYE_SPACE: usize = 30;
/// Thresholds for [`signs_of_tactics`].
const SOME_SIGNS: f32 = -2.2;
const CLEAR_SIGNS: f32 = -1.2;
/// The threshold for [`signs_of_a_cutting_fight`].
const SOME_SIGNS_OF_CUTTING: f32 = -3.3;

/// How much a problem without a stated goal looks like tactics.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Genre {
    LifeAndDeath,
    Either,
    Tactical,
}

/// The open board beyond the diagram.
fn outside(board: &Board) -> Bitboard {
    let far = board.points() - board.occupied().spread(board.points(), 2);
    Bitboard::union(
        far.components()
            .filter(|area| area.len() > LARGEST_EYE_SPACE),
    )
}

/// The points that are nearest to Black's stones, and those nearest to White's.
fn nearest(board: &Board) -> [Bitboard; 2] {
    let mut reach = Colour::BOTH.map(|colour| board.stones(colour));
    let mut nearest = reach;
    for _ in 0..6 {
        reach = reach.map(|points| points.spread(board.empty(), 1));
        nearest = [0, 1].map(|side| nearest[side] | (reach[side] - reach[1 - side]));
    }
    nearest
}

/// The clusters of stones that the other colour shuts off from the outside.
pub fn pockets(board: &Board) -> Vec<Bitboard> {
    let outside = outside(board);
    let clusters = nearest(board).into_iter().flat_map(Bitboard::components);
    let shut_in = clusters.filter(|cluster| !cluster.intersects(outside));
    shut_in.map(|cluster| cluster & board.occupied()).collect()
}

pub fn genre(problem: &Problem) -> Genre {
    let board = &problem.board;
    match problem.target {
        _ if problem.region.is_some() => Genre::LifeAndDeath,
        Some(marked) if is_in_the_open(board, marked) => Genre::Either,
        Some(_) => Genre::LifeAndDeath,
        None => match signs_of_tactics(board) {
            CLEAR_SIGNS.. => Genre::Tactical,
            SOME_SIGNS.. => Genre::Either,
            _ if signs_of_a_cutting_fight(board) >= SOME_SIGNS_OF_CUTTING => Genre::Either,
            _ => Genre::LifeAndDeath,
        },
    }
}

/// The points of the outside that Black alone is near, and those that White alone is near.
fn fronts(board: &Board) -> [Bitboard; 2] {
    let outside = outside(board);
    let reach = Colour::BOTH.map(|colour| board.stones(colour).spread(board.empty(), 3) & outside);
    [reach[0] - reach[1], reach[1] - reach[0]]
}

/// The stones of every crosscut.
fn crosscuts(board: &Board) -> Bitboard {
    let top_left = |a: Bitboard, b: Bitboard| a & a.up().left() & b.up() & b.left();
    let [black, white] = Colour::BOTH.map(|colour| board.stones(colour));
    let corners = top_left(black, white) | top_left(white, black);
    let tops = corners | corners.right();
    tops | tops.down()
}

/// Where one colour has the whole outside, a tesuji shows in that colour's short cutting stones,
/// in the air that the other has towards the centre, and in a thin wall.
fn signs_of_a_cutting_fight(board: &Board) -> f32 {
    let [black, white] = fronts(board).map(|front| front.len());
    if black.min(white) > 0 || black == white {
        return f32::MIN;
    }
    let outer = if black > 0 {
        Colour::Black
    } else {
        Colour::White
    };
    let (wall, crosscuts) = (board.stones(outer), crosscuts(board));
    let cutting = wall.components().filter(|&string| {
        string.len() > 1 && string.intersects(crosscuts) && board.liberties(string).len() <= 4
    });
    let inside = nearest(board)[!outer as usize] & board.empty();
    let air = inside - board.near_edge(3);
    let size = |points: Bitboard| points.len() as f32;
    2.0 * size(Bitboard::union(cutting)).ln_1p() + 1.7 * size(air).ln_1p() - 2.4 * size(wall).ln()
}

/// In life and death one colour has the outside to itself and shuts in one big group. A tesuji has
/// both colours outside, and a few short strings cut off between them.
fn signs_of_tactics(board: &Board) -> f32 {
    let fronts = fronts(board);
    let [black, white] = fronts.map(|front| front.len() as f32);
    if black.min(white) == 0.0 {
        return f32::MIN;
    }
    let [black_high, white_high] = fronts.map(|front| (front - board.near_edge(2)).len());
    let strings = board.strings(board.occupied());
    let short = strings.filter(|&string| string.len() > 1 && board.liberties(string).len() <= 3);
    let pockets = pockets(board);
    let shut_in: usize = pockets.iter().map(Bitboard::len).sum();
    5.0 * black.min(white) / (black + white) + 0.4 * (short.count() + pockets.len()) as f32
        - 0.4 * black_high.min(white_high) as f32
        - 0.15 * shut_in as f32
        - 0.08 * board.occupied().len() as f32
}

/// Whether marked stones are a single string, short of liberties, that could run to the outside.
fn is_in_the_open(board: &Board, marked: Bitboard) -> bool {
    let Some(colour) = marked.first().and_then(|stone| board.at(stone)) else {
        return false;
    };
    let string = marked.flood(board.stones(colour));
    let liberties = board.liberties(string);
    string.components().count() == 1
        && liberties.len() <= 3
        && liberties
            .iter()
            .any(|liberty| board.size().line(liberty) >= 3)
        && string.spread(board.empty(), 4).intersects(outside(board))
}
