//! Fitting the network that reads the points of a picture, to diagrams that are drawn and worn here.

pub mod drawing;
pub mod wear;

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use hayro::kurbo::{Affine, Point, Vec2};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::losses::Losses;
use super::optimiser::{Optimiser, random_rows};
use super::tape::{Tape, Term};
use crate::board::Colour;
use crate::net::points::{
    self, CONTENT, ENDS, FIRST_OUTPUT_ROW, LAST, OFFSET, OUTPUTS, Patch, ROWS, STAR, UNIT, UNITS,
};
use crate::picture::Pyramid;
use drawing::{Figure, MARGIN};

const BATCH: usize = 128;
const RATE: f32 = 0.003;
/// The network's blocks of 3×3 filters.
const FILTERS: usize = 6;
/// Samples are drawn from so many, so that a batch has many styles.
const POOL: usize = 8000;
const SAMPLES_OF_A_FIGURE: usize = 96;
const REPORTS: usize = 10;

struct Sample {
    patch: Patch,
    /// `None` where the patch is not centred on a point of a grid.
    truth: Option<Truth>,
}

struct Truth {
    stone: Option<Colour>,
    is_star: bool,
    offset: Vec2,
    /// The right one of each side's three outputs.
    ends: [usize; 4],
}

/// The weights' file after so many batches. No sample is used twice, so the losses are of unseen ones.
pub fn fit(steps: usize, refines: bool, mut report: impl FnMut(usize, &Losses)) -> Vec<u8> {
    let random = &mut SmallRng::seed_from_u64(refines.into());
    let reach = |row| if row < FIRST_OUTPUT_ROW { 0.12 } else { 0.05 };
    let (mut weights, rate) = match refines {
        true => (points::WEIGHTS.clone(), RATE / 4.0),
        false => (random_rows(ROWS, reach, random), RATE),
    };
    let mut optimiser = Optimiser::new(&weights, FILTERS, rate, steps);
    let (mut pool, mut losses) = (Vec::new(), Losses::default());
    for step in 1..=steps {
        while pool.len() < POOL.min(steps * BATCH) {
            add_samples(&mut pool, random);
        }
        let mut tape = Tape::new(&weights);
        for _ in 0..BATCH {
            let sample = pool.swap_remove(random.random_range(0..pool.len()));
            let slopes = assess(&mut tape, &sample, &mut losses);
            let by_row = slopes.into_iter().flat_map(|slope| [slope; LAST]);
            tape.rewind(by_row, &mut optimiser.gradient);
        }
        optimiser.step(&mut weights);
        if step % steps.div_ceil(REPORTS) == 0 {
            report(step, &std::mem::take(&mut losses));
        }
    }
    let bytes = |weight: f32| ((weight * UNIT).round() as i16).to_le_bytes();
    weights
        .iter()
        .flat_map(|row| row.0)
        .flat_map(bytes)
        .collect()
}

/// Notes the error on a sample, and gives its slope by each output.
fn assess(tape: &mut Tape, sample: &Sample, losses: &mut Losses) -> [f32; OUTPUTS] {
    let mut last = points::windows(&sample.patch).fold(0, |_, window| tape.input(window));
    for unit in UNITS.iter() {
        let products = (unit.inputs.iter()).map(|&(from, row)| Term::Product(from, row));
        last = tape.rectified(products.chain([Term::Weights(unit.bias)]));
    }
    let mut outputs: [f32; OUTPUTS] = std::array::from_fn(|output| {
        let row = FIRST_OUTPUT_ROW + output * LAST;
        let parts = (0..LAST).map(|part| tape.output(last + 1 - LAST + part, row + part));
        parts.sum()
    });
    let is = |right: usize| move |option: usize| f32::from(option == right);
    let content = |truth: &Truth| truth.stone.map_or(1, |colour| 2 + colour as usize);
    let content = sample.truth.as_ref().map_or(0, content);
    losses.judge_choice(&mut outputs[CONTENT..OFFSET], is(content));
    let Some(truth) = &sample.truth else {
        outputs[OFFSET..].fill(0.0);
        return outputs;
    };
    for (output, wanted) in (outputs[OFFSET..].iter_mut()).zip([truth.offset.x, truth.offset.y]) {
        let error = *output - 10.0 * wanted as f32;
        losses.add("offset error in cells", error.abs() / 10.0);
        *output = 0.2 * error.clamp(-1.0, 1.0);
    }
    let unreported = &mut Losses::default();
    unreported.judge_choice(&mut outputs[STAR..ENDS], is(truth.is_star.into()));
    for (logits, end) in outputs[ENDS..].chunks_mut(3).zip(truth.ends) {
        unreported.judge_choice(logits, is(end));
    }
    // Many points share the say on an edge, but each alone says what stands on it.
    outputs[STAR..].iter_mut().for_each(|slope| *slope *= 0.25);
    outputs
}

fn add_samples(pool: &mut Vec<Sample>, random: &mut SmallRng) {
    let figure = Figure::random(random);
    let is_clutter = random.random_bool(0.06);
    let drawing = match is_clutter {
        true => drawing::clutter(&figure, random),
        false => drawing::diagram(&figure, random),
    };
    let pitch = 9.0 * 4f64.powf(random.random::<f64>().powf(1.3));
    let (mut image, mut to_pixels) = drawing.print(pitch, random);
    wear::wear(&mut image, pitch as f32, drawing.ink, random);
    if random.random_bool(0.2) {
        // A screenshot is cut close, and a photo may cut a diagram anywhere.
        let mut cut = || (pitch * random.random_range(MARGIN - 1.2..MARGIN - 0.1)) as u32;
        let (left, top) = (cut(), cut());
        let (width, height) = (image.width() - left - cut(), image.height() - top - cut());
        image = image::imageops::crop_imm(&image, left, top, width, height).to_image();
        to_pixels = to_pixels.then_translate(-Vec2::new(left.into(), top.into()));
    }
    let pyramid = Pyramid::new(image);
    let (columns, rows) = (figure.columns as i32, figure.rows as i32);
    for _ in 0..SAMPLES_OF_A_FIGURE {
        let ring = i32::from(random.random_bool(0.55));
        let x = random.random_range(-ring..columns + ring);
        let y = random.random_range(-ring..rows + ring);
        let is_inside = (0..columns).contains(&x) && (0..rows).contains(&y) && !is_clutter;
        // A seed's frame is rough, and one that is fitted to its neighbours nearly exact.
        let slack = *[0.25, 0.25, 0.5, 1.0]
            .choose(random)
            .expect("there are four");
        let mut near = |reach: f64| slack * random.random_range(-reach..reach);
        let mut error = Affine::translate((near(0.28), near(0.28)))
            * Affine::rotate(near(0.12))
            * Affine::scale(1.0 + near(0.14))
            * Affine::new([1.0 + near(0.08), 0.0, near(0.08), 1.0, 0.0, 0.0]);
        let is_astray = random.random_bool(0.06);
        if is_astray {
            let grids = [
                Affine::translate((0.5, 0.5)),
                Affine::translate((0.5, 0.0)),
                Affine::translate((0.0, 0.5)),
                Affine::rotate(FRAC_PI_4) * Affine::scale(SQRT_2),
                Affine::rotate(FRAC_PI_4) * Affine::scale(1.0 / SQRT_2),
                Affine::scale(2.0),
                Affine::scale(0.5),
            ];
            let shift = error.translation() * 0.3;
            error = *grids.choose(random).expect("there are seven") * error.with_translation(shift);
        }
        // Most pages are upright, but not all.
        let turns = random.random_range(-4..4).max(0);
        let turn = Affine::rotate(FRAC_PI_2 * f64::from(turns));
        let frame = to_pixels * Affine::translate(drawing.place(x, y).to_vec2()) * error * turn;
        let truth = (is_inside && !is_astray).then(|| {
            let index = (y * columns + x) as usize;
            let is_outermost = [x == 0, x == columns - 1, y == 0, y == rows - 1];
            let mut ends =
                std::array::from_fn(|it| drawing.ends[it] * usize::from(is_outermost[it]));
            for _ in 0..turns {
                ends = [ends[2], ends[3], ends[1], ends[0]];
            }
            Truth {
                stone: figure.stones[index],
                is_star: drawing.stars.contains(&index),
                offset: ((error * turn).inverse() * Point::ZERO).to_vec2(),
                ends,
            }
        });
        if pyramid.contains(frame * Point::ZERO) {
            let patch = pyramid.patch(frame);
            pool.push(Sample { patch, truth });
        }
    }
}
