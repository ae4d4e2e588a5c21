//! A problem's variations and their verdicts.
