//! What the network makes of one place in a picture.

use hayro::kurbo::{Affine, Point};

use super::pyramid::Pyramid;
use crate::board::Colour;
use crate::net::points::{CONTENT, ENDS, OFFSET, STAR, outputs};

/// A reading with a lower chance than this is checked in other views.
const CLEAR: f32 = 0.998;

#[derive(Clone, Copy)]
pub struct Reading {
    /// The chances of no point of a grid, an empty one, a black stone and a white one.
    pub content: [f32; 4],
    /// Where the point is, in the frame's units.
    pub offset: Point,
    pub is_star: bool,
    /// For each side, the chances that the grid goes on, ends in a thin line, and in a thick one.
    pub ends: [[f32; 3]; 4],
}

impl Reading {
    pub fn of(pyramid: &Pyramid, frame: Affine) -> Reading {
        let outputs = outputs(&pyramid.patch(frame));
        let [x, y] = [0, 1].map(|axis| f64::from(outputs[OFFSET + axis]) / 10.0);
        Reading {
            content: match pyramid.contains(frame * Point::ZERO) {
                true => chances(&outputs[CONTENT..]),
                false => [1.0, 0.0, 0.0, 0.0],
            },
            offset: Point::new(x, y),
            is_star: outputs[STAR + 1] > outputs[STAR],
            ends: std::array::from_fn(|side| chances(&outputs[ENDS + 3 * side..])),
        }
    }

    /// Unless it is clear, its content is the mean of mirrored and scaled views, which err differently.
    pub fn careful(pyramid: &Pyramid, frame: Affine) -> Reading {
        let mut reading = Reading::of(pyramid, frame);
        if reading.stone().1 < CLEAR || !reading.is_point() {
            let views = [
                Affine::FLIP_X * Affine::scale(1.04),
                Affine::FLIP_Y * Affine::scale(0.96),
                Affine::rotate(std::f64::consts::PI),
                Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]),
            ];
            let others = views.map(|view| Reading::of(pyramid, frame * view).content);
            for (kind, chance) in reading.content.iter_mut().enumerate() {
                let sum = *chance + others.iter().map(|it| it[kind]).sum::<f32>();
                *chance = sum / (1 + views.len()) as f32;
            }
        }
        reading
    }

    pub fn is_point(&self) -> bool {
        self.content[0] < 0.5
    }

    /// What most likely stands on the point, and its chance if there is a point at all.
    pub fn stone(&self) -> (Option<Colour>, f32) {
        let [_, empty, black, white] = self.content;
        let stones = Colour::BOTH.map(Some).into_iter().zip([black, white]);
        let (stone, chance) = stones.fold(
            (None, empty),
            |best, it| if it.1 > best.1 { it } else { best },
        );
        (stone, chance / (empty + black + white + f32::MIN_POSITIVE))
    }
}

fn chances<const N: usize>(logits: &[f32]) -> [f32; N] {
    let odds_against = |own: f32| logits[..N].iter().map(|it| (it - own).exp()).sum::<f32>();
    std::array::from_fn(|option| 1.0 / odds_against(logits[option]))
}
