//! Written proofs.
