//! SGF, text diagrams and puzzle JSON, in and out.
//!
//! Bytes are decoded by `charset`, scanned through a `source`, and turned into an [`SgfTree`]
//! whatever their format. `record` and `game` then say what a tree means.

mod atomic;
mod charset;
mod diagram;
mod error;
mod game;
mod limits;
mod phrases;
mod position;
mod puzzle;
mod reader;
mod record;
mod series;
mod setup;
mod sgf;
mod source;
#[cfg(test)]
mod tests;
mod variations;

pub use atomic::{AtomicFile, write_atomically};
pub use error::{ReadError, Warning};
pub use game::GameRecord;
pub use reader::Reader;
pub use record::Record;
pub use sgf::{SgfTree, sgf_point};
