//! A file's pages, and the limits on them. `docs/pictures.md` lists the same figures.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{Page, pdf};

pub const FILE_BYTES: u64 = 1 << 30;
const PIXELS: u64 = 120_000_000;
const PAGES: usize = 5000;

/// Why a picture cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("the file is over the size limit of {} GiB for a picture or a PDF", FILE_BYTES >> 30)]
    Bytes,
    #[error("a picture of {0}x{1} pixels is over the limit of {most} million pixels", most = PIXELS / 1_000_000)]
    Pixels(u32, u32),
    #[error("the PDF has {0} pages, which is over the limit of {PAGES}")]
    Pages(usize),
    #[error("the PDF is locked with a password")]
    Locked,
    #[error("the PDF is damaged")]
    DamagedPdf,
    #[error("the picture is damaged: {0}")]
    DamagedPicture(#[from] ImageError),
    #[error("a picture on it is damaged")]
    DamagedPart,
    #[error("the file is damaged: its end is missing")]
    CutShort,
    #[error("this kind of picture is not read: save it as PNG, JPEG, WebP or PDF")]
    OtherKind,
}

pub enum Document {
    Picture(Vec<u8>),
    Pdf(Box<Pdf>),
}

/// By its first bytes. Kinds that cannot be read count too, so that they are refused as such.
pub fn is_picture(head: &[u8]) -> bool {
    use ImageFormat::{Gif, Jpeg, Png, Tiff, WebP};
    head.starts_with(b"%PDF-")
        || matches!(
            image::guess_format(head),
            Ok(Png | Jpeg | WebP | Gif | Tiff)
        )
        || head.get(4..8) == Some(b"ftyp")
        || head.starts_with(b"AT&TFORM")
}

pub(super) fn check_pixels((width, height): (u32, u32)) -> Result<(), Fault> {
    let fits = u64::from(width) * u64::from(height) <= PIXELS;
    fits.then_some(()).ok_or(Fault::Pixels(width, height))
}

impl Document {
    pub fn open(bytes: Vec<u8>) -> Result<Document, Fault> {
        if bytes.len() as u64 > FILE_BYTES {
            return Err(Fault::Bytes);
        } else if is_cut_short(&bytes) {
            return Err(Fault::CutShort);
        } else if !bytes.starts_with(b"%PDF-") {
            return Ok(Document::Picture(bytes));
        }
        let pdf = guarded(|| {
            Pdf::new(bytes).map_err(|error| match error {
                LoadPdfError::Decryption(DecryptionError::PasswordProtected) => Fault::Locked,
                _ => Fault::DamagedPdf,
            })
        })?;
        match pdf.pages().len() {
            0 => Err(Fault::DamagedPdf),
            1..=PAGES => Ok(Document::Pdf(Box::new(pdf))),
            pages => Err(Fault::Pages(pages)),
        }
    }

    /// `None` for a picture, which is one page without a number.
    pub fn pages(&self) -> Option<usize> {
        match self {
            Document::Picture(_) => None,
            Document::Pdf(pdf) => Some(pdf.pages().len()),
        }
    }

    /// From 0.
    pub fn page(&self, index: usize) -> Result<Page, Fault> {
        match self {
            Document::Picture(bytes) => Ok(Page::new(decode(bytes)?, Vec::new())),
            Document::Pdf(file) => guarded(|| pdf::page(&file.pages()[index])),
        }
    }
}

/// The decoders of these two kinds would leave what is missing blank, and say nothing.
fn is_cut_short(bytes: &[u8]) -> bool {
    let last = |text: &[u8]| bytes.windows(text.len()).rposition(|it| it == text);
    match bytes {
        [b'%', ..] => last(b"%%EOF") <= last(b"endobj"),
        [0xff, 0xd8, ..] => {
            // A thumbnail in a header has an end marker of its own.
            let mut at = 2;
            while let Some(&[0xff, ..=0xd9 | 0xdb..=0xfe, high, low]) = bytes.get(at..at + 4) {
                at += 2 + usize::from(u16::from_be_bytes([high, low]));
            }
            last(&[0xff, 0xd9]) < Some(at)
        }
        _ => false,
    }
}

/// `hayro` does not promise to return an error for every damaged file.
fn guarded<T>(read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or(Err(Fault::DamagedPdf))
}

/// The picture in grey, the right way up, on white paper where it is transparent.
fn decode(bytes: &[u8]) -> Result<GrayImage, Fault> {
    let format = image::guess_format(bytes)
        .ok()
        .filter(ImageFormat::reading_enabled);
    let reader = ImageReader::with_format(Cursor::new(bytes), format.ok_or(Fault::OtherKind)?);
    let mut decoder = reader.into_decoder()?;
    check_pixels(decoder.dimensions())?;
    let orientation = decoder.orientation()?;
    let pixels = DynamicImage::from_decoder(decoder)?.into_luma_alpha8();
    let mut grey = DynamicImage::from(GrayImage::from_fn(
        pixels.width(),
        pixels.height(),
        |x, y| {
            let [value, alpha] = pixels[(x, y)].0.map(u32::from);
            [(255 - (255 - value) * alpha / 255) as u8].into()
        },
    ));
    grey.apply_orientation(orientation);
    Ok(grey.into_luma8())
}
