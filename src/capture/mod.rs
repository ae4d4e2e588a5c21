//! The killer/defender search, and connection.
