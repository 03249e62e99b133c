//! What was typed or ticked in a form. It is put right after its label, though a viewer draws it after the whole page.

use std::collections::HashMap;
use std::ops::Range;

use footnote_protocol::one_line;
use hayro::hayro_interpret::TransformExt;
use hayro::hayro_syntax::object::{self, Array, Dict, Name};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Point, Rect};

use super::glyphs::Glyph;
use super::strings::text_of;

const MOST_FIELDS: usize = 2000;
const DEEPEST_FIELD: usize = 8;
const HIDDEN: i32 = 1 << 1;
const PASSWORD: i32 = 1 << 13;
const PUSH_BUTTON: i32 = 1 << 16;

struct Field {
    bounds: Rect,
    value: String,
    /// Many programs store only the value, and leave it to the viewer to draw.
    is_drawn: bool,
    is_tick_box: bool,
}

pub(super) fn with_fields(glyphs: Vec<Glyph>, page: &Page<'_>) -> Vec<Glyph> {
    let annotations = page.raw().get::<Array<'_>>(b"Annots".as_slice()).unwrap_or_default();
    let fields: Vec<Field> =
        annotations.iter::<Dict<'_>>().filter_map(|widget| field(&widget, page)).take(MOST_FIELDS).collect();
    if fields.is_empty() {
        return glyphs;
    }
    let drawn: Vec<Range<usize>> = fields.iter().map(|field| drawn_for(field, &glyphs)).collect();
    let mut is_value = vec![false; glyphs.len()];
    for run in &drawn {
        is_value[run.clone()].fill(true);
    }
    let printed: Vec<&Glyph> =
        glyphs.iter().zip(is_value).filter(|(_, is_value)| !is_value).map(|(glyph, _)| glyph).collect();
    let mut after = HashMap::<Option<usize>, Vec<Glyph>>::new();
    for (field, run) in fields.iter().zip(drawn) {
        let label = label_of(field.bounds, &printed);
        let values = after.entry(label).or_default();
        if run.is_empty() || field.is_tick_box {
            values.push(typed(field, label.map(|at| printed[at])));
        } else {
            values.extend_from_slice(&glyphs[run]);
        }
    }
    let mut ordered = Vec::new();
    for (at, glyph) in printed.into_iter().enumerate() {
        ordered.push(glyph.clone());
        ordered.extend(after.remove(&Some(at)).unwrap_or_default());
    }
    ordered.extend(after.remove(&None).unwrap_or_default());
    ordered
}

fn field(widget: &Dict<'_>, page: &Page<'_>) -> Option<Field> {
    let line = || {
        std::iter::successors(Some(widget.clone()), |child| child.get::<Dict<'_>>(b"Parent".as_slice()))
            .take(DEEPEST_FIELD)
    };
    let kind = line().find_map(|field| field.get::<Name<'_>>(b"FT".as_slice()))?;
    let flags = line().find_map(|field| field.get::<i32>(b"Ff".as_slice())).unwrap_or(0);
    if widget.get::<i32>(b"F".as_slice()).unwrap_or(0) & HIDDEN != 0 || flags & (PASSWORD | PUSH_BUTTON) != 0 {
        return None;
    }
    let is_tick_box = kind.as_str() == "Btn";
    let value = if is_tick_box {
        let state = widget.get::<Name<'_>>(b"AS".as_slice()).or_else(|| widget.get(b"V".as_slice()));
        if state.is_some_and(|state| state.as_str() != "Off") { "☒" } else { "☐" }.into()
    } else {
        let stored = line().find_map(|field| field.get::<object::String<'_>>(b"V".as_slice()))?;
        Some(one_line(&text_of(stored.as_bytes()))).filter(|value| !value.is_empty())?
    };
    let [x0, y0, x1, y1] = widget.get::<[f64; 4]>(b"Rect".as_slice())?;
    let bounds = page.initial_transform(true).to_kurbo().transform_rect_bbox(Rect::new(x0, y0, x1, y1));
    Some(Field { bounds, value, is_drawn: widget.contains_key(b"AP".as_slice()), is_tick_box })
}

/// Returns the last run of glyphs in the field's box, if those are its value.
fn drawn_for(field: &Field, glyphs: &[Glyph]) -> Range<usize> {
    let is_inside = |glyph: &Glyph| field.bounds.inflate(1.0, 1.0).contains(glyph.bounds().center());
    let Some(last) = glyphs.iter().rposition(is_inside).filter(|_| field.is_drawn) else { return 0..0 };
    let run = last + 1 - glyphs[..=last].iter().rev().take_while(|glyph| is_inside(glyph)).count()..last + 1;
    let is_blank_line = glyphs[run.clone()].iter().all(|glyph| matches!(glyph.text.as_str(), "" | " " | "_" | "."));
    if field.is_tick_box && run.len() > 1 || is_blank_line { 0..0 } else { run }
}

/// Returns the last glyph of the text at the left of a box, or else of the nearest text above it.
fn label_of(bounds: Rect, glyphs: &[&Glyph]) -> Option<usize> {
    let at_left =
        |glyph: &Glyph| (bounds.y0..bounds.y1).contains(&glyph.bounds().center().y) && glyph.origin.x < bounds.x0;
    let above = |glyph: &Glyph| glyph.origin.y < bounds.center().y && glyph.origin.x < bounds.x1;
    let all = || glyphs.iter().enumerate();
    let beside = all().filter(|(_, glyph)| at_left(glyph)).max_by(|a, b| a.1.origin.x.total_cmp(&b.1.origin.x));
    beside
        .or_else(|| {
            all()
                .filter(|(_, glyph)| above(glyph))
                .max_by_key(|(_, glyph)| (glyph.origin.y as i64, glyph.origin.x as i64))
        })
        .map(|(at, _)| at)
}

/// Makes one glyph of a whole value, on its label's line if that runs through the box.
fn typed(Field { bounds, value, .. }: &Field, label: Option<&Glyph>) -> Glyph {
    let size = label.map_or(10.0, |label| label.size);
    let own_line = (bounds.center().y + 0.3 * size).min(bounds.y0 + 1.2 * size);
    let baseline = label.map(|label| label.origin.y).filter(|y| (y - own_line).abs() < size).unwrap_or(own_line);
    let width = (0.5 * size * value.chars().count() as f64).min(bounds.width());
    Glyph { text: format!(" {value} "), origin: Point::new(bounds.x0, baseline), width, size, degrees: 0 }
}
