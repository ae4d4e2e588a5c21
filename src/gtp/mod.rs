//! The Go Text Protocol front end.

pub mod analysis;
