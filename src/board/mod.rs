//! The rules of Go: points, bitboards, positions and game history.

mod bitboard;
mod bits;
mod colour;
mod game;
pub mod handicap;
mod point;
mod position;
mod rules;
mod strings;
mod symmetry;
#[cfg(test)]
mod tests;

pub use bitboard::Bitboard;
pub use bits::Bits;
pub use colour::Colour;
pub use game::Game;
pub use point::{Move, Point, Size, VertexError};
pub use position::{Board, IllegalMove};
pub use rules::Rules;
pub use strings::{Cell, GoString, Strings};
pub use symmetry::Symmetry;
