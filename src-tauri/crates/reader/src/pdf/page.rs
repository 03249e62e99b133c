//! The text of one page, and whether it needs another reading.

use super::glyphs::{Drawing, Glyph};
use super::lines::{self, Line};
use super::mending;

/// A page number on each page is no text layer.
pub(super) const LETTERS_PER_PAGE: usize = 4;
/// Nor is a scanner's stamp on a picture that fills the page.
const LETTERS_IN_STAMP: usize = 40;
/// So many shapes on a page with no text may be letters that were turned into outlines.
const SHAPES_IN_TEXT: usize = 100;

/// A page has either lines, or text whose positions are not known.
#[derive(Default)]
pub(super) struct PageText {
    pub lines: Vec<Line>,
    pub plain: String,
    has_ink: bool,
    is_one_picture: bool,
}

impl PageText {
    pub fn of(drawing: &Drawing) -> Self {
        let mut lines = lines::lines(&drawing.glyphs);
        lines.iter_mut().for_each(|line| line.text = mending::with_lost_ligatures(&line.text));
        let has_ink = drawing.pictured > 0.05 || drawing.shapes + drawing.glyphs.len() >= SHAPES_IN_TEXT;
        Self { lines, plain: String::new(), has_ink, is_one_picture: drawing.pictured > 0.6 }
    }

    /// Takes another reading of the page, unless that finds clearly less.
    pub fn replace(&mut self, text: String) {
        if letters(&text) * 10 > self.letters() * 9 {
            self.lines.clear();
            self.plain = text.lines().map(mending::plain_letters).collect::<Vec<_>>().join("\n");
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.text.as_str()).chain(self.plain.lines().map(str::trim))
    }

    pub fn letters(&self) -> usize {
        self.texts().map(letters).sum()
    }

    pub fn is_scan(&self) -> bool {
        self.has_ink && self.letters() < if self.is_one_picture { LETTERS_IN_STAMP } else { LETTERS_PER_PAGE }
    }
}

fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphabetic()).count()
}

/// Not if there are none, if their fonts do not say what they mean, or if they are read from right to left.
pub(super) fn is_legible(glyphs: &[Glyph]) -> bool {
    let is_beyond = |glyph: &&Glyph| {
        glyph
            .text
            .chars()
            .next()
            .is_none_or(|c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'))
    };
    glyphs.iter().filter(is_beyond).count() * 10 < glyphs.len()
}
