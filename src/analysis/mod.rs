//! Influence, groups, eyes and grades, without search.
