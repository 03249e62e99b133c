//! Glyphs to lines of text. Distances are in ems, the size of the type.

use std::collections::BTreeMap;
use std::ops::Range;

use footnote_protocol::one_line;
use hayro::kurbo::Point;
use unicode_normalization::char::compose;

use super::glyphs::Glyph;
use super::mending::is_chinese;
use super::order::in_reading_order;
use super::right_to_left::{for_reading, is_mostly_right_to_left};
use crate::structure::inline::{Runs, Style};

const WORD_GAP: f64 = 0.14;
/// A wider gap may lie between two columns.
const PIECE_GAP: f64 = 0.8;
const CELL_GAP: f64 = 2.0;

/// A line, or a piece of one that has no wide gap in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    /// That of most of its glyphs.
    pub size: f64,
    pub largest_size: f64,
    /// In a table's row, from the end of the first cell to the start of the last.
    pub between_cells: Option<Range<f64>>,
    /// Its glyphs, by their places in the order of drawing.
    pub glyphs: Vec<usize>,
}

impl Line {
    pub fn ems(&self) -> f64 {
        (self.right - self.left) / self.size
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.baseline - other.baseline).abs() < 0.5 * self.size.max(other.size)
    }

    pub fn centre(&self) -> Point {
        Point::new(self.left.midpoint(self.right), self.baseline - 0.3 * self.size)
    }

    pub fn append(&mut self, next: Self) {
        // A bullet or a number before a tab is no cell.
        if next.left - self.right > CELL_GAP * self.size && self.text.chars().count() > 3 {
            self.between_cells = Some(self.between_cells.as_ref().map_or(self.right, |gap| gap.start)..next.left);
        }
        if next.glyphs.len() > self.glyphs.len() {
            (self.size, self.baseline) = (next.size, next.baseline);
        }
        let rightwards = format!("{} {}", self.text, next.text);
        self.text =
            if is_mostly_right_to_left(&rightwards) { format!("{} {}", next.text, self.text) } else { rightwards };
        self.right = self.right.max(next.right);
        self.largest_size = self.largest_size.max(next.largest_size);
        self.glyphs.extend(next.glyphs);
    }
}

/// Groups the glyphs by their direction of writing, with the most common one first.
pub(super) fn by_direction(glyphs: &[Glyph]) -> Vec<Vec<usize>> {
    let mut directions = BTreeMap::<_, Vec<_>>::new();
    for (index, glyph) in glyphs.iter().enumerate() {
        directions.entry(glyph.degrees).or_default().push(index);
    }
    let mut directions: Vec<_> = directions.into_values().collect();
    directions.sort_by_key(|indices| std::cmp::Reverse(indices.len()));
    directions
}

/// Returns the lines in reading order, one direction after the other.
pub(super) fn lines(glyphs: &[Glyph], directions: &[Vec<usize>]) -> Vec<Line> {
    let mut lines = Vec::<Line>::new();
    for piece in directions.iter().flat_map(|indices| in_reading_order(pieces(glyphs, indices))) {
        match lines.last_mut() {
            Some(line) if line.is_level_with(&piece) && piece.left > line.left => line.append(piece),
            _ => lines.push(piece),
        }
    }
    lines
}

pub(super) fn pieces(glyphs: &[Glyph], indices: &[usize]) -> Vec<Line> {
    let is_one_piece = |&a: &usize, &b: &usize| {
        let (a, b) = (&glyphs[a], &glyphs[b]);
        let em = a.size.max(b.size);
        (a.origin.y - b.origin.y).abs() < 0.6 * em && (-1.2..PIECE_GAP).contains(&(gap(a, b) / em))
    };
    // A soft hyphen that was not needed takes no room.
    let is_unseen = |index: usize| {
        let (glyph, next) = (&glyphs[index], glyphs.get(index + 1));
        glyph.text == "-" && next.is_some_and(|next| next.origin.distance(glyph.origin) < 0.15 * glyph.size)
    };
    let seen: Vec<_> = indices.iter().copied().filter(|&index| !is_unseen(index)).collect();
    seen.chunk_by(is_one_piece).filter_map(|run| piece(glyphs, run)).collect()
}

pub(super) fn piece(glyphs: &[Glyph], run: &[usize]) -> Option<Line> {
    let inked: Vec<_> = run.iter().copied().filter(|&index| !glyphs[index].text.trim().is_empty()).collect();
    let mut by_size: Vec<_> = inked.iter().map(|&index| &glyphs[index]).collect();
    let (first, last) = (*by_size.first()?, *by_size.last()?);
    by_size.sort_by(|a, b| a.size.total_cmp(&b.size));
    let usual = by_size[by_size.len() / 2];

    // Headings are sometimes set with space between all their letters.
    let mut gaps: Vec<_> = run.windows(2).map(|pair| gap(&glyphs[pair[0]], &glyphs[pair[1]])).collect();
    gaps.sort_by(f64::total_cmp);
    let tracking = if gaps.len() > 4 { gaps[gaps.len() / 4].clamp(0.0, 0.2 * usual.size) } else { 0.0 };

    let (mut runs, mut previous, mut on_line) = (Runs::default(), first, first);
    for glyph in run.iter().map(|&index| &glyphs[index]).filter(|glyph| !glyph.text.is_empty()) {
        let distance = gap(previous, glyph) - tracking;
        // Chinese is justified by spreading its characters, and set a little apart from Latin ones.
        let is_spread = previous.text.ends_with(is_chinese) || glyph.text.starts_with(is_chinese);
        if distance > if is_spread { 0.4 } else { WORD_GAP } * glyph.size.max(previous.size) {
            runs.push(" ", Style::Plain);
        }
        let style = style_of(glyph, on_line);
        match accented(&previous.text, &glyph.text).filter(|_| distance < -0.1 * glyph.size) {
            Some(letter) => {
                runs.text_mut().pop();
                runs.text_mut().push(letter);
            }
            None => runs.push(&glyph.text, style),
        }
        previous = glyph;
        if style == Style::Plain && !glyph.text.trim().is_empty() {
            on_line = glyph;
        }
    }
    let text = for_reading(runs.into_text());
    Some(Line {
        text: one_line(&text),
        left: first.origin.x,
        right: last.origin.x + last.width,
        baseline: usual.origin.y,
        size: usual.size,
        largest_size: by_size.last()?.size,
        between_cells: None,
        glyphs: inked,
    })
}

/// `on_line` is the last glyph before it that stands on the line itself.
fn style_of(glyph: &Glyph, on_line: &Glyph) -> Style {
    let rise = (on_line.origin.y - glyph.origin.y) / on_line.size;
    match rise {
        _ if glyph.size >= 0.9 * on_line.size => Style::Plain,
        0.2.. => Style::Raised,
        ..-0.08 => Style::Lowered,
        _ => Style::Plain,
    }
}

pub(super) fn gap(before: &Glyph, after: &Glyph) -> f64 {
    after.origin.x - before.origin.x - before.width
}

/// TeX draws an accent, and then its letter under it.
fn accented(accent: &str, letter: &str) -> Option<char> {
    let mark = match accent {
        "`" => '\u{300}',
        "´" => '\u{301}',
        "ˆ" => '\u{302}',
        "˜" => '\u{303}',
        "¨" => '\u{308}',
        "˚" => '\u{30a}',
        "ˇ" => '\u{30c}',
        "¸" => '\u{327}',
        _ => return None,
    };
    compose(letter.replace('ı', "i").parse().ok()?, mark)
}
