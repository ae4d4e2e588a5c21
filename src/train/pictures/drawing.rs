//! Diagrams in the many styles of books and programs, drawn as PDF, which brings its own fonts.

use hayro::hayro_syntax::Pdf;
use hayro::kurbo::{Affine, Point, Rect};
use image::GrayImage;
use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use crate::board::Colour;
use crate::picture::{Pyramid, render};

/// The cells of paper round a diagram.
pub const MARGIN: f64 = 2.3;
const FONTS: [&str; 8] = [
    "Helvetica",
    "Helvetica-Bold",
    "Times-Roman",
    "Times-Bold",
    "Times-Italic",
    "Times-BoldItalic",
    "Courier-Bold",
    "Helvetica-Oblique",
];

/// What a diagram shows.
pub struct Figure {
    pub columns: usize,
    pub rows: usize,
    /// Whether the board ends at the left, the right, the top and the bottom.
    pub edges: [bool; 4],
    pub stones: Vec<Option<Colour>>,
}

impl Figure {
    pub fn random(random: &mut SmallRng) -> Figure {
        let (columns, rows) = (random.random_range(5..10), random.random_range(4..9));
        let (density, mut colour) = (random.random_range(0.05..0.9), Colour::Black);
        let stone = |_| {
            colour = if random.random_bool(0.35) {
                !colour
            } else {
                colour
            };
            random.random_bool(density).then_some(colour)
        };
        Figure {
            stones: (0..columns * rows).map(stone).collect(),
            edges: random.random(),
            columns,
            rows,
        }
    }
}

/// PDF operators in the grid's units, with y downwards, and what they show.
#[derive(Default)]
pub struct Drawing {
    operators: String,
    /// Where each column and row is, from the one before the first to the one after the last.
    lines: [Vec<f64>; 2],
    /// Each side: 0 if lines stick out of it, 1 if it is a thin line, 2 if a thick one.
    pub ends: [usize; 4],
    /// The star points that can be seen.
    pub stars: Vec<usize>,
    /// If it is ink on white paper, how much of that a line has: its width times its blackness.
    pub ink: Option<f64>,
}

macro_rules! put {
    ($drawing:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $drawing.operators.extend([&line, "\n"])
    }};
}

impl Drawing {
    fn blank(figure: &Figure, unevenness: f64, random: &mut SmallRng) -> Drawing {
        let mut line = |at: usize| at as f64 - 1.0 + unevenness * random.random_range(-1.0..1.0);
        Drawing {
            lines: [figure.columns, figure.rows].map(|it| (0..it + 2).map(&mut line).collect()),
            ink: Some(0.06),
            ..Drawing::default()
        }
    }

    pub fn place(&self, x: i32, y: i32) -> Point {
        Point::new(
            self.lines[0][(x + 1) as usize],
            self.lines[1][(y + 1) as usize],
        )
    }

    fn grid(&self) -> Rect {
        let [columns, rows] = self.lines.each_ref().map(|it| it.len() as i32 - 2);
        Rect::from_points(self.place(0, 0), self.place(columns - 1, rows - 1))
    }

    /// Anywhere on the grid or near it.
    fn spot(&self, random: &mut SmallRng) -> Point {
        let Rect { x0, y0, x1, y1 } = self.grid().inflate(1.0, 1.0);
        Point::new(random.random_range(x0..x1), random.random_range(y0..y1))
    }

    /// Its picture with about `pitch` pixels to a cell, a little askew, and where the grid lies in it.
    pub fn print(&self, pitch: f64, random: &mut SmallRng) -> (GrayImage, Affine) {
        let slant = f64::from(random.random_bool(0.6));
        let mut near = |reach: f64| random.random_range(-reach..reach);
        let shape = Affine::rotate(slant * near(0.1))
            * Affine::scale_non_uniform(pitch, pitch * (1.0 + slant * near(0.15)));
        let page = shape
            .transform_rect_bbox(self.grid())
            .inflate(MARGIN * pitch, MARGIN * pitch);
        let (to_pixels, size) = (
            shape.then_translate(-page.origin().to_vec2()),
            page.size().ceil(),
        );
        let [a, b, c, d, e, f] = to_pixels.as_coeffs();
        let (width, height, operators) = (size.width, size.height, &self.operators);
        let stream = format!("1 0 0 -1 0 {height} cm {a} {b} {c} {d} {e} {f} cm\n{operators}");
        let font = |(at, name)| format!("/F{at}<</Type/Font/Subtype/Type1/BaseFont/{name}>>");
        let (fonts, length) = (
            String::from_iter(FONTS.iter().enumerate().map(font)),
            stream.len(),
        );
        let file = format!(
            "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
             2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n\
             3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]/Contents 4 0 R\
             /Resources<</Font<<{fonts}>>>>>>endobj\n\
             4 0 obj<</Length {length}>>stream\n{stream}\nendstream endobj\ntrailer<</Root 1 0 R>>"
        );
        let pdf = Pdf::new(file.into_bytes()).expect("it is a PDF");
        // No stroke is drawn thinner than a pixel, so faint lines need a finer picture that is then halved.
        let mut levels = Pyramid::new(render(&pdf.pages()[0], 2.0, &Default::default())).0;
        (levels.swap_remove(1), to_pixels)
    }

    fn pen(&mut self, fill: f64, stroke: f64, width: f64) {
        put!(self, "{fill:.3} g {stroke:.3} G {width:.3} w");
    }

    /// `paint` is PDF's: `S` strokes, `s` closes and strokes, `f` fills, and `b` does all.
    fn path(&mut self, points: &[Point], paint: char) {
        for (at, Point { x, y }) in points.iter().enumerate() {
            put!(self, "{x:.3} {y:.3} {}", if at == 0 { 'm' } else { 'l' });
        }
        put!(self, "{paint}");
    }

    fn rectangle(&mut self, Rect { x0, y0, x1, y1 }: Rect, paint: char) {
        put!(
            self,
            "{x0:.3} {y0:.3} {:.3} {:.3} re {paint}",
            x1 - x0,
            y1 - y0
        );
    }

    /// A regular one with a flat base.
    fn polygon(&mut self, centre: Point, radius: f64, corners: u32, paint: char) {
        let corner = |at: u32| {
            let angle = std::f64::consts::TAU * (f64::from(at) + 0.5) / f64::from(corners);
            centre + (radius * angle.sin(), radius * angle.cos())
        };
        self.path(&Vec::from_iter((0..corners).map(corner)), paint);
    }

    fn circle(&mut self, centre: Point, radius: f64, paint: char) {
        self.polygon(centre, radius, 20, paint);
    }

    /// Roughly centred, and squeezed to be no wider than `room`.
    fn text(&mut self, text: &str, centre: Point, font: usize, size: f64, room: f64) {
        let ems = text.len() as f64
            * if text.contains(char::is_uppercase) {
                0.68
            } else {
                0.54
            };
        let across = size.min(room / ems);
        let Point { x, y } = centre + (-across * ems / 2.0, 0.34 * size);
        put!(
            self,
            "BT /F{font} 1 Tf {across:.3} 0 0 -{size:.3} {x:.3} {y:.3} Tm ({text}) Tj ET"
        );
    }

    /// Strokes in a square, as in a Chinese character.
    fn ideograph(&mut self, centre: Point, size: f64, random: &mut SmallRng) {
        for _ in 0..random.random_range(3..10) {
            let [at, from, to] =
                [-0.45..0.45, -0.5..0.0, 0.0..0.5].map(|it| size * random.random_range(it));
            let ends = match random.random_range(0..5) {
                0 | 1 => [(from, at), (to, at)],
                2 | 3 => [(at, from), (at, to)],
                _ => [(at, from), (-at, to)],
            };
            self.path(&ends.map(|it| centre + it), 'S');
        }
    }

    /// A line of words in black.
    fn prose(&mut self, centre: Point, size: f64, length: f64, random: &mut SmallRng) {
        self.pen(0.0, 0.0, size * random.random_range(0.04..0.1));
        let count = (length / size) as usize + 1;
        if random.random_bool(0.35) {
            for at in 0..count {
                let x = (at as f64 - count as f64 / 2.0) * size * 1.05;
                self.ideograph(centre + (x, 0.0), size, random);
            }
        } else {
            let words = word(
                "   aabcdeeghiklmnoopqrstuwyBDOPQW0123456789.,",
                2 * count,
                random,
            );
            self.text(
                &words,
                centre,
                random.random_range(0..FONTS.len()),
                size,
                f64::MAX,
            );
        }
    }

    /// A number, a letter or a shape, in the colour of the pen.
    fn mark(
        &mut self,
        centre: Point,
        radius: f64,
        may_count: bool,
        style: &Style,
        random: &mut SmallRng,
    ) {
        let first = if may_count { 0 } else { 8 };
        let paint = if random.random() { 'f' } else { 's' };
        let room = radius * random.random_range(1.5..2.1);
        let reach = radius * (1.05 - 0.45 * random.random::<f64>().powi(2));
        let mut label = |alphabet, length, random: &mut SmallRng| {
            let text = word(alphabet, length, random);
            self.text(&text, centre, style.font, style.type_size, room)
        };
        match random.random_range(first..18) {
            0..=3 => label("0123456789", 1, random),
            4..=6 => label("0123456789", 2, random),
            7 => label("1234567890", 3, random),
            8..=10 => label("abcdefgxyzABCDEFGHX", 1, random),
            11 | 12 | 16 | 17 => self.polygon(centre, reach, 3, paint),
            13 => self.polygon(
                centre,
                reach * if paint == 'f' { 0.7 } else { 1.0 },
                4,
                paint,
            ),
            14 => self.circle(
                centre,
                reach * if paint == 'f' { 0.45 } else { 0.65 },
                paint,
            ),
            _ if paint == 'f' => self.ideograph(centre, 1.2 * radius, random),
            _ => {
                for side in [-0.65 * reach, 0.65 * reach] {
                    self.path(
                        &[
                            centre + (side, -0.65 * reach),
                            centre - (side, -0.65 * reach),
                        ],
                        'S',
                    );
                }
            }
        }
    }

    fn stone(&mut self, centre: Point, colour: Colour, style: &Style) {
        let tone = style.tones[colour as usize];
        if let Some((tone, shift)) = style.shadow {
            self.pen(tone, 0.0, 0.0);
            self.circle(
                centre + (shift, shift),
                style.radius + 0.05 - shift.min(0.05),
                'f',
            );
        }
        self.pen(tone, style.ink.min(tone), style.outline);
        let paint = if style.outline > 0.0 { 'b' } else { 'f' };
        self.circle(centre, style.radius - style.outline / 2.0, paint);
        let (strength, size) = style.shine;
        for ring in (1..=4)
            .map(|it| f64::from(it) / 4.0)
            .filter(|_| strength > 0.0)
        {
            self.pen((tone + strength * ring).min(1.0), 0.0, 0.0);
            let radius = (style.radius - style.outline) * size * (1.15 - ring);
            let shift = 0.45 * (style.radius - style.outline - radius);
            self.circle(centre - (shift, shift), radius, 'f');
        }
    }
}

fn word(alphabet: &str, length: usize, random: &mut SmallRng) -> String {
    let letters = (0..length).filter_map(|_| alphabet.as_bytes().choose(random));
    letters.map(|&it| char::from(it)).collect()
}

/// Tones run from 0 for black to 1 for white, and lengths are in cells.
struct Style {
    board: f64,
    ink: f64,
    line: f64,
    /// Of black stones and of white ones.
    tones: [f64; 2],
    radius: f64,
    outline: f64,
    /// Its tone and its shift. One that does not shift is a gap between a stone and the lines.
    shadow: Option<(f64, f64)>,
    /// A highlight's strength and size.
    shine: (f64, f64),
    font: usize,
    type_size: f64,
}

impl Style {
    fn random(random: &mut SmallRng) -> Style {
        let line = 0.014 * 11f64.powf(random.random());
        let mut style = Style {
            board: 1.0,
            ink: random.random_range(-0.8..0.55f64).max(0.0),
            line,
            tones: [random.random_range(-0.3..0.25f64).max(0.0), 1.0],
            radius: random.random_range(0.42..0.52),
            outline: (line * 0.45 * 4f64.powf(random.random())).clamp(0.012, 0.13),
            shadow: random.random_bool(0.12).then_some((1.0, 0.0)),
            shine: (
                f64::from(random.random_bool(0.08)),
                random.random_range(0.1..0.35),
            ),
            font: random.random_range(0..FONTS.len()),
            type_size: random.random_range(0.5..0.95),
        };
        if random.random_bool(0.3) {
            style.board = random.random_range(0.42..0.95);
            (style.ink, style.line) = (style.ink * style.board, line.min(0.08));
            let shadow = (
                style.board * random.random_range(0.5..0.9),
                random.random_range(0.02..0.1),
            );
            style.shadow = random.random_bool(0.4).then_some(shadow);
            style.outline =
                style.outline.min(0.07) * f64::from(style.board > 0.82 || random.random());
            if random.random() {
                style.tones[1] = random.random_range(0.72..0.95);
                style.shine = (
                    random.random_range(0.2..0.55),
                    random.random_range(0.7..1.05),
                );
            }
        }
        style
    }
}

pub fn diagram(figure: &Figure, random: &mut SmallRng) -> Drawing {
    let style = Style::random(random);
    let unevenness = random.random_range(-0.1..0.05f64).max(0.0);
    let mut drawing = Drawing::blank(figure, unevenness, random);
    drawing.ink = (style.board == 1.0).then_some(style.line * (1.0 - style.ink));
    surroundings(&mut drawing, &style, random);
    grid(&mut drawing, figure, &style, random);
    let marked = *[0.0, 0.3, 0.6, 0.9].choose(random).expect("there are four");
    let (stray, star) = (
        random.random_range(-0.15..0.07f64).max(0.0),
        random.random_range(0.06..0.15),
    );
    for (index, stone) in figure.stones.iter().enumerate() {
        let centre = drawing.place(
            (index % figure.columns) as i32,
            (index / figure.columns) as i32,
        );
        let stroke = random.random_range(0.04..0.1);
        if let &Some(colour) = stone {
            let [x, y] = [(); 2].map(|()| stray * random.random_range(-1.0..1.0));
            drawing.stone(centre + (x, y), colour, &style);
            if random.random_bool(marked) {
                let grey = random.random_range(-1.0..0.5f64).max(0.0);
                let tone = [1.0 - grey, grey][colour as usize];
                drawing.pen(tone, tone, stroke);
                drawing.mark(centre + (x, y), style.radius - 0.04, true, &style, random);
            }
        } else if random.random_bool(marked.min(0.25) / 2.0) {
            if random.random_bool(0.75) {
                drawing.pen(style.board, 0.0, 0.0);
                drawing.polygon(
                    centre,
                    random.random_range(0.35..0.6),
                    random.random_range(1..3) * 4,
                    'f',
                );
            }
            drawing.pen(style.ink, style.ink, stroke);
            drawing.mark(centre, 0.36, random.random_bool(0.15), &style, random);
        } else if random.random_bool(0.08) {
            drawing.pen(style.ink, 0.0, 0.0);
            drawing.circle(centre, star + style.line / 2.0, 'f');
            drawing.stars.push(index);
        }
    }
    // A reader's pencil, a crease, or a scratch.
    for _ in 0..random.random_range(-30..6) {
        let start = drawing.spot(random);
        let [x, y] = [(); 2].map(|()| random.random_range(-2.0..2.0));
        drawing.pen(
            0.0,
            random.random_range(0.3..1.5f64).min(style.board),
            random.random_range(0.02..0.1),
        );
        drawing.path(&[start, start + (x, y)], 'S');
    }
    drawing
}

/// The board's wood, a frame, and coordinates or captions.
fn surroundings(drawing: &mut Drawing, style: &Style, random: &mut SmallRng) {
    let (grid, rim) = (
        drawing.grid(),
        0.5 + random.random_range(0.0..1.0) + random.random_range(0.0..0.5),
    );
    if style.board < 1.0 {
        drawing.pen(random.random_range(0.0..1.4f64).min(1.0), 0.0, 0.0);
        drawing.rectangle(grid.inflate(9.0, 9.0), 'f');
        drawing.pen(style.board, 0.0, 0.0);
        let wood = grid.inflate(rim, rim);
        drawing.rectangle(wood, 'f');
        let grain = random.random_range(0.001..0.07);
        for _ in 0..40 * usize::from(random.random_bool(0.5)) {
            let tone = (style.board + random.random_range(-grain..grain)).min(1.0);
            drawing.pen(0.0, tone, random.random_range(0.02..0.2));
            let x = random.random_range(wood.x0..wood.x1);
            drawing.path(&[Point::new(x, wood.y0), Point::new(x, wood.y1)], 'S');
        }
    }
    drawing.pen(style.ink, style.ink, random.random_range(0.02..0.12));
    if random.random_bool(0.2) {
        drawing.rectangle(grid.inflate(rim, rim), 'S');
    }
    let (has_coordinates, size) = (random.random_bool(0.4), random.random_range(0.28..0.85));
    let gap = 0.42 + size / 2.0 + random.random_range(0.0..0.55);
    let (xs, ys) = (
        [grid.x0 - gap, grid.x1 + gap],
        [grid.y0 - gap, grid.y1 + gap],
    );
    let [columns, rows] = drawing.lines.clone().map(|it| it[1..it.len() - 1].to_vec());
    for (x, y) in xs.into_iter().zip(ys) {
        if has_coordinates {
            for &column in &columns {
                let letter = word("ABCDEFGHJKLMNOOPQQRST", 1, random);
                drawing.text(&letter, Point::new(column, y), style.font, size, 0.9);
            }
            for &row in &rows {
                let number = random.random_range(1..20).to_string();
                drawing.text(&number, Point::new(x, row), style.font, size, 0.9);
            }
            continue;
        }
        if random.random() {
            let length = random.random_range(1.0..grid.width() + 4.0);
            drawing.prose(Point::new(grid.center().x, y), size * 1.3, length, random);
        }
        for &row in &rows[..rows.len() * usize::from(random.random_bool(0.2))] {
            let centre = Point::new(x + 0.8f64.copysign(x), row * 1.2);
            drawing.prose(centre, size, 1.4, random);
        }
    }
}

fn grid(drawing: &mut Drawing, figure: &Figure, style: &Style, random: &mut SmallRng) {
    let (is_thick, has_stubs) = (random.random_bool(0.65), random.random_bool(0.85));
    let thick = (style.line * random.random_range(1.7..3.5)).clamp(0.06, 0.26);
    let end = |is_edge| {
        if is_edge {
            1 + usize::from(is_thick)
        } else {
            usize::from(!has_stubs)
        }
    };
    drawing.ends = figure.edges.map(end);
    let stub = *[0.5, random.random_range(0.22..0.95)]
        .choose(random)
        .expect("there are two");
    let [left, right, top, bottom] = drawing.ends.map(|end| if end == 0 { stub } else { 0.0 });
    let (grid, ends) = (drawing.grid(), drawing.ends);
    // Metal type leaves a gap between its pieces.
    let gap = random.random_range(-1.0..0.15f64).max(0.0);
    for (axis, lines) in drawing.lines.clone().iter().enumerate() {
        for (at, &line) in lines.iter().enumerate().take(lines.len() - 1).skip(1) {
            let is_edge =
                at == 1 && ends[2 * axis] == 2 || at == lines.len() - 2 && ends[2 * axis + 1] == 2;
            let width = if is_edge {
                thick
            } else {
                style.line * random.random_range(0.8..1.2)
            };
            drawing.pen(0.0, style.ink, width);
            let (points, lead) = match axis {
                0 => ([(line, grid.y0 - top), (line, grid.y1 + bottom)], top),
                _ => ([(grid.x0 - left, line), (grid.x1 + right, line)], left),
            };
            match gap > 0.0 {
                true => put!(
                    drawing,
                    "[{:.3} {gap:.3}] {:.3} d",
                    1.0 - gap,
                    1.5 - gap / 2.0 - lead
                ),
                false => put!(drawing, "2 J"),
            }
            drawing.path(&points.map(Point::from), 'S');
        }
    }
    put!(drawing, "[] 0 d 0 J");
}

/// A page of the figure's size with no diagram: prose, a crossword, or shapes.
pub fn clutter(figure: &Figure, random: &mut SmallRng) -> Drawing {
    let mut drawing = Drawing::blank(figure, 0.0, random);
    let (page, size) = (
        drawing.grid().inflate(2.0, 2.0),
        random.random_range(0.5..4.0),
    );
    match random.random_range(0..4) {
        0 => {
            for _ in 0..60 {
                drawing.pen(
                    random.random(),
                    random.random(),
                    random.random_range(0.02..0.3),
                );
                let (radius, corners) = (random.random_range(0.2..3.0), random.random_range(2..9));
                drawing.polygon(drawing.spot(random), radius, corners, 'b');
            }
        }
        1 => {
            for (index, stone) in figure.stones.iter().enumerate() {
                let centre = drawing.place(
                    (index % figure.columns) as i32,
                    (index / figure.columns) as i32,
                );
                drawing.pen(f64::from(*stone != Some(Colour::Black)), 0.0, size / 40.0);
                drawing.rectangle(Rect::from_center_size(centre, (1.0, 1.0)), 'B');
            }
        }
        _ => {
            for line in 0..=(page.height() / size / 1.2) as u32 {
                let centre = Point::new(page.center().x, page.y0 + f64::from(line) * size * 1.2);
                drawing.prose(centre, size, page.width(), random);
            }
        }
    }
    drawing
}
