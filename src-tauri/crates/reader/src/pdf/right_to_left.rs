//! Arabic and Hebrew. A PDF holds their letters as they stand on the page, and not in the order of reading.

use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::UnicodeNormalization;

use super::glyphs::Glyph;

pub(super) fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}') || is_letter_form(c)
}

/// These are the shapes that a letter takes beside its neighbours.
fn is_letter_form(c: char) -> bool {
    matches!(c, '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

pub(super) fn is_mostly_right_to_left(text: &str) -> bool {
    text.matches(is_right_to_left).count() * 2 > text.matches(char::is_alphabetic).count()
}

/// Programs draw such lines from either end. This puts their glyphs, and the letters of each ligature, from left to right.
pub(super) fn sort_visually(glyphs: &mut [Glyph]) {
    for line in glyphs.chunk_by_mut(|a, b| a.degrees == b.degrees && (a.origin.y - b.origin.y).abs() < 0.5 * a.size) {
        if line.iter().any(|glyph| glyph.text.starts_with(is_right_to_left)) {
            line.sort_by(|a, b| a.origin.x.total_cmp(&b.origin.x));
            for glyph in line.iter_mut().filter(|glyph| glyph.text.starts_with(is_right_to_left)) {
                glyph.text = glyph.text.chars().rev().collect();
            }
        }
    }
}

/// The rules that order such text for display also undo that order, and leave numbers and Latin words as they are.
pub(super) fn for_reading(shown: String) -> String {
    if !shown.contains(is_right_to_left) {
        return shown;
    }
    let base = if is_mostly_right_to_left(&shown) { Level::rtl() } else { Level::ltr() };
    // After Arabic letters the rules would turn "2020-01-05" and "5%" around, so they see a Hebrew letter for each.
    let stand_in = |c: char| {
        if is_right_to_left(c) && c.is_alphabetic() {
            'א'
        } else if c.is_numeric() {
            '0'
        } else {
            c
        }
    };
    let simple: String = shown.chars().map(stand_in).collect();
    let levels = ParagraphBidiInfo::new(&simple, Some(base)).reordered_levels_per_char(0..simple.len());
    let letters: Vec<char> = shown.chars().collect();
    let mut text = String::new();
    for c in ParagraphBidiInfo::reorder_visual(&levels).into_iter().map(|at| letters[at]) {
        if is_letter_form(c) {
            text.extend(c.nfkc());
        } else {
            text.push(c);
        }
    }
    // Some fonts give a bracket by its look, and some by its meaning.
    if text.find(')').is_some_and(|closing| text.find('(').is_some_and(|opening| closing < opening)) {
        return text
            .chars()
            .map(|c| match c {
                '(' => ')',
                ')' => '(',
                _ => c,
            })
            .collect();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_turned_and_numbers_are_not() {
        let backwards = |word: &str| word.chars().rev().collect::<String>();
        let shown = format!(".2020-01-05 {} (PDF) 12.5% {}", backwards("منذ"), backwards("السد"));
        assert_eq!(for_reading(shown), "السد 12.5% (PDF) منذ 2020-01-05.");
        assert_eq!(for_reading(format!("The word {} means dam", backwards("סכר"))), "The word סכר means dam");
    }
}
