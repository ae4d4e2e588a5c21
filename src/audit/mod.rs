//! Solution trees held against proofs.
