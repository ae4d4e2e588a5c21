//! A problem or game, before it is known what it means.

use super::error::Place;
use super::sgf::SgfTree;

/// The game tree of one problem or game, whatever format it came in.
pub(super) struct Item {
    pub tree: SgfTree,
    /// The first node that is its own. Those above are shared with the rest of its collection.
    pub own: usize,
    pub at: Place,
    /// Whether only its annotations are verdicts, as in a puzzle.
    pub has_flags: bool,
}

impl Item {
    pub fn new(mut tree: SgfTree, own: usize, at: Place) -> Item {
        if tree.len() == 0 {
            tree.attach(None, None, Vec::new());
        }
        Item {
            tree,
            own,
            at,
            has_flags: false,
        }
    }
}
