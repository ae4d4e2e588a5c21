//! Proves Go life-and-death problems as they are printed in books.

pub mod board;

pub mod hashing;

pub mod problem;
