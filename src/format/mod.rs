//! SGF, text diagrams, puzzle JSON, game records and pictures, in and out.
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
#[cfg(feature = "pictures")]
pub mod pictures;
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
mod vocabulary;

pub use charset::{charset_named, guess_charset};
pub use error::{ReadError, Warning};
pub use game::{GameRecord, Turn};
pub use marks::{KEYWORDS, verdict_in_words, without_keywords};
pub use original::Original;
pub use phrases::sides_to_play;
pub use reader::Reader;
pub use record::Record;
pub use sgf::{SgfTree, sgf_point};
#[cfg(feature = "web")]
pub use terms::UNSURE;
pub use terms::write_terms;
pub use variations::{SHAPES, write_markup};

/// Whether a [`Reader`] does. The site loads its reader of pictures apart from its solver, which so stays small.
pub const READS_PICTURES: bool =
    cfg!(feature = "pictures") && !cfg!(all(feature = "web", target_family = "wasm"));
