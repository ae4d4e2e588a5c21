//! The HTML report: the script in `web/`, and the data that it shows.

mod entry;

use maud::{DOCTYPE, PreEscaped, html};

pub use entry::{Entry, Standing};

use crate::format::terminal::safe;

/// Each imports only from those before it.
const MODULES: [&str; 10] = [
    include_str!("../web/dom.js"),
    include_str!("../web/rules.js"),
    include_str!("../web/board.js"),
    include_str!("../web/tree.js"),
    include_str!("../web/progress.js"),
    include_str!("../web/viewer.js"),
    include_str!("../web/practice.js"),
    include_str!("../web/list.js"),
    include_str!("../web/timeline.js"),
    include_str!("../web/page.js"),
];
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

/// What goes before the entries, and after them. Commas part the entries.
pub(super) fn surroundings(title: &str) -> (String, String) {
    let opening = html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        title { (safe(title)) " – tsumego" }
        style { (PreEscaped(include_str!("../web/look.css"))) (PreEscaped(include_str!("../web/page.css"))) }
        (PreEscaped(include_str!("../web/body.html")))
        (PreEscaped("<script id=\"data\" type=\"application/json\">[\n"))
    };
    // Joined into one module, they need no imports.
    let lines = MODULES
        .iter()
        .flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    let closing = format!("\n]</script>\n<script type=\"module\">\n{script}</script>\n</html>\n");
    (opening.into_string(), closing)
}

/// Whether a file starts as [`surroundings`] does.
pub(super) fn is_ours(start: &str) -> bool {
    start.starts_with("<!DOCTYPE html><html lang=\"en\"><meta")
        && start.contains(" – tsumego</title>")
}
