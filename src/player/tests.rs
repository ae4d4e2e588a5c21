//! Whole games and turns.
