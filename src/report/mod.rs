//! Text, JSON, SVG and HTML.

mod diagram;
pub mod grade;
pub mod json;
pub mod solved;
pub mod terminal;
mod words;

pub use diagram::{Diagram, Marks, Tone};
pub use words::count;
