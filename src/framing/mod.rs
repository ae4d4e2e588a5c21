//! From a diagram to a frame.
