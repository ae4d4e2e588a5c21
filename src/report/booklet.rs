//! Problems to be printed: pages of diagrams, and the answers at the end.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::svg::{self, Figure};
use crate::format::terminal::safe;

/// A diagram with more columns or rows than these goes on a page of six, and not of twelve.
const SMALL: (usize, usize) = (11, 9);
const SMALL_A_PAGE: usize = 12;
const LARGE_A_PAGE: usize = 6;
/// More of an author's words would push the diagram out of its place.
const LONGEST_CAPTION: usize = 160;

/// Each exercise is a question and its answer.
pub fn document(title: &str, exercises: &[[Figure; 2]]) -> String {
    let document = html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
        title { (safe(title)) " – tsumego" }
        style { (PreEscaped(include_str!("web/booklet.css"))) }
        @for (side, part) in ["Problems", "Answers"].into_iter().enumerate() {
            (pages(title, part, &Vec::from_iter(exercises.iter().map(|it| &it[side]))))
        }
        (PreEscaped("</html>\n"))
    };
    document.into_string()
}

fn pages(title: &str, part: &str, figures: &[&Figure]) -> Markup {
    let is_small = |it: &&Figure| {
        it.diagram.columns().count() <= SMALL.0 && it.diagram.rows().count() <= SMALL.1
    };
    let mut pages = Vec::new();
    let mut first = 0;
    while first < figures.len() {
        let fits_twelve = figures[first..].iter().take(SMALL_A_PAGE).all(is_small);
        let (room, class) = if fits_twelve {
            (SMALL_A_PAGE, "twelve")
        } else {
            (LARGE_A_PAGE, "six")
        };
        let last = figures.len().min(first + room);
        pages.push(html! {
            section class=(class) {
                header { h1 { (safe(title)) } p { (part) " " (first + 1) "–" (last) } }
                @for number in first..last { (draw(number + 1, figures[number])) }
            } "\n"
        });
        first = last;
    }
    html! { @for page in pages { (page) } }
}

fn draw(number: usize, figure: &Figure) -> Markup {
    let cut = |text: &str| match text.char_indices().nth(LONGEST_CAPTION) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    };
    html! {
        figure {
            figcaption { b { (number) } " " (safe(&cut(&figure.title))) }
            (svg::picture(&figure.diagram))
            p {
                @for (_, text) in &figure.caption { (safe(&cut(&text.replace('\n', " ")))) " " }
                @if let Some(footnote) = figure.diagram.footnote() { i { (footnote) } }
            }
        }
    }
}
