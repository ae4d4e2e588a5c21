//! What `grade` found, as text, JSON and diagrams.

mod fates;
mod json;
mod layers;
mod text;
mod words;

pub use json::json;
pub use layers::sheet;
pub use text::text;
