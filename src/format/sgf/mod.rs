//! The Smart Game Format: its syntax, with the repairs that real files need. Nothing here recurses.

mod conform;
mod lexer;
mod names;
mod parser;
mod tree;
mod value;
mod write;

pub(super) use names::starts_tree;
pub(super) use parser::{Parser, Unit};
pub(super) use tree::Property;
pub use tree::{SgfTree, sgf_point};
