//! The HTML report: the script in `web/`, and the data that it shows.

mod entry;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use entry::Entry;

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
