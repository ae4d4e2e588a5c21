//! Benson's test: stones that cannot be captured even if their owner always passes.

use smallvec::SmallVec;

use super::Grid;
use crate::board::{Bitboard, Bits, Board, Colour};

/// If a string of `target` is unconditionally alive, the strings and eyes that make it so.
///
/// `stones` are all of its owner's, of which `anchored` need no eyes. Eyes must lie in `eye_space`.
#[inline(always)]
pub fn unconditional_life<const N: usize>(
    grid: &Grid<N>,
    stones: Bits<N>,
    anchored: Bits<N>,
    empty: Bits<N>,
    eye_space: Bits<N>,
    target: Bits<N>,
) -> Option<Bits<N>> {
    let others = grid.points - stones;
    let mut enclosed = (eye_space & others) - (empty - grid.adjacent(stones));
    loop {
        if !enclosed.has_several() {
            return None;
        }
        let leaking = enclosed & grid.adjacent(others - enclosed);
        if leaking.is_empty() {
            break;
        }
        enclosed -= leaking;
    }
    let mut eyes: SmallVec<[Bits<N>; 16]> = grid.pieces(enclosed, enclosed).collect();
    if eyes.len() < 2 {
        return None;
    }
    let serves = |eye: Bits<N>, string: Bits<N>| {
        let around = grid.adjacent(string);
        eye.intersects(around) && ((eye & empty) - around).is_empty()
    };
    let mut strings: SmallVec<[Bits<N>; 16]> = grid
        .pieces(grid.adjacent(enclosed), stones - anchored)
        .collect();
    while let Some(weak) = strings
        .iter()
        .position(|&string| eyes.iter().filter(|&&eye| serves(eye, string)).count() < 2)
    {
        let around = grid.adjacent(strings.swap_remove(weak));
        eyes.retain(|eye| !eye.intersects(around));
    }

    let mut needed = *strings.iter().find(|string| string.intersects(target))?;
    let mut zone = Bits::EMPTY;
    while let Some(&string) = strings
        .iter()
        .find(|string| string.intersects(needed - zone))
    {
        zone |= string;
        eyes.sort_unstable_by_key(|eye| (!eye.intersects(zone), eye.len()));
        for &eye in eyes.iter().filter(|&&eye| serves(eye, string)).take(2) {
            zone |= eye;
            needed |= grid.adjacent(eye) & stones;
        }
    }
    Some(zone | grid.flood(needed & anchored, anchored))
}

/// The stones of `colour` that are unconditionally alive.
pub fn invincible(board: &Board, colour: Colour) -> Bitboard {
    let grid = Grid::<6>::new(board.size().width(), board.size().height());
    let bits = |set: Bitboard| set.iter().map(|p| grid.index(p.x(), p.y())).collect();
    let (stones, empty) = (bits(board.stones(colour)), bits(board.empty()));
    let lives = |&string: &Bitboard| {
        unconditional_life(&grid, stones, Bits::EMPTY, empty, grid.points, bits(string)).is_some()
    };
    Bitboard::union(board.stones(colour).components().filter(lives))
}
