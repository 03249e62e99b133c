//! Decodes a picture within limits, and scales it for a model or for OCR.

use std::fmt::Display;
use std::io::Cursor;

use footnote_protocol::{Problem, ReaderProblem, Result};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb, RgbImage, RgbaImage};

/// A phone's best camera gives 108.
const MEGAPIXELS: u64 = 120;
/// Every provider takes this side, and some would scale a longer one down themselves.
const LONGEST_SIDE: u32 = 1568;
/// Twenty pictures of this size still fit in one request.
const LARGEST_PNG_BYTES: usize = 1_000_000;
const JPEG_QUALITY: u8 = 85;
/// The letters of a screenshot below this size are too small for Tesseract, so it is doubled.
const SMALL_FOR_OCR: u64 = 2_500_000;
const LARGEST_FOR_OCR: u64 = 25_000_000;

/// An upright picture with nothing transparent in it.
pub(crate) struct Pixels(pub RgbImage);

pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled)
}

impl Pixels {
    /// Of an animation, this takes the first frame.
    pub fn decode(bytes: &[u8], name: &str) -> Result<Self> {
        let format = format_of(bytes).ok_or_else(|| broken(name, "it is no PNG, JPEG, WebP or GIF file"))?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.no_limits();
        let mut decoder = reader.into_decoder().map_err(|error| broken(name, error))?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MEGAPIXELS * 1_000_000 {
            return Err(ReaderProblem::PictureTooLarge { name: name.into(), megapixels: MEGAPIXELS }.into());
        } else if width == 0 || height == 0 || format == ImageFormat::Jpeg && is_cut_short(bytes) {
            return Err(broken(name, "it is cut short"));
        }
        // A camera stores its pixels on their side, and the turn is in the metadata that is about to go.
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder).map_err(|error| broken(name, error))?;
        image.apply_orientation(orientation);
        Ok(Self(if image.color().has_alpha() { on_backdrop(&image.into_rgba8()) } else { image.into_rgb8() }))
    }

    /// Cuts these shares off its left, top, right and bottom. At least one pixel stays.
    pub fn cropped(self, [left, top, right, bottom]: [f64; 4]) -> Self {
        let kept = |side: u32, before: f64, after: f64| {
            let pixels = |share: f64| ((f64::from(side) * share).round() as u32).min(side - 1);
            (pixels(before), side.saturating_sub(pixels(before) + pixels(after)).max(1))
        };
        let ((x, width), (y, height)) = (kept(self.0.width(), left, right), kept(self.0.height(), top, bottom));
        Self(imageops::crop_imm(&self.0, x, y, width, height).to_image())
    }

    /// PNG keeps small letters sharp. A photograph would be too large in it.
    pub fn for_model(&self, name: &str) -> Result<Vec<u8>> {
        let (width, height) = self.0.dimensions();
        let scale = f64::from(LONGEST_SIDE) / f64::from(width.max(height));
        let smaller = (scale < 1.0)
            .then(|| imageops::resize(&self.0, scaled(width, scale), scaled(height, scale), FilterType::CatmullRom));
        let (image, mut bytes) = (smaller.as_ref().unwrap_or(&self.0), Vec::new());
        image.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png).map_err(|error| broken(name, error))?;
        if bytes.len() > LARGEST_PNG_BYTES {
            bytes.clear();
            let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
            image.write_with_encoder(encoder).map_err(|error| broken(name, error))?;
        }
        Ok(bytes)
    }

    /// This is for a picture whose resolution is not known. A page is drawn at the right one.
    pub fn for_ocr(&self) -> Vec<u8> {
        let (width, height) = self.0.dimensions();
        let area = u64::from(width) * u64::from(height);
        if (SMALL_FOR_OCR..=LARGEST_FOR_OCR).contains(&area) {
            return self.in_grey();
        }
        let scale = (LARGEST_FOR_OCR as f64 / area as f64).sqrt().min(2.0);
        Self(imageops::resize(&self.0, scaled(width, scale), scaled(height, scale), FilterType::CatmullRom)).in_grey()
    }

    /// Returns a PGM file, which costs nothing to write.
    pub fn in_grey(&self) -> Vec<u8> {
        let grey = imageops::grayscale(&self.0);
        [format!("P5\n{} {}\n255\n", grey.width(), grey.height()).as_bytes(), grey.as_raw()].concat()
    }
}

fn scaled(side: u32, scale: f64) -> u32 {
    (f64::from(side) * scale).round().max(1.0) as u32
}

/// The decoder would fill the missing part with grey, and say nothing.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The segments before the scan are stepped over, since one of them may hold a whole thumbnail.
    let mut rest = &jpeg[2..];
    while let [0xff, kind, high, low, ..] = *rest
        && kind != START_OF_SCAN
    {
        let length = if kind == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}

/// The backdrop is white, unless nothing in the picture is dark enough to be seen on white.
fn on_backdrop(image: &RgbaImage) -> RgbImage {
    let has_dark = image.pixels().any(|pixel| pixel[3] > 127 && pixel.0[..3].iter().all(|&part| part < 128));
    let backdrop: u32 = if has_dark { 255 } else { 0 };
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue].map(|part| ((part * alpha + backdrop * (255 - alpha)) / 255) as u8))
    })
}

fn broken(name: &str, detail: impl Display) -> Problem {
    ReaderProblem::PictureBroken { name: name.into(), detail: detail.to_string().chars().take(200).collect() }.into()
}
