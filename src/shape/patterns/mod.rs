//! Shapes kept as data.
