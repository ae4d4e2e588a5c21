//! Grades as text and JSON.
