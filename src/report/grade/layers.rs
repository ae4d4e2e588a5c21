use super::text::danger;
use crate::report::{Diagram, Tone};
use crate::survey::Survey;

/// The board, with the endangered strings in colour.
pub(super) fn dangers(survey: &Survey) -> Diagram {
    let mut diagram = Diagram::new(survey.board());
    for (graded, fight) in survey.strings() {
        let tones = [
            None,
            Some(Tone::Fair),
            Some(Tone::Warning),
            Some(Tone::Bad),
            Some(Tone::Lost),
        ];
        for stone in graded.string.stones {
            diagram.mark(stone).tone = tones[usize::from(danger(graded, fight))];
        }
    }
    diagram
}
