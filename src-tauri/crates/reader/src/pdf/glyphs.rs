//! What a page draws: its characters in the order of drawing, and whether it has pictures.

use std::collections::HashMap;

use hayro::hayro_interpret::font::{self, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, Paint, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::object::{self, Dict};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Point, Rect, Vec2};

use super::fonts::OwnLetters;
use super::mending::plain_letters;
use super::rules::Shapes;
use super::strings::text_of;
use super::{forms, right_to_left};

const UNITS_PER_EM: f64 = 1000.0;
/// Replacement text for more glyphs than a ligature has cannot be placed, so the glyphs speak for themselves.
const LONGEST_CLUSTER: usize = 4;

/// Lengths are in points. Positions are on the page as it is shown, turned about its top left corner until the glyph
/// stands upright.
#[derive(Clone)]
pub(super) struct Glyph {
    /// Empty if the font does not say.
    pub text: String,
    /// On the baseline.
    pub origin: Point,
    pub width: f64,
    pub size: f64,
    /// The direction of writing, clockwise.
    pub degrees: i32,
}

impl Glyph {
    /// Its box on the page as it is shown.
    pub fn bounds(&self) -> Rect {
        let Point { x, y } = self.origin;
        let upright = Rect::new(x, y - 0.88 * self.size, x + self.width, y + 0.24 * self.size);
        Affine::rotate(f64::from(self.degrees).to_radians()).transform_rect_bbox(upright)
    }
}

#[derive(Default)]
pub(super) struct Drawing {
    pub glyphs: Vec<Glyph>,
    /// The share of the page that pictures cover.
    pub pictured: f64,
    pub paths: usize,
    pub shapes: Shapes,
    pub page: Rect,
    /// Where each letter has been drawn, by its height on the page.
    taken: HashMap<(Option<char>, i32), Vec<Point>>,
    /// For each open run of marked content, its first glyph and the text that stands for it.
    marked: Vec<(usize, Option<String>)>,
    own_letters: OwnLetters,
}

impl Drawing {
    pub fn of<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Self {
        let (width, height) = page.render_dimensions();
        let mut drawing = Self { page: Rect::new(0.0, 0.0, width.into(), height.into()), ..Self::default() };
        let shown = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(shown, drawing.page, cache, page.xref(), InterpreterSettings::default());
        interpret_page(page, &mut context, &mut drawing);
        right_to_left::sort_visually(&mut drawing.glyphs);
        drawing.glyphs = forms::with_fields(drawing.glyphs, page);
        drawing
    }

    /// Bold type is often faked by drawing a glyph again, a hair to the side.
    fn is_repeat(&mut self, glyph: &Glyph) -> bool {
        let (letter, row) = (glyph.text.chars().next(), glyph.origin.y.floor() as i16 as i32);
        let mut near = (row - 1..=row + 1).filter_map(|row| self.taken.get(&(letter, row))).flatten();
        let is_repeat = near.any(|other| {
            (other.x - glyph.origin.x).abs() < 0.1 * glyph.size && (other.y - glyph.origin.y).abs() < 0.1 * glyph.size
        });
        if !is_repeat {
            self.taken.entry((letter, row)).or_default().push(glyph.origin);
        }
        is_repeat
    }
}

impl<'a> Device<'a> for Drawing {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let is_vertical = matches!(run.writing_mode(), WritingMode::Vertical);
        for placed in run.glyphs() {
            let [a, b, c, d, x, y] = (props.transform * placed.transform()).as_coeffs();
            let (along, up) = (Vec2::new(a, b), Vec2::new(c, d));
            let advance = match &**placed {
                font::Glyph::Outline(glyph) => glyph.advance_width(),
                font::Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let mut width = advance.map_or(UNITS_PER_EM / 2.0, f64::from) * along.hypot();
            // The fonts of old TeX papers are bitmaps whose stated size means nothing.
            let size = Some(along.cross(up).abs() / along.hypot() * UNITS_PER_EM).filter(|size| size * 4.0 > width);
            let size = size.unwrap_or(2.0 * width);
            let mut degrees = ((along.atan2().to_degrees() / 15.0).round() as i32 * 15).rem_euclid(360);
            let mut origin = Point::new(x, y);
            if !self.page.inflate(size, size).contains(origin) || !size.is_normal() {
                continue;
            } else if is_vertical {
                origin += (along * 0.2 + up * 0.88) * UNITS_PER_EM;
                (degrees, width) = ((degrees + 90) % 360, size);
            }
            let text = match placed.as_unicode() {
                Some(BfString::Char(letter)) => plain_letters(letter.encode_utf8(&mut [0; 4])),
                Some(BfString::String(letters)) => plain_letters(&letters),
                None => {
                    self.own_letters.of(placed).map(|letter| plain_letters(&letter.to_string())).unwrap_or_default()
                }
            };
            let origin = Affine::rotate(-f64::from(degrees).to_radians()) * origin;
            let glyph = Glyph { text, origin, width, size, degrees };
            if !self.is_repeat(&glyph) {
                self.glyphs.push(glyph);
            }
        }
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        let actual = properties.and_then(|properties| properties.get::<object::String<'_>>(b"ActualText".as_slice()));
        let text = actual.map(|text| text_of(text.as_bytes()));
        self.marked.push((self.glyphs.len(), text.filter(|text| !text.is_empty())));
    }

    fn end_marked_content(&mut self) {
        if let Some((start, Some(text))) = self.marked.pop()
            && let Some([first, rest @ ..]) = self.glyphs.get_mut(start..)
            && rest.len() < LONGEST_CLUSTER
        {
            first.width =
                rest.iter().map(|next| next.origin.x + next.width - first.origin.x).fold(first.width, f64::max);
            first.text = text;
            self.glyphs.truncate(start + 1);
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        self.pictured += props.transform.transform_rect_bbox(pixels).intersect(self.page).area() / self.page.area();
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.paths += 1;
        match mode {
            DrawMode::Fill(_) => self.shapes.fill(&(props.transform * path), is_white(&props.paint)),
            DrawMode::Stroke(_) | DrawMode::FillAndStroke(..) => self.shapes.stroke(&(props.transform * path)),
            DrawMode::Invisible => {}
        }
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}

fn is_white(paint: &Paint<'_>) -> bool {
    let Paint::Color(color) = paint else { return false };
    match color.components() {
        // Converting from CMYK would first build a colour table, which takes longer than reading the file.
        inks @ [_, _, _, _] => inks.iter().all(|&ink| ink < 0.02),
        _ => color.to_rgba().to_rgba8()[..3].iter().all(|&part| part > 250),
    }
}
