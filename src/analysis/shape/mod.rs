//! Patterns and chains.

pub mod chains;
pub mod patterns;
