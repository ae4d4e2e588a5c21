//! Chains: the links between strings that are not yet solid.

use crate::board::{Bitboard, Board, Colour};

/// The empty points of the chains between two sets of stones, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chains {
    /// Diagonals with both points free, which cannot be cut.
    pub diagonal: Bitboard,
    /// Diagonals that bend round an enemy stone, leaving one cutting point.
    pub hane: Bitboard,
    /// The middles of one-point jumps.
    pub jump: Bitboard,
    /// The two waist points of knight's moves.
    pub knight: Bitboard,
}

impl Chains {
    /// The chains among all the stones of a colour.
    pub fn of(board: &Board, colour: Colour) -> Chains {
        let stones = board.stones(colour);
        Chains::towards(stones, stones, board.empty(), board.stones(!colour))
    }

    /// The chains from `stones` to the other stones of their colour.
    #[inline(always)]
    pub fn leaving(board: &Board, colour: Colour, stones: Bitboard) -> Chains {
        let others = board.stones(colour) - stones;
        let (empty, enemy) = (board.empty(), board.stones(!colour));
        let out = Chains::towards(stones, others, empty, enemy);
        let back = Chains::towards(others, stones, empty, enemy);
        Chains {
            diagonal: out.diagonal | back.diagonal,
            hane: out.hane | back.hane,
            jump: out.jump | back.jump,
            knight: out.knight | back.knight,
        }
    }

    /// The chains from a stone of `a` to one of `b` that lies lower, or level and to the right.
    #[inline(always)]
    pub fn towards(a: Bitboard, b: Bitboard, empty: Bitboard, enemy: Bitboard) -> Chains {
        let (below_a, above_b) = (a.down() & empty, b.up() & empty);
        let (after_a, before_a) = (a.right() & empty, a.left() & empty);
        let (after_b, before_b) = (b.right() & empty, b.left() & empty);
        // Each diagonal has an upper point, level with `a`, and a lower one, level with `b`.
        let (falling_upper, falling_lower) = (after_a & above_b, below_a & before_b);
        let (rising_upper, rising_lower) = (before_a & above_b, below_a & after_b);
        let falling = falling_upper & empty.up().right();
        let rising = rising_upper & empty.up().left();
        let tall_falling = below_a & above_b.left();
        let tall_rising = below_a & above_b.right();
        let wide = (after_a & before_b.up()) | (before_a & after_b.up());
        Chains {
            diagonal: falling | falling.down().left() | rising | rising.down().right(),
            hane: (falling_upper & enemy.up().right())
                | (falling_lower & enemy.down().left())
                | (rising_upper & enemy.up().left())
                | (rising_lower & enemy.down().right()),
            jump: (below_a & above_b) | (after_a & before_b),
            knight: tall_falling
                | tall_falling.right()
                | tall_rising
                | tall_rising.left()
                | wide
                | wide.down(),
        }
    }

    /// The empty points of all of them.
    pub fn points(&self) -> Bitboard {
        self.diagonal | self.hane | self.jump | self.knight
    }
}

/// The empty points of a colour's chains.
pub fn links(board: &Board, colour: Colour) -> Bitboard {
    Chains::of(board, colour).points()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Symmetry;

    #[test]
    fn each_kind_of_chain_is_found_in_every_direction() {
        for (diagram, counts) in [
            ("X . . \n . X . \n . . .", [2, 0, 0, 0]),
            ("X O . \n . X . \n . . .", [0, 1, 0, 0]),
            ("X O . \n O X . \n . . .", [0, 0, 0, 0]),
            ("X . X \n . . . \n . . .", [0, 0, 1, 0]),
            ("X . . \n . . X \n . . .", [0, 0, 0, 2]),
            ("X O . \n . . X \n . . .", [0, 0, 0, 0]),
        ] {
            for symmetry in Symmetry::all() {
                let board = symmetry.board(&Board::from_rows(diagram));
                let chains = Chains::of(&board, Colour::Black);
                let kinds = [chains.diagonal, chains.hane, chains.jump, chains.knight];
                assert_eq!(kinds.map(|points| points.len()), counts, "{board:?}");
                for stone in board.stones(Colour::Black) {
                    let one_end = Bitboard::single(stone);
                    assert_eq!(Chains::leaving(&board, Colour::Black, one_end), chains);
                }
            }
        }
    }
}
