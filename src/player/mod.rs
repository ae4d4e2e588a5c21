//! The playing engine.
