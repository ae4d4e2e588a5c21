//! SGF, text diagrams and puzzle JSON, in and out.
