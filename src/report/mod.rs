//! Text, JSON, SVG and HTML.

mod annotate;
mod booklet;
pub mod checked;
mod export;
pub mod grade;
pub mod json;
#[cfg(feature = "play")]
pub mod matched;
pub mod numbering;
mod output;
pub mod page;
pub mod reason;
pub mod reviewed;
mod sheet;
pub mod solved;
mod svg;
pub mod verified;
pub mod words;

pub use crate::format::figure::{Diagram, Tone};
pub use output::{Document, Exhibit, Format};
pub use sheet::{InFile, Layer, Sheet};
pub use words::count;
