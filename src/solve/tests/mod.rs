//! The solver held against an exhaustive search, against itself turned, and against known answers.

mod agreement;
mod doubts;
mod oracle;
pub mod positions;
pub mod starter;
mod theorems;
mod truth;
