//! Text, JSON, SVG and HTML.

mod diagram;
pub mod grade;
pub mod json;
pub mod terminal;

pub use diagram::{Diagram, Marks, Tone};
