//! Diagrams as in a book.

use maud::{Markup, html};

use crate::board::{Colour, Point, Size};
use crate::format::figure::{Diagram, Marks, Tone, star_points};
use crate::format::terminal::safe;

/// The distance between two lines of the board.
const STEP: usize = 30;
const TEXT_LINE: usize = 19;
const TEXT_SIZE: usize = 14;
/// A generous width for a Latin letter of a caption.
const LETTER_WIDTH: usize = 8;
const NARROWEST: usize = 9 * STEP;
const MOST_ACROSS: usize = 3;
/// More would make a file that few viewers can open.
pub const MOST_FIGURES: usize = 1000;
const INK: &str = "#111";
const PAPER: &str = "#fff";

/// A diagram with the words under it.
pub struct Figure {
    pub diagram: Diagram,
    pub title: String,
    pub caption: Vec<(Option<Tone>, String)>,
}

impl Figure {
    pub fn new(diagram: Diagram, title: String, words: impl IntoIterator<Item = String>) -> Figure {
        let paragraphs = |it: String| Vec::from_iter(it.lines().map(|it| (None, it.into())));
        let caption = words.into_iter().flat_map(paragraphs).collect();
        Figure {
            diagram,
            title,
            caption,
        }
    }
}

/// The figures in rows on one sheet of paper.
pub fn document(title: Option<&str>, figures: &[Figure]) -> String {
    let widths = figures.iter().map(|figure| extent(&figure.diagram).0);
    let width = widths.fold(NARROWEST, usize::max);
    let (mut top, mut drawn) = (title.map_or(0, |_| 2 * STEP), Vec::new());
    for row in figures.chunks(MOST_ACROSS) {
        let row_top = top;
        for (column, figure) in row.iter().enumerate() {
            let (markup, height) = draw_figure(figure, width);
            let place = format!("translate({} {row_top})", column * width);
            drawn.push(html! { g transform=(place) { (markup) } "\n" });
            top = top.max(row_top + height);
        }
    }
    let width = width * figures.len().min(MOST_ACROSS);
    let document = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(top)
            viewBox={"0 0 " (width) " " (top)} font-family="sans-serif" font-size=(TEXT_SIZE) {
            rect width="100%" height="100%" fill=(PAPER) {} "\n"
            @if let Some(title) = title {
                text x=(STEP / 2) y=(STEP + STEP / 4) font-size=(STEP * 3 / 4) font-weight="bold" { (safe(title)) } "\n"
            }
            @for figure in drawn { (figure) }
        } "\n"
    };
    document.into_string()
}

/// One diagram, to stand in a page. It keeps its size unless it must shrink.
pub fn picture(diagram: &Diagram) -> Markup {
    const MILLIMETRES_A_LINE: usize = 7;
    let (width, height) = extent(diagram);
    html! {
        svg viewBox={"0 0 " (width) " " (height)} width={(width * MILLIMETRES_A_LINE / STEP) "mm"}
            preserveAspectRatio="xMinYMin" font-size=(TEXT_SIZE) role="img" { (draw_board(diagram)) }
    }
}

/// The width and height of the board with its coordinates.
fn extent(diagram: &Diagram) -> (usize, usize) {
    let side = |lines: usize| (lines + 1) * STEP + STEP / 2;
    (
        side(diagram.columns().count()),
        side(diagram.rows().count()),
    )
}

/// The drawing and its height.
fn draw_figure(figure: &Figure, width: usize) -> (Markup, usize) {
    let room = (width - STEP) / LETTER_WIDTH;
    let footnote = figure.diagram.footnote().map(|text| (None, text));
    let title = wrap(&figure.title, room).into_iter();
    let mut lines: Vec<_> = title.map(|line| (Some("bold"), None, line)).collect();
    for (tone, text) in figure.caption.iter().chain(&footnote) {
        lines.extend(wrap(text, room).into_iter().map(|line| (None, *tone, line)));
    }
    let baseline = |line: usize| extent(&figure.diagram).1 + TEXT_SIZE / 2 + line * TEXT_LINE;
    let markup = html! {
        (draw_board(&figure.diagram))
        @for (number, (weight, tone, line)) in lines.iter().enumerate() {
            text x=(STEP / 2) y=(baseline(number)) font-weight=[weight] fill=(INK) {
                @if let Some(tone) = tone { tspan fill=(tone_colour(*tone)) { "● " } }
                (line)
            }
        }
    };
    (markup, baseline(lines.len()))
}

/// In Latin letters.
pub fn width(text: &str) -> usize {
    text.chars().map(|c| 1 + usize::from(c > '\u{10ff}')).sum()
}

/// Breaks text into lines of at most `room` Latin letters' width, at spaces where it can.
fn wrap(text: &str, room: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for c in safe(text).chars() {
        line.push(c);
        if width(&line) > room {
            let after_space = line.rfind(' ').map(|space| space + 1);
            let rest = line.split_off(after_space.unwrap_or(line.len() - c.len_utf8()));
            lines.push(std::mem::replace(&mut line, rest));
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

fn draw_board(diagram: &Diagram) -> Markup {
    let (size, columns, rows) = (diagram.size(), diagram.columns(), diagram.rows());
    let x = |column: usize| (column - columns.start()) * STEP + 3 * STEP / 2;
    let y = |row: usize| (row - rows.start()) * STEP + 3 * STEP / 2;
    // Where the board goes on, its lines run past the last point shown.
    let overhang = |line: usize, edge: usize| if line == edge { 0 } else { STEP / 2 };
    let left = x(*columns.start()) - overhang(*columns.start(), 0);
    let right = x(*columns.end()) + overhang(*columns.end(), size.width() - 1);
    let top = y(*rows.start()) - overhang(*rows.start(), 0);
    let bottom = y(*rows.end()) + overhang(*rows.end(), size.height() - 1);
    let weight = |line: usize, side: usize| if line == 0 || line == side - 1 { 2 } else { 1 };
    html! {
        g stroke=(INK) stroke-linecap="square" {
            @for column in columns.clone() {
                path d={"M" (x(column)) " " (top) "V" (bottom)} stroke-width=(weight(column, size.width())) {}
            }
            @for row in rows.clone() {
                path d={"M" (left) " " (y(row)) "H" (right)} stroke-width=(weight(row, size.height())) {}
            }
        }
        g text-anchor="middle" fill="#555" font-size="11" {
            @for column in columns.clone() {
                text x=(x(column)) y=(3 * STEP / 4) { (Size::column_letter(column)) }
            }
            @for row in rows.clone() {
                text x=(STEP / 2) y=(y(row) + 4) { (size.height() - row) }
            }
        }
        @for star in star_points(size) & diagram.points() {
            circle cx=(x(star.x())) cy=(y(star.y())) r="3" fill=(INK) {}
        }
        @for point in diagram.points().iter().filter(|&point| !is_bare(diagram, point)) {
            g transform={"translate(" (x(point.x())) " " (y(point.y())) ")"} {
                (draw_point(diagram.stone(point), diagram.marks(point)))
            }
        }
    }
}

fn is_bare(diagram: &Diagram, point: Point) -> bool {
    diagram.stone(point).is_none() && *diagram.marks(point) == Marks::default()
}

fn draw_point(stone: Option<Colour>, marks: &Marks) -> Markup {
    let (ground, ink) = match stone {
        Some(Colour::Black) => (INK, PAPER),
        _ => (PAPER, INK),
    };
    let is_labelled = !marks.label.is_empty();
    let square = (marks.shade.abs().min(1.0).sqrt() * 16.0).round();
    html! {
        @if stone.is_some() {
            circle r="14" fill=(ground) stroke=(INK) {}
        } @else if is_labelled {
            circle r="11" fill=(PAPER) {}
        } @else if square > 0.0 {
            rect x=(-square / 2.0) y=(-square / 2.0) width=(square) height=(square)
                fill=(if marks.shade > 0.0 { INK } else { PAPER }) stroke=(INK) {}
        }
        @if let Some(tone) = marks.tone {
            circle r="12" fill="none" stroke=(tone_colour(tone)) stroke-width="3.5" {}
        }
        @if is_labelled {
            text y="5" text-anchor="middle" font-weight="bold" fill=(ink) { (safe(&marks.label)) }
        } @else if marks.target {
            path d="M0 -8L7 4H-7Z" fill="none" stroke=(ink) stroke-width="1.5" {}
        } @else if marks.last {
            circle r="6" fill="none" stroke=(ink) stroke-width="1.5" {}
        }
    }
}

fn tone_colour(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "#2e9e4f",
        Tone::Fair => "#2f86d6",
        Tone::Warning => "#f08c00",
        Tone::Bad => "#e03131",
        Tone::Lost => "#ae3ec9",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captions_break_at_spaces_or_else_anywhere() {
        assert_eq!(wrap("Black kills with B1", 12), ["Black kills ", "with B1"]);
        assert_eq!(wrap("黑先白死", 5), ["黑先", "白死"]);
    }
}
