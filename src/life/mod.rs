//! Exact facts about life and death.
