//! What `review` says about a game.

mod exhibit;
pub mod words;

use serde_json::json;

use super::json::line;
use super::reason::ReasonView;
use crate::board::{Move, Size};
use crate::collection::Place;
use crate::format::GameRecord;
use crate::review::Mistake;

/// A game with its mistakes. It displays as a diagram with words for each.
pub struct Reviewed<'a> {
    pub place: &'a Place,
    pub game: &'a GameRecord,
    /// How many of its moves were read.
    pub moves: usize,
    pub mistakes: &'a [Mistake],
}

impl Reviewed<'_> {
    fn size(&self) -> Size {
        self.game.start.size()
    }

    /// One line for each mistake.
    pub fn json(&self) -> String {
        let size = self.size();
        let names = |moves: &[Move]| size.move_names(moves);
        let object = |it: &Mistake| {
            line(&json!({
                "file": self.place.file,
                "index": self.place.index,
                "number": it.turn.number,
                "colour": it.turn.colour.letter(),
                "played": size.move_name(it.turn.played),
                "target": size.vertices(it.target),
                "kind": it.kind(),
                "before": it.before,
                "after": it.after,
                "better": size.move_name(it.better()),
                "line": names(&it.line),
                "refutation": names(&it.refutation),
                "why": it.why.as_ref().map(|it| ReasonView::new(size, it)),
                "points": it.points,
                "punished": it.punished,
                "proven": it.proven,
                "span": it.span,
            })) + "\n"
        };
        self.mistakes.iter().map(object).collect()
    }
}
