//! How much input is read before it is refused. `docs/formats.md` lists the same figures.

/// The bytes of a file. A pipe may run for ever.
pub const FILE_BYTES: u64 = 4 << 30;
/// The bytes of one problem or game, and of the text before one.
pub const RECORD_BYTES: usize = 64 << 20;
/// Variations within variations.
pub const NESTING: usize = 100_000;
/// The nodes of one problem or game.
pub const NODES: usize = 1_000_000;
/// The property values of one problem or game.
pub const VALUES: usize = 4_000_000;
/// The bytes of one JSON puzzle.
pub const PUZZLE_BYTES: usize = 4 << 20;
/// The moves in one line of a JSON puzzle.
pub const PUZZLE_DEPTH: usize = 500;
