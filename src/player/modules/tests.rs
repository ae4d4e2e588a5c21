//! One diagram for each module.
