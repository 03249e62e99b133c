//! A page as it looks.

use footnote_protocol::library::Rectangle;
use footnote_protocol::{Problem, ReaderProblem, Result};
use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::kurbo::Rect;
use hayro::vello_cpu::Pixmap;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use super::glyphs::Drawing;
use super::marks::marks;
use super::{broken, fonts};

const WIDTH: f32 = 1400.0;
const LONGEST_SIDE: f32 = 5000.0;
const POINTS_PER_INCH: f32 = 72.0;
/// What Tesseract is made for.
const SCAN_DPI: f32 = 300.0;

pub struct Picture {
    pub png: Vec<u8>,
    pub width: u32,
    pub height: u32,
    pub marks: Vec<Rectangle>,
}

/// `number` counts from 1. Like reading, this belongs in a process of its own.
pub fn draw_page(bytes: Vec<u8>, name: &str, number: usize, passages: &[String]) -> Result<Picture> {
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Problem::from(ReaderProblem::NeedsPassword { name: name.into() }),
        LoadPdfError::Invalid => broken(name, "its pages cannot be drawn"),
    })?;
    let page = number.checked_sub(1).and_then(|index| pdf.pages().get(index));
    let page = page.ok_or(ReaderProblem::NoSuchPage { page: number, pages: pdf.pages().len() })?;
    let (width, height) = page.render_dimensions();
    let whole = Rect::new(0.0, 0.0, width.into(), height.into());
    let as_fractions = |mark: Rect| Rectangle {
        x: mark.x0 as f32 / width,
        y: mark.y0 as f32 / height,
        width: mark.width() as f32 / width,
        height: mark.height() as f32 / height,
    };
    let marks = marks(&Drawing::of(page, &InterpreterCache::new()), passages);
    // Half a pixel more, since the renderer rounds down.
    let pixels = render(page, (WIDTH + 0.5) / width);
    Ok(Picture {
        width: pixels.width().into(),
        height: pixels.height().into(),
        png: pixels.into_png().map_err(|error| broken(name, error))?,
        marks: marks.into_iter().map(|mark| as_fractions(mark.intersect(whole))).collect(),
    })
}

/// In shades of grey, as a PGM file, which costs nothing to write.
pub(super) fn scan<'a>(page: &'a Page<'a>) -> Vec<u8> {
    let pixels = render(page, SCAN_DPI / POINTS_PER_INCH);
    let mut file = format!("P5\n{} {}\n255\n", pixels.width(), pixels.height()).into_bytes();
    file.extend(pixels.data().iter().map(|p| ((u16::from(p.r) + 2 * u16::from(p.g) + u16::from(p.b)) / 4) as u8));
    file
}

fn render<'a>(page: &'a Page<'a>, scale: f32) -> Pixmap {
    let (width, height) = page.render_dimensions();
    let scale = scale.min(LONGEST_SIDE / width.max(height));
    let size = PixmapSettings { x_scale: scale.max(1.5 / width), y_scale: scale.max(1.5 / height), bg_color: WHITE };
    hayro::render(page, &RenderCache::new(), &fonts::with_stand_in(), &RenderSettings::default(), &size)
}
