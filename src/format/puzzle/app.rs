//! A problem of the app Ten Thousand Tsumego: SGF's keys, and the first moves that solve it.

use serde::Deserialize;

use super::values::{Number, add_points};
use crate::board::Colour;
use crate::format::error::{Flaw, Place, excerpt};
use crate::format::marks::verdict_in_words;
use crate::format::sgf::SgfTree;
use crate::problem::tree::Mark;

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct AppProblem {
    ab: Option<Vec<String>>,
    aw: Option<Vec<String>>,
    sz: Option<Number>,
    c: Option<String>,
    /// Each is a colour, a point, a comment and a caution.
    sol: Option<Vec<Vec<Option<String>>>>,
}

impl AppProblem {
    pub fn game_tree(self, at: Place) -> Result<SgfTree, Flaw> {
        if self.ab.is_none() && self.aw.is_none() {
            let cause = "this JSON is not a puzzle: it has no initial_state, AB or AW";
            return Err(Flaw::new(at, cause));
        }
        let (mut tree, side) = (SgfTree::rootless(), self.sz.map_or(19, |side| side.0));
        let root = tree.attach(None, None, Vec::new());
        tree.push_at(root, "SZ", side.to_string(), at);
        for (name, points) in [("AB", self.ab), ("AW", self.aw)] {
            for points in points.iter().flatten() {
                add_points(&mut tree, name, points, at);
            }
        }
        tree.push_text(root, "C", &self.c.unwrap_or_default());
        for solution in self.sol.into_iter().flatten() {
            let mut fields = solution.into_iter().map(Option::unwrap_or_default);
            let [colour, point] = [(); 2].map(|()| fields.next().unwrap_or_default());
            let cause = || {
                format!(
                    "\"{}\" in SOL is not a colour: write B or W",
                    excerpt(&colour)
                )
            };
            let colour = Colour::named(&colour).ok_or_else(|| Flaw::new(at, cause()))?;
            let id = tree.add_child(root);
            // The app's way to say that no move is needed.
            let point = if point == "zz" { String::new() } else { point };
            tree.push_at(id, colour.letter(), point, at);
            fields.for_each(|text| tree.push_text(id, "C", &text));
            if tree.values(id, "C").find_map(verdict_in_words) != Some(Mark::Wrong) {
                tree.push(id, "TE", "1");
            }
        }
        Ok(tree)
    }
}
