//! Text, JSON, SVG and HTML.

pub mod grade;
