//! A page as it looks.

use footnote_protocol::library::Rectangle;
use footnote_protocol::{ReaderProblem, Result};
use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::Rect;
use hayro::vello_cpu::Pixmap;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;

use super::assembly::structure_of;
use super::glyphs::Drawing;
use super::marks::{Passage, marks};
use super::mending::Vocabulary;
use super::page::PageText;
use super::{broken, fonts, open};
use crate::picture::Pixels;

const WIDTH: f32 = 1400.0;
const LONGEST_SIDE: f32 = 5000.0;
const POINTS_PER_INCH: f32 = 72.0;
/// What Tesseract is made for.
const SCAN_DPI: f32 = 300.0;

pub struct DrawnPage {
    pub png: Vec<u8>,
    pub width: u32,
    pub height: u32,
    pub marks: Vec<Rectangle>,
}

/// `number` counts from 1. Like reading, this belongs in a process of its own.
pub fn draw_page(bytes: Vec<u8>, name: &str, number: usize, passages: &[Passage]) -> Result<DrawnPage> {
    let pdf = open(bytes, name, None)?;
    let page = page_of(&pdf, number)?;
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
    Ok(DrawnPage {
        width: pixels.width().into(),
        height: pixels.height().into(),
        png: pixels.into_png().map_err(|error| broken(name, error))?,
        marks: marks.into_iter().map(|mark| as_fractions(mark.intersect(whole))).collect(),
    })
}

/// Returns the page's pixels, its text unless it needs OCR, and the number of pages.
pub(crate) fn page_as_picture(bytes: Vec<u8>, name: &str, number: usize) -> Result<(Pixels, Option<String>, usize)> {
    let pdf = open(bytes, name, None)?;
    let page = page_of(&pdf, number)?;
    let own = [PageText::of(&Drawing::of(page, &InterpreterCache::new()))];
    let text = (!own[0].needs_ocr()).then(|| structure_of(&own, &Vocabulary::of(own[0].texts())).write().text);
    Ok((scan(page), text, pdf.pages().len()))
}

fn page_of(pdf: &Pdf, number: usize) -> Result<&Page<'_>> {
    let page = number.checked_sub(1).and_then(|index| pdf.pages().get(index));
    page.ok_or(ReaderProblem::NoSuchPage { page: number, pages: pdf.pages().len() }.into())
}

pub(super) fn scan<'a>(page: &'a Page<'a>) -> Pixels {
    let drawn = render(page, SCAN_DPI / POINTS_PER_INCH);
    let colours = drawn.data().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
    Pixels(RgbImage::from_raw(drawn.width().into(), drawn.height().into(), colours).unwrap_or_default())
}

fn render<'a>(page: &'a Page<'a>, scale: f32) -> Pixmap {
    let (width, height) = page.render_dimensions();
    let scale = scale.min(LONGEST_SIDE / width.max(height));
    let size = PixmapSettings { x_scale: scale.max(1.5 / width), y_scale: scale.max(1.5 / height), bg_color: WHITE };
    hayro::render(page, &RenderCache::new(), &fonts::with_stand_in(), &RenderSettings::default(), &size)
}
