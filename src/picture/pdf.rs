//! A page of a PDF as a picture, with the text on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::util::TransformExt;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, InterpreterWarning, SoftMask, interpret_page,
};
use hayro::hayro_syntax::page::Page as PdfPage;
use hayro::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::{GrayImage, Luma, Pixel, Rgb};

use super::Page;
use super::captions::Letter;
use super::document::{Fault, check_pixels};

/// A page of any size is drawn in so many pixels, which is 200 to the inch on A4.
const PIXELS: f32 = 3.9e6;
const LONGEST_SIDE: f32 = 16_000.0;
/// But a lone diagram on a page of its own size needs no more than these to a point of type.
const LARGEST_SCALE: f32 = 4.0;
/// A glyph's units to the em.
const EM: f64 = 1000.0;

pub fn page(page: &PdfPage) -> Result<Page, Fault> {
    let (width, height) = page.render_dimensions();
    let scale = (PIXELS / (width * height))
        .sqrt()
        .min(LONGEST_SIDE / width.max(height))
        .min(LARGEST_SCALE);
    let to_pixels = Affine::scale(scale.into()) * page.initial_transform(true).to_kurbo();
    let bounds = Rect::new(0.0, 0.0, (width * scale).into(), (height * scale).into());
    let (cache, mut contents) = (InterpreterCache::new(), Contents::default());
    let is_incomplete = Arc::new(AtomicBool::new(false));
    let flag = is_incomplete.clone();
    let settings = InterpreterSettings {
        warning_sink: Arc::new(move |warning| {
            flag.fetch_or(
                matches!(warning, InterpreterWarning::ImageDecodeFailure),
                Ordering::Relaxed,
            );
        }),
        ..InterpreterSettings::default()
    };
    let mut context = Context::new(to_pixels, bounds, &cache, page.xref(), settings.clone());
    interpret_page(page, &mut context, &mut contents);
    contents.images.into_iter().try_for_each(check_pixels)?;
    let drawn = Page::new(render(page, scale, &settings), contents.letters);
    let fault = is_incomplete
        .load(Ordering::Relaxed)
        .then_some(Fault::DamagedPart);
    Ok(Page { fault, ..drawn })
}

pub fn render(page: &PdfPage, scale: f32, interpreter: &InterpreterSettings) -> GrayImage {
    let settings = PixmapSettings {
        x_scale: scale,
        y_scale: scale,
        bg_color: WHITE,
    };
    // Hinting would move the lines of a diagram that is set in a font.
    let exact = RenderSettings {
        hinting: false,
        ..RenderSettings::default()
    };
    let pixmap = hayro::render(page, &RenderCache::new(), interpreter, &exact, &settings);
    let grey = |x: u32, y: u32| -> Luma<u8> {
        let pixel = pixmap.sample(x as u16, y as u16);
        Rgb([pixel.r, pixel.g, pixel.b]).to_luma()
    };
    GrayImage::from_fn(pixmap.width().into(), pixmap.height().into(), grey)
}

/// What a page holds, found without drawing it.
#[derive(Default)]
struct Contents {
    letters: Vec<Letter>,
    /// The width and height of each.
    images: Vec<(u32, u32)>,
}

impl<'a> Device<'a> for Contents {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let text = match glyph.as_unicode() {
                Some(BfString::Char(letter)) => letter.into(),
                Some(BfString::String(text)) => text,
                None => continue,
            };
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let to_pixels = props.transform * glyph.transform();
            let [a, b, c, d, ..] = to_pixels.as_coeffs();
            self.letters.push(Letter {
                text,
                origin: to_pixels * Point::ZERO,
                width: advance.map_or(EM / 2.0, f64::from) * Vec2::new(a, b).hypot(),
                size: EM * Vec2::new(c, d).hypot(),
            });
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, _: ImageDrawProps<'a>) {
        self.images.push((image.width(), image.height()));
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}
