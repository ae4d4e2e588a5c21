//! Problems to be printed: pages of diagrams, and the answers at the end.

use maud::{Markup, PreEscaped, html};

use super::page;
use super::svg::{self, Figure};
use crate::format::terminal::safe;

/// A diagram with more columns or rows than these goes on a page of six, and not of twelve.
const SMALL: (usize, usize) = (11, 9);
/// How many diagrams a page may have, and how many characters then fit under each. The last page grows to fit.
const LAYOUTS: [(usize, &str, usize); 3] =
    [(12, "twelve", 160), (6, "six", 400), (2, "two", usize::MAX)];

pub fn document(title: &str, exercises: &[Figure], keys: &[Vec<Figure>]) -> String {
    let exercises = Vec::from_iter((1..).zip(exercises));
    let keys = (1..)
        .zip(keys)
        .flat_map(|(number, key)| key.iter().map(move |it| (number, it)));
    let keys = Vec::from_iter(keys);
    let document = html! {
        (page::head(title, "default-src 'none'; style-src 'unsafe-inline'"))
        style { (PreEscaped(include_str!("web/booklet.css"))) }
        (pages(title, "Problems", &exercises))
        (pages(title, "Answers", &keys))
        (PreEscaped("</html>\n"))
    };
    document.into_string()
}

/// Each figure has the number of its problem.
fn pages(title: &str, part: &str, figures: &[(usize, &Figure)]) -> Markup {
    let (mut pages, mut first) = (Vec::new(), 0);
    while first < figures.len() {
        let fits = |&(room, _, characters): &(usize, &str, usize)| {
            figures[first..].iter().take(room).all(|(_, it)| {
                let is_small =
                    it.diagram.columns().count() <= SMALL.0 && it.diagram.rows().count() <= SMALL.1;
                let words = it.caption.iter().map(|it| svg::width(&it.1));
                (is_small || room < LAYOUTS[0].0)
                    && svg::width(&it.title) + words.sum::<usize>() <= characters
            })
        };
        let (room, class, _) = LAYOUTS.into_iter().find(fits).unwrap_or(LAYOUTS[2]);
        let last = figures.len().min(first + room);
        pages.push(html! {
            section class=(class) {
                header { h1 { (safe(title)) } p { (part) " " (figures[first].0) "–" (figures[last - 1].0) } }
                @for &(number, figure) in &figures[first..last] { (draw(number, figure)) }
            } "\n"
        });
        first = last;
    }
    html! { @for page in pages { (page) } }
}

fn draw(number: usize, figure: &Figure) -> Markup {
    html! {
        figure {
            figcaption { b { (number) } " " (safe(&figure.title)) }
            (svg::picture(&figure.diagram))
            p {
                @for (_, text) in &figure.caption { (safe(text)) " " }
                @if let Some(footnote) = figure.diagram.footnote() { i { (safe(&footnote)) } }
            }
        }
    }
}
