//! Proves Go life-and-death problems as they are printed in books.

pub mod analysis;
pub mod audit;
pub mod board;
pub mod capture;
pub mod cli;
pub mod collection;
pub mod format;
pub mod framing;
pub mod gtp;
pub mod hashing;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
pub mod life;
pub mod player;
pub mod problem;
pub mod report;
pub mod search;
pub mod shape;
pub mod solve;
pub mod survey;
pub mod verify;
