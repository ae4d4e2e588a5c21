//! Links between strings.
