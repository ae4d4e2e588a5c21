//! SGF, text diagrams, puzzle JSON and game records, in and out.
//!
//! Bytes are decoded by `charset`, scanned through a `source`, and turned into an [`SgfTree`]
//! whatever their format. `record` and `game` then say what a tree means.

mod charset;
mod diagram;
mod error;
pub mod figure;
mod game;
mod handicap;
mod item;
mod limits;
mod marks;
mod original;
mod phrases;
mod position;
mod puzzle;
mod reader;
mod record;
mod series;
mod servers;
mod setup;
mod sgf;
mod source;
pub mod terminal;
mod terms;
#[cfg(test)]
mod tests;
mod variations;

pub use charset::{charset_named, guess_charset};
pub use error::{ReadError, Warning, is_steering};
pub use game::{GameRecord, Turn};
pub use marks::without_keyword;
pub use original::Original;
pub use reader::Reader;
pub use record::Record;
pub use sgf::{SgfTree, sgf_point};
pub use terms::write_terms;
