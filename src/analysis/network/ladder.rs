//! Plain ladders, which reach further than the network sees. They are read at every node of a
//! search, where the capture search would cost too much.

use crate::board::{Bitboard, Move, Point, Strings};

/// The moves that one ladder may take: enough to cross the largest board twice.
const MOST_MOVES: usize = 150;

/// For a string with two liberties, the atari that catches it. For one with a single liberty
/// that cannot run, that liberty.
pub fn catching_move(table: &mut Strings, stone: Point) -> Option<Point> {
    let string = *table.at(stone)?;
    let mut moves_left = MOST_MOVES;
    match string.liberty_count {
        1 if !runs(table, stone, &mut moves_left) => string.liberties.first(),
        2 => chase(table, stone, &mut moves_left),
        _ => None,
    }
}

fn chase(table: &mut Strings, stone: Point, moves_left: &mut usize) -> Option<Point> {
    let string = *table.at(stone)?;
    string.liberties.iter().find(|&atari| {
        let other = (string.liberties - Bitboard::single(atari)).first();
        // The atari itself takes at most one liberty from the extension.
        let is_hopeless =
            other.is_some_and(|other| table.liberties_after(string.colour, other) > 3);
        if is_hopeless || *moves_left == 0 || table.play(!string.colour, Move::Play(atari)).is_err()
        {
            return false;
        }
        *moves_left -= 1;
        let is_caught = !runs(table, stone, moves_left);
        table.undo();
        is_caught
    })
}

/// Whether a string in atari gets away, by extending or by taking a neighbour.
fn runs(table: &mut Strings, stone: Point, moves_left: &mut usize) -> bool {
    let Some(&string) = table.at(stone) else {
        return false;
    };
    let in_atari = table
        .enemies(&string)
        .filter(|enemy| enemy.liberty_count == 1);
    let ways = in_atari.fold(string.liberties, |ways, enemy| ways | enemy.liberties);
    ways.iter().any(|way| {
        if table.play(string.colour, Move::Play(way)).is_err() {
            return false;
        }
        let is_free = match table.at(stone).map_or(0, |string| string.liberty_count) {
            0 | 1 => false,
            2 => chase(table, stone, moves_left).is_none(),
            _ => true,
        };
        table.undo();
        is_free
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Colour};

    #[test]
    fn a_ladder_works_until_a_stone_stands_in_its_way() {
        let mut board = Board::from_rows(
            ". . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . X O . . . . .
             . . X X . . . .
             . . . . . . . .",
        );
        let at = |vertex| board.size().parse_vertex(vertex).unwrap();
        let (stone, atari, breaker) = (at("C3"), at("C4"), at("G6"));
        assert_eq!(catching_move(&mut Strings::new(&board), stone), Some(atari));
        board.set(breaker, Some(Colour::White));
        assert_eq!(catching_move(&mut Strings::new(&board), stone), None);
    }
}
