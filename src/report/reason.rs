//! Reasons and themes, as JSON, as words and on a diagram.

use serde::{Deserialize, Serialize};

use super::json::name;
use super::words::line_in_words;
use super::{Diagram, Tone};
use crate::board::{Colour, Point, Size, VertexError};
use crate::format::SHAPES;
use crate::problem::{Reason, ReasonKind, Theme};

/// The value of the key `why`.
#[derive(Serialize, Deserialize)]
pub struct ReasonView {
    kind: ReasonKind,
    points: Vec<String>,
    text: String,
    line: Vec<String>,
}

impl ReasonView {
    pub fn new(size: Size, reason: &Reason) -> ReasonView {
        ReasonView {
            kind: reason.kind,
            points: size.vertices(reason.points.iter().copied()),
            text: reason.text.clone(),
            line: size.move_names(&reason.line),
        }
    }

    pub fn read(self, size: Size) -> Result<Reason, VertexError> {
        Ok(Reason {
            kind: self.kind,
            points: Result::from_iter(self.points.iter().map(|it| size.parse_vertex(it)))?,
            text: self.text,
            line: Result::from_iter(self.line.iter().map(|it| size.parse_move(it)))?,
        })
    }
}

/// Such as "throw-in, snapback".
pub fn theme_names(themes: &[Theme]) -> String {
    Vec::from_iter(themes.iter().map(name)).join(", ")
}

/// The property and the sign that mark a reason's points.
pub const SHAPE: (&str, &str) = (SHAPES[2].0, SHAPES[2].2);

/// The sentence, after the moves that lead to it where those are not shown. `mover` begins them.
pub fn in_words(size: Size, mover: Colour, reason: &Reason) -> String {
    match line_in_words(size, &mover.alternating(&reason.line)) {
        line if line.is_empty() => reason.text.clone(),
        line => format!("After {line}: {}", reason.text),
    }
}

/// Highlights the points of a reason. An empty one gets a sign too, for want of colour.
pub fn mark(diagram: &mut Diagram, points: &[Point]) {
    let shown = diagram.points();
    for &point in points.iter().filter(|&&it| shown.contains(it)) {
        if diagram.stone(point).is_none() && diagram.marks(point).label.is_empty() {
            diagram.mark(point).label = SHAPE.1.into();
        }
        diagram.mark(point).tone = Some(Tone::Fair);
    }
}
