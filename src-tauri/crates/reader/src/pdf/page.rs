//! The text of one page, and whether it needs another reading.

use super::glyphs::Drawing;
use super::lines::{self, Line};
use super::tables::{FoundTable, take_tables};
use super::{line_numbers, mending, struck};

/// A page number on each page is no text layer.
pub(super) const LETTERS_PER_PAGE: usize = 4;
/// Nor is a scanner's stamp on a picture that fills the page.
const LETTERS_IN_STAMP: usize = 40;
/// So many shapes on a page with no text may be letters that were turned into outlines.
const SHAPES_IN_TEXT: usize = 100;

/// A page has either lines and tables, or text whose positions are not known.
#[derive(Default)]
pub(super) struct PageText {
    pub lines: Vec<Line>,
    pub tables: Vec<FoundTable>,
    pub plain: String,
    pub height: f64,
    has_ink: bool,
    is_one_picture: bool,
    /// The fonts of most of its glyphs do not say what they mean.
    is_illegible: bool,
}

pub(super) enum Part<'a> {
    Lines(&'a [Line]),
    Table(&'a FoundTable),
}

impl PageText {
    pub fn of(drawing: &Drawing) -> Self {
        let mut directions = lines::by_direction(&drawing.glyphs);
        let mut tables = Vec::new();
        if let Some(main) = directions.first_mut() {
            let rules = drawing.shapes.rules(drawing.glyphs[main[0]].degrees);
            struck::take_struck_out(&drawing.glyphs, main, &rules);
            line_numbers::take_line_numbers(&drawing.glyphs, main);
            tables = take_tables(&drawing.glyphs, main, rules);
        }
        let mut lines = lines::lines(&drawing.glyphs, &directions);
        for line in &mut lines {
            line.text = mending::with_lost_ligatures(&line.text);
        }
        let has_ink = drawing.pictured > 0.05 || drawing.paths + drawing.glyphs.len() >= SHAPES_IN_TEXT;
        Self {
            lines,
            tables,
            plain: String::new(),
            height: drawing.page.height(),
            has_ink,
            is_one_picture: drawing.pictured > 0.6,
            is_illegible: drawing.glyphs.iter().filter(|glyph| glyph.text.is_empty()).count() * 2
                > drawing.glyphs.len(),
        }
    }

    /// Returns the lines and tables in reading order. A table follows the last line that stands over it.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let place = |FoundTable { bounds, .. }: &FoundTable| {
            let shares_column = |line: &Line| line.left < bounds.x1 && line.right > bounds.x0;
            let above = self.lines.iter().rposition(|line| shares_column(line) && line.baseline < bounds.y0);
            let below = self.lines.iter().position(|line| line.baseline > bounds.y0 && line.right > bounds.x0);
            above.map(|at| at + 1).or(below).unwrap_or(self.lines.len())
        };
        let mut tables: Vec<(usize, &FoundTable)> = self.tables.iter().map(|table| (place(table), table)).collect();
        tables.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.bounds.y0.total_cmp(&b.1.bounds.y0)));
        let (mut parts, mut start) = (Vec::new(), 0);
        for (end, table) in tables {
            parts.extend([Part::Lines(&self.lines[start..end]), Part::Table(table)]);
            start = end;
        }
        parts.push(Part::Lines(&self.lines[start..]));
        parts.retain(|part| !matches!(part, Part::Lines([])));
        parts
    }

    /// Takes another reading of the page, unless that finds clearly less.
    pub fn replace(&mut self, text: String) {
        if letters(&text) * 10 > self.letters() * 9 {
            self.lines.clear();
            self.tables.clear();
            self.plain = text.lines().map(mending::plain_letters).collect::<Vec<_>>().join("\n");
        }
    }

    pub fn all_lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().chain(self.tables.iter().flat_map(FoundTable::phrases))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.all_lines().map(|line| line.text.as_str()).chain(self.plain.lines().map(str::trim))
    }

    /// Each cell of a table counts as a letter too, so that a page of figures is not taken for a scan.
    pub fn letters(&self) -> usize {
        self.texts().map(letters).sum::<usize>() + self.tables.iter().flat_map(FoundTable::phrases).count()
    }

    pub fn needs_ocr(&self) -> bool {
        self.is_scan() || self.is_illegible
    }

    pub fn is_scan(&self) -> bool {
        self.has_ink && self.letters() < if self.is_one_picture { LETTERS_IN_STAMP } else { LETTERS_PER_PAGE }
    }
}

fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphabetic()).count()
}
