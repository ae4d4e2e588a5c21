//! GNU Go's analysis commands.
