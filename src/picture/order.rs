//! The order in which a page's diagrams are read.

use std::ops::Range;

use hayro::kurbo::{Affine, Rect, Vec2};

use super::Diagram;

/// By their captions' numbers if each has its own. Else by rows where they stand in rows, and
/// otherwise column by column.
pub fn sort(diagrams: &mut Vec<Diagram>) {
    let top_side = |it: &Diagram| it.corners()[1] - it.corners()[0];
    let upright = Affine::rotate(-diagrams.iter().map(top_side).sum::<Vec2>().atan2());
    let placed = |diagram: Diagram| {
        let [a, b, c, d] = diagram.corners().map(|it| upright * it);
        let (left, right, top, bottom) =
            (a.midpoint(d), b.midpoint(c), a.midpoint(b), c.midpoint(d));
        (Rect::new(left.x, top.y, right.x, bottom.y), diagram)
    };
    *diagrams = by_layout(diagrams.drain(..).map(placed).collect());
    let mut numbers = Vec::from_iter(diagrams.iter().filter_map(number));
    numbers.sort_unstable();
    if numbers.len() == diagrams.len() && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]) {
        diagrams.sort_by_key(number);
    }
}

fn number(diagram: &Diagram) -> Option<u64> {
    let mut words = diagram.caption.split(|it: char| !it.is_ascii_digit());
    words
        .find_map(|word| word.parse::<u32>().ok())
        .map(u64::from)
}

type Placed = (Rect, Diagram);

fn by_layout(all: Vec<Placed>) -> Vec<Diagram> {
    let (across, down) = (|it: &Rect| it.x0..it.x1, |it: &Rect| it.y0..it.y1);
    let (rows, columns) = (bands(all.clone(), down), bands(all, across));
    let is_level = |row: &Vec<Placed>| {
        let (first, slack) = (row[0].0, 1.5 * row[0].1.pitch());
        let agree = |side: fn(&Rect) -> f64| {
            row.iter()
                .all(|it| (side(&it.0) - side(&first)).abs() < slack)
        };
        agree(|it| it.y0) || agree(|it| it.y1)
    };
    let parts = match columns.len() > 1 && (rows.len() == 1 || !rows.iter().all(is_level)) {
        true => columns,
        false => rows,
    };
    match parts.len() {
        1 => parts.into_iter().flatten().map(|it| it.1).collect(),
        _ => parts.into_iter().flat_map(by_layout).collect(),
    }
}

/// Splits them at every gap that runs right through the page.
fn bands(mut all: Vec<Placed>, span: fn(&Rect) -> Range<f64>) -> Vec<Vec<Placed>> {
    all.sort_by(|a, b| span(&a.0).start.total_cmp(&span(&b.0).start));
    let (mut bands, mut reached) = (Vec::<Vec<Placed>>::new(), f64::MIN);
    for placed in all {
        let Range { start, end } = span(&placed.0);
        match bands.last_mut().filter(|_| start < reached) {
            Some(band) => band.push(placed),
            None => bands.push(vec![placed]),
        }
        reached = reached.max(end);
    }
    bands
}
