//! Where a grid may be: light parallelograms with darker lines all round them, or failing those,
//! the discs of stones.

use std::ops::RangeInclusive;

use hayro::kurbo::{Affine, Point, Vec2};
use image::{GrayImage, Luma};
use imageproc::filter::box_filter;
use imageproc::region_labelling::{Connectivity, connected_components};

use super::pyramid::Pyramid;

/// A level whose shorter side is longer than this shows no grid that the next does not.
const FINEST_SIDE: u32 = 2400;
/// Labelling takes some 20 bytes a pixel.
const FINEST_PIXELS: usize = 16_000_000;
/// The pixels inside a cell. Larger cells are found at the next level.
const AREAS: RangeInclusive<u32> = 30..=2500;
/// A line is darker than the mean of the pixels within this distance.
const SURROUNDINGS: u32 = 4;
/// What two halves of a line add to a cell's side, in pixels.
const LINE: f64 = 2.0;
/// Clockwise from the left, so that every other one gives the corners of a square or of a diamond.
const DIRECTIONS: [[i32; 2]; 8] = [
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
];

/// A light region.
#[derive(Clone, Default)]
struct Blob {
    area: u32,
    /// Its farthest pixel in each direction.
    extremes: [[i32; 2]; 8],
}

/// A rough frame for a point of each, the likeliest first.
pub fn seeds(pyramid: &Pyramid) -> Vec<Affine> {
    let mut seeds = Vec::new();
    for (level, image) in pyramid.0.iter().enumerate() {
        if image.width().min(image.height()) <= FINEST_SIDE && image.len() <= FINEST_PIXELS {
            let scale = Affine::scale(f64::from(1 << level));
            let blobs = blobs(image).into_iter();
            let cells = blobs.filter_map(|blob| blob.cell().or_else(|| blob.stone(image)));
            seeds.extend(cells.map(|(flaw, frame)| (flaw, scale * frame)));
        }
    }
    seeds.sort_by(|a, b| a.0.total_cmp(&b.0));
    seeds.into_iter().map(|seed| seed.1).collect()
}

fn blobs(image: &GrayImage) -> Vec<Blob> {
    // Labelling fails on a single pixel.
    if image.len() < *AREAS.start() as usize {
        return Vec::new();
    }
    let mut light = box_filter(image, SURROUNDINGS, SURROUNDINGS);
    for (mean, &value) in light.iter_mut().zip(image.iter()) {
        *mean = u8::from(value >= mean.saturating_sub(1 + *mean / 100));
    }
    let labels = connected_components(&light, Connectivity::Four, Luma([0]));
    let mut areas = vec![0; labels.iter().max().map_or(0, |&it| it as usize + 1)];
    labels.iter().for_each(|&label| areas[label as usize] += 1);
    let mut blobs = Vec::new();
    let kept = |area: &u32| {
        blobs.extend(AREAS.contains(area).then(Blob::default));
        AREAS.contains(area).then(|| blobs.len() - 1)
    };
    let places = Vec::from_iter([None].into_iter().chain(areas[1..].iter().map(kept)));
    for (x, y, label) in labels.enumerate_pixels() {
        if let Some(place) = places[label[0] as usize] {
            blobs[place].add([x as i32, y as i32]);
        }
    }
    blobs
}

impl Blob {
    fn add(&mut self, pixel: [i32; 2]) {
        for (extreme, [dx, dy]) in self.extremes.iter_mut().zip(DIRECTIONS) {
            if self.area == 0 || (pixel[0] - extreme[0]) * dx + (pixel[1] - extreme[1]) * dy > 0 {
                *extreme = pixel;
            }
        }
        self.area += 1;
    }

    /// How far it is from a clean cell, and its frame, unless it is nothing like one.
    fn cell(&self) -> Option<(f64, Affine)> {
        let corners = |first: usize| -> [Vec2; 4] {
            let pixels = [0, 2, 4, 6].map(|it| self.extremes[first + it]);
            pixels.map(|[x, y]| Vec2::new(x.into(), y.into()))
        };
        let spread = |[a, b, c, d]: [Vec2; 4]| (c - a).cross(d - b);
        let [a, b, c, d] = corners(usize::from(spread(corners(1)) >= spread(corners(0))));
        let (mut across, mut down) = ((b - a + c - d) / 2.0, (d - a + c - b) / 2.0);
        if across.x < across.y.abs() {
            (across, down) = (down, -across);
        }
        let (width, height) = (across.hypot() + 1.0, down.hypot() + 1.0);
        let sine = across.normalize().cross(down.normalize());
        let skew = (a + c - b - d).hypot() / (width + height);
        let excess = (f64::from(self.area) / (width * height * sine)).ln().abs();
        let is_cell =
            sine > 0.8 && skew < 0.2 && excess < 0.3 && (0.6..1.67).contains(&(width / height));
        let (across, down) = (
            across.normalize() * (width + LINE),
            down.normalize() * (height + LINE),
        );
        let corner = Point::new(0.5, 0.5) + (a + b + c + d) / 4.0 - (across + down) / 2.0;
        let frame = Affine::new([across.x, across.y, down.x, down.y, corner.x, corner.y]);
        is_cell.then_some((skew + excess + 2.0 / width, frame))
    }

    /// The same for a stone, whose frame can only be taken to be upright.
    fn stone(&self, image: &GrayImage) -> Option<(f64, Affine)> {
        let rim = self.extremes.map(|[x, y]| Vec2::new(x.into(), y.into()));
        let (width, height) = (rim[4].x - rim[0].x + 1.0, rim[6].y - rim[2].y + 1.0);
        let centre = Vec2::new(rim[0].x + rim[4].x, rim[2].y + rim[6].y) / 2.0;
        let radius = (f64::from(self.area) / std::f64::consts::PI).sqrt();
        let flaw = rim
            .iter()
            .map(|&it| ((it - centre).hypot() / radius - 1.0).abs())
            .fold(0.0, f64::max);
        // Only the core of a black stone is no darker than its surroundings.
        let is_black = image[(centre.x as u32, centre.y as u32)][0] < 80;
        let rest = if is_black {
            2.0 * f64::from(SURROUNDINGS)
        } else {
            LINE
        } + 1.0;
        let frame = Affine::scale_non_uniform(width + rest, height + rest)
            .then_translate(centre + Vec2::new(0.5, 0.5));
        (radius > 5.0 && flaw < 0.2).then_some((1.0 + flaw, frame))
    }
}
