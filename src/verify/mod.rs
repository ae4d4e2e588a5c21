//! The proof checker.
