//! The words that a PDF prints beside each diagram.

use hayro::kurbo::{Point, Rect};

use super::Diagram;

/// How many cells from its diagram a caption may start.
const FARTHEST: f64 = 4.0;
/// The characters of a caption that are kept.
const LONGEST: usize = 300;

/// A glyph, in pixels.
pub struct Letter {
    pub text: String,
    /// The left end of its base line.
    pub origin: Point,
    pub width: f64,
    pub size: f64,
}

struct Line {
    text: String,
    bounds: Rect,
}

/// Gives each line to the nearest diagram, if that or a line of its caption is near enough.
pub fn attach(letters: &[Letter], diagrams: &mut [Diagram]) {
    // A diagram may itself be set in a font.
    let is_free = |it: &&Letter| {
        let middle = it.origin + (it.width / 2.0, -0.3 * it.size);
        !diagrams.iter().any(|diagram| diagram.covers(middle))
    };
    let mut lines = lines(letters.iter().filter(is_free));
    lines.retain(|line| !is_coordinates(line, diagrams));
    let mut last_lines: Vec<Option<Rect>> = vec![None; diagrams.len()];
    for Line { text, bounds } in lines {
        let distance = |at: usize| {
            let own = gap(diagrams[at].bounds(), bounds) / diagrams[at].pitch();
            let goes_on = last_lines[at].is_some_and(|it| gap(it, bounds) < 0.8 * bounds.height());
            (if goes_on { own.min(1.0) } else { own }, at)
        };
        let nearest = (0..diagrams.len())
            .map(distance)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((..FARTHEST, at)) = nearest {
            let caption = &mut diagrams[at].caption;
            let words = caption.split_whitespace().chain(text.split_whitespace());
            *caption = Vec::from_iter(words)
                .join(" ")
                .chars()
                .take(LONGEST)
                .collect();
            last_lines[at] = Some(bounds);
        }
    }
}

/// Text beside a diagram is more likely another's than text above or below it.
fn gap(a: Rect, b: Rect) -> f64 {
    let across = (a.x0 - b.x1).max(b.x0 - a.x1).max(0.0);
    1.5 * across + (a.y0 - b.y1).max(b.y0 - a.y1).max(0.0)
}

fn lines<'a>(letters: impl Iterator<Item = &'a Letter>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for Letter {
        text,
        origin,
        width,
        size,
    } in letters
    {
        let bounds = Rect::new(origin.x, origin.y - 0.7 * size, origin.x + width, origin.y);
        let space = |line: &Line| (origin.x - line.bounds.x1) / size;
        let goes_on = |line: &&mut Line| {
            (line.bounds.y1 - origin.y).abs() < 0.4 * size && (-1.0..1.5).contains(&space(line))
        };
        match lines.last_mut().filter(goes_on) {
            Some(line) => {
                line.text
                    .extend([if space(line) > 0.15 { " " } else { "" }, text]);
                line.bounds = line.bounds.union(bounds);
            }
            None => lines.push(Line {
                text: text.clone(),
                bounds,
            }),
        }
    }
    lines
}

/// Single letters, or a number level with a diagram's rows.
fn is_coordinates(line: &Line, diagrams: &[Diagram]) -> bool {
    let is_beside = |it: &Diagram| {
        let bounds = it.bounds().inflate(2.0 * it.pitch(), it.pitch() / 2.0);
        bounds.contains(line.bounds.center())
    };
    let is_letter = |word: &str| word.len() == 1 && word.parse::<u8>().is_err();
    line.text.split_whitespace().all(is_letter)
        || line.text.trim().parse::<u8>().is_ok() && diagrams.iter().any(is_beside)
}
