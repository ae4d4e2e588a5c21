//! The reader on drawn diagrams that the network has not been fitted to.

use hayro::kurbo::{Affine, Point};
use image::{GrayImage, Luma, imageops};
use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::{Diagram, Page};
use crate::board::Colour;
use crate::train::pictures::drawing::{self, Figure};
use crate::train::pictures::wear::wear;

const PITCH: f64 = 22.0;

/// The top left corner of a board, with two rows of free points below the stones.
fn corner(random: &mut SmallRng) -> Figure {
    let mut figure = Figure::random(random);
    figure.stones[figure.columns + 1] = Some(Colour::Black);
    figure.stones.extend(vec![None; 2 * figure.columns]);
    (figure.rows, figure.edges) = (figure.rows + 2, [true, false, true, false]);
    figure
}

fn printed(seed: u64) -> (Figure, GrayImage, Affine) {
    let random = &mut SmallRng::seed_from_u64(seed);
    let figure = corner(random);
    let (image, to_pixels) = drawing::diagram(&figure, random).print(PITCH, random);
    (figure, image, to_pixels)
}

fn read(image: GrayImage) -> Vec<Diagram> {
    Page::new(image, Vec::new()).diagrams()
}

fn has_stones_of(diagram: &Diagram, figure: &Figure) -> bool {
    let stones = diagram.points.iter().map(|it| it.stone);
    diagram.columns == figure.columns && stones.eq(figure.stones.iter().copied())
}

#[test]
fn worn_diagrams_of_many_styles_are_read_or_flagged() {
    let mut right = 0;
    for seed in 1..=20 {
        let random = &mut SmallRng::seed_from_u64(seed);
        let figure = corner(random);
        let drawing = drawing::diagram(&figure, random);
        let mut image = drawing.print(PITCH, random).0;
        wear(&mut image, PITCH as f32, drawing.ink, random);
        for diagram in read(image) {
            let is_right = has_stones_of(&diagram, &figure)
                && diagram.sides.map(|it| it.is_edge) == figure.edges;
            let is_flagged = diagram.points.iter().any(|it| it.is_unsure)
                || diagram.sides.iter().any(|it| it.is_unsure);
            assert!(is_right || is_flagged, "seed {seed}");
            right += usize::from(is_right);
        }
    }
    assert!(right >= 16, "{right}");
}

#[test]
fn a_bent_page_is_read_in_perspective() {
    let (figure, flat, _) = printed(21);
    let bent = GrayImage::from_fn(flat.width(), flat.height() + 20, |x, y| {
        let (x, y) = (x as f32, y as f32);
        let (depth, sag) = (1.0 + (x - 130.0) / 1200.0, 14.0 * (x / 70.0).sin());
        imageops::interpolate_bilinear(&flat, x * depth, (y - sag) * depth).unwrap_or(Luma([255]))
    });
    let [
        Diagram {
            columns, points, ..
        },
    ] = &read(bent)[..]
    else {
        panic!("there is one diagram");
    };
    assert_eq!(
        (*columns, points.len()),
        (figure.columns, figure.stones.len())
    );
    let sure = Vec::from_iter(
        points
            .iter()
            .zip(figure.stones)
            .filter(|it| !it.0.is_unsure),
    );
    assert!(sure.len() + 3 >= points.len() && sure.iter().all(|it| it.0.stone == it.1));
}

#[test]
fn prose_crosswords_and_shapes_are_no_diagrams() {
    for seed in 1..=8 {
        let random = &mut SmallRng::seed_from_u64(seed);
        let page = drawing::clutter(&Figure::random(random), random);
        assert!(read(page.print(PITCH, random).0).is_empty(), "seed {seed}");
    }
    for (width, height) in [(0, 0), (1, 1), (1, 90), (90, 1), (40, 40)] {
        assert!(read(GrayImage::new(width, height)).is_empty());
    }
}

#[test]
fn four_rough_corners_give_the_lines_between_them() {
    let (figure, image, to_pixels) = printed(22);
    let (right, bottom) = (figure.columns as f64 - 1.0, figure.rows as f64 - 1.0);
    let corners = [
        (0.15, -0.1),
        (right, 0.15),
        (right - 0.15, bottom),
        (-0.1, bottom + 0.15),
    ];
    let corners = corners
        .map(|it| to_pixels * Point::from(it))
        .map(|it| [it.x as f32, it.y as f32]);
    let page = Page::new(image, Vec::new());
    assert!(has_stones_of(
        &page.diagram_within(corners).unwrap(),
        &figure
    ));
    assert!(page.diagram_within([[9.0; 2]; 4]).is_none());
}
