//! A picture at every scale, and the patches that are cut from it.
//!
//! A *frame* maps the grid's units round one point to pixels: (0, 0) is the point, and (1, 0) its
//! neighbour on the right.

use hayro::kurbo::{Affine, Point};
use image::{GrayImage, Luma};

use crate::net::points::{Patch, SIDE};

/// The pixels of a patch from one line to the next.
const PITCH: f64 = 13.0;
/// A patch skips no more pixels than this, lest it skip a thin line.
const LONGEST_STEP: f64 = 1.5;
const SMALLEST_LEVEL: u32 = 16;

/// Each level is half as wide as the last.
pub struct Pyramid(pub Vec<GrayImage>);

impl Pyramid {
    pub fn new(image: GrayImage) -> Pyramid {
        let halved = |image: &GrayImage| {
            let (width, height) = (image.width() / 2, image.height() / 2);
            let mean = |x, y| {
                let at = |dx, dy| u16::from(image[(2 * x + dx, 2 * y + dy)][0]);
                Luma([((at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1) + 2) / 4) as u8])
            };
            (width.min(height) >= SMALLEST_LEVEL).then(|| GrayImage::from_fn(width, height, mean))
        };
        Pyramid(std::iter::successors(Some(image), halved).collect())
    }

    pub fn contains(&self, point: Point) -> bool {
        let (width, height) = self.0[0].dimensions();
        (0.0..width.into()).contains(&point.x) && (0.0..height.into()).contains(&point.y)
    }

    /// What lies round a frame's point, with light and contrast evened out.
    pub fn patch(&self, frame: Affine) -> Patch {
        let level = (pitch(frame) / PITCH / LONGEST_STEP).log2().ceil() as usize;
        let level = level.min(self.0.len() - 1);
        let (image, middle) = (&self.0[level], (SIDE - 1) as f64 / 2.0);
        let to_pixels = Affine::translate((-0.5, -0.5))
            * Affine::scale(0.5f64.powi(level as i32))
            * frame
            * Affine::scale(1.0 / PITCH)
            * Affine::translate((-middle, -middle));
        let [a, b, c, d, e, f] = to_pixels.as_coeffs().map(|it| it as f32);
        let mut patch: Patch = [[0.0; SIDE]; SIDE];
        for (y, row) in patch.iter_mut().enumerate() {
            for (x, value) in row.iter_mut().enumerate() {
                let (x, y) = (x as f32, y as f32);
                *value = brightness(image, a * x + c * y + e, b * x + d * y + f);
            }
        }
        let values = patch.as_flattened_mut();
        let count = values.len() as f32;
        let mean = values.iter().sum::<f32>() / count;
        let variance = values.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / count;
        // The floor keeps the grain of blank paper small.
        let gain = 1.0 / (variance.sqrt() + 0.02 * mean + 1.0);
        values.iter_mut().for_each(|it| *it = (*it - mean) * gain);
        patch
    }
}

/// The pixels from one line to the next.
pub fn pitch(frame: Affine) -> f64 {
    frame.determinant().abs().sqrt()
}

/// Bilinear. The picture's outermost pixels go on for ever, which `image`'s sampling does not offer.
#[inline(always)]
fn brightness(image: &GrayImage, x: f32, y: f32) -> f32 {
    let (width, height) = (image.width() as i32, image.height() as i32);
    let (x, y) = (x.max(0.0), y.max(0.0));
    let (left, top) = ((x as i32).min(width - 1), (y as i32).min(height - 1));
    let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(height - 1));
    let at = |x: i32, y: i32| f32::from(image.as_raw()[(y * width + x) as usize]);
    let across = |y| at(left, y) + (x - left as f32) * (at(right, y) - at(left, y));
    across(top) + (y - top as f32) * (across(bottom) - across(top))
}
