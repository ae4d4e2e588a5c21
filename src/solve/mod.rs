//! Life and death as a proof search.
