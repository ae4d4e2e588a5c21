//! Reasons and themes.
