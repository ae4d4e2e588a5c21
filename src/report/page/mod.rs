//! The HTML report: the script in `web/`, and the data that it shows.

mod entry;
mod nodes;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::Value;

pub use entry::Entry;
pub use nodes::lead;

use super::numbering::of_points;
use super::words::{outcome_for, outcome_name};
use crate::board::{Bitboard, Colour};
use crate::format::terminal::safe;
use crate::hashing::digest;
use crate::problem::{Outcome, Problem, Reason, Solution};

/// Each imports only from those before it.
const MODULES: [&str; 12] = [
    include_str!("../web/dom.js"),
    include_str!("../web/board.js"),
    include_str!("../web/playout.js"),
    include_str!("../web/verdict.js"),
    include_str!("../web/tree.js"),
    include_str!("../web/progress.js"),
    include_str!("../web/viewer.js"),
    include_str!("../web/practice.js"),
    include_str!("../web/mistake.js"),
    include_str!("../web/list.js"),
    include_str!("../web/timeline.js"),
    include_str!("../web/page.js"),
];
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

/// The same for the same stones and player on any page, and in any release.
pub fn position_id(problem: &Problem) -> String {
    let (width, player) = (problem.board.size().width(), problem.to_play.letter());
    let [black, white] = Colour::BOTH.map(|it| of_points(width, problem.board.stones(it)));
    let position = format!("{player}{width}{black:?}{white:?}");
    format!("{:x}", digest(position.into_bytes()))
}

/// What each outcome is called in the terms of a solution's goal.
pub fn outcome_names(solution: &Solution) -> Value {
    let name = |it| outcome_for(solution.goal, solution.all_stones, it);
    Value::from_iter(Outcome::ranked(true).map(|it| (outcome_name(it), name(it))))
}

/// The left, top, right and bottom lines of some points.
pub fn of_view(points: Bitboard) -> [usize; 4] {
    (points.bounds()).map_or([0; 4], |(from, to)| [from.x(), from.y(), to.x(), to.y()])
}

/// The points of a reason, unless it is about a position that is still to come.
pub fn points_shown(width: usize, why: Option<&Reason>) -> Vec<usize> {
    let points = why
        .iter()
        .filter(|it| it.line.is_empty())
        .flat_map(|it| &it.points);
    of_points(width, points.copied().collect())
}

pub(super) fn head(title: &str, policy: &str) -> Markup {
    html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content=(policy);
        title { (safe(title)) " – tsumego" }
    }
}

/// What goes before the entries, which commas part.
pub(super) fn opening(title: &str) -> String {
    let opening = html! {
        (head(title, POLICY))
        style { (PreEscaped(include_str!("../web/look.css"))) (PreEscaped(include_str!("../web/page.css"))) }
        (PreEscaped(include_str!("../web/body.html")))
        (PreEscaped("<script id=\"data\" type=\"application/json\">[\n"))
    };
    opening.into_string()
}

pub(super) fn closing() -> String {
    // Joined into one module, they need no imports.
    let lines = MODULES
        .iter()
        .flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    format!("\n]</script>\n<script type=\"module\">\n{script}</script>\n</html>\n")
}
