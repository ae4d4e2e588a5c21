//! What presses, scanners and cameras do to a drawing.

use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, Luma, imageops};
use imageproc::drawing::draw_filled_circle_mut;
use rand::Rng;
use rand::rngs::SmallRng;

/// `pitch` is the pixels to a cell. `ink` is the [`Drawing`](super::drawing::Drawing)'s.
pub fn wear(image: &mut GrayImage, pitch: f32, ink: Option<f64>, random: &mut SmallRng) {
    if random.random_bool(0.15) {
        return;
    }
    if random.random_bool(0.3) {
        specks(image, pitch, random);
    }
    if let Some(ink) = ink.filter(|_| pitch > 13.0 && random.random_bool(0.55)) {
        threshold(image, pitch, ink as f32 * pitch, random);
    }
    if ink.is_some() && random.random_bool(0.15) {
        // The other side of the leaf shows through.
        let (back, share) = (imageops::rotate180(image), random.random_range(0.02..0.14));
        let shift = random.random_range(0..back.len());
        let behind = back.iter().cycle().skip(shift);
        for (value, &behind) in image.iter_mut().zip(behind) {
            *value = (f32::from(*value) * (1.0 - share * f32::from(255 - behind) / 255.0)) as u8;
        }
    }
    if random.random_bool(0.65) {
        blur(image, random.random_range(0.3..0.35 + 0.06 * pitch));
    }
    light(image, pitch, random);
    if random.random_bool(0.5) {
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut file, random.random_range(30..90));
        let read = encoder
            .encode_image(image)
            .and_then(|()| image::load_from_memory(&file));
        *image = read.expect("a small picture fits in a JPEG").into_luma8();
    }
}

/// Ink spreads, and a scanner without greys then makes lines heavy, ragged or broken.
fn threshold(image: &mut GrayImage, pitch: f32, line: f32, random: &mut SmallRng) {
    let sigma = random.random_range(0.02..0.05) * pitch;
    blur(image, sigma);
    let darkest = 255.0 * (0.4 * line / sigma.hypot(0.4)).min(1.0);
    let level = (darkest * random.random_range(0.25..0.9)).min(165.0);
    let (width, height) = image.dimensions();
    let [grain, patches] = [1.0 + pitch / 20.0, 1.5 * pitch].map(|size| {
        let [across, down] = [width, height].map(|it| (it as f32 / size) as u32 + 1);
        let coarse = GrayImage::from_fn(across, down, |_, _| Luma([random.random()]));
        let smooth = imageops::resize(&coarse, width, height, imageops::FilterType::Triangle);
        let strength = level * random.random_range(0.0..0.5);
        move |x, y| strength * (f32::from(smooth[(x as u32, y as u32)][0]) / 128.0 - 1.0)
    });
    let steepness = random.random_range(4.0..30.0);
    retouch(image, |x, y, value| {
        255.0 + (value - 255.0 + level + grain(x, y) + patches(x, y)) * steepness
    });
}

fn blur(image: &mut GrayImage, sigma: f32) {
    *image = imageops::blur(image, sigma);
}

/// From -1 to 1, and mostly small.
fn noise(random: &mut SmallRng) -> f32 {
    let [a, b, c, d] = random.random::<u32>().to_le_bytes().map(f32::from);
    (a + b + c + d) / 510.0 - 1.0
}

fn retouch(image: &mut GrayImage, mut change: impl FnMut(f32, f32, f32) -> f32) {
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        pixel[0] = change(x as f32, y as f32, pixel[0].into()) as u8;
    }
}

/// Dust, and spots that took no ink.
fn specks(image: &mut GrayImage, pitch: f32, random: &mut SmallRng) {
    let cells = image.len() as f32 / (pitch * pitch);
    for (tone, most) in [(40, 0.4), (255, 5.0)] {
        for _ in 0..(cells * most * random.random::<f32>().powi(2)) as usize {
            let [x, y] =
                [image.width(), image.height()].map(|it| random.random_range(0..it) as i32);
            let radius = pitch * 0.11 * random.random::<f32>().powi(2);
            draw_filled_circle_mut(image, (x, y), radius as i32, Luma([tone]));
        }
    }
}

/// Exposure, the edge of a shadow, and a sensor's noise.
fn light(image: &mut GrayImage, pitch: f32, random: &mut SmallRng) {
    let white = random.random_range(90.0..275.0f32);
    let black = white * random.random_range(-0.15..0.35);
    let shadow = random.random_range(-0.6..0.55f32).max(0.0);
    let (sine, cosine) = random.random_range(0.0..std::f32::consts::TAU).sin_cos();
    let softness = pitch * 0.3 * 30f32.powf(random.random());
    let (width, height) = (image.width() as f32, image.height() as f32);
    let grain = (white - black) * 0.14 * random.random::<f32>().powi(2);
    retouch(image, |x, y, value| {
        let depth = ((x - width / 2.0) * cosine + (y - height / 2.0) * sine) / softness;
        let lit = 1.0 - shadow * (0.5 + depth).clamp(0.0, 1.0);
        (black + (white - black) * value / 255.0) * lit + grain * noise(random)
    });
}
