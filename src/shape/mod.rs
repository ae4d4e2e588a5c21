//! Patterns and chains.

pub mod chains;
pub mod network;
pub mod patterns;
