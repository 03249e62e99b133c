//! Finds passages of the extracted text on their page.
//!
//! Only letters and digits are compared, so spacing, ligatures and mended hyphens make no difference.

use std::ops::Range;

use footnote_protocol::Span;
use hayro::kurbo::Rect;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::glyphs::Drawing;
use super::lines::Line;
use super::page::{PageText, Part};

/// A part of a passage must have this many bytes to be told from a chance likeness.
const SHORTEST_PART: usize = 16;

/// This much of the text on each side tells one "42" on a page from another.
const CONTEXT_BYTES: usize = 200;

/// A piece of a document's text, with what stands around it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Passage {
    before: String,
    text: String,
    after: String,
}

impl Passage {
    pub fn at(span: Span, text: &str) -> Self {
        let start = text.floor_char_boundary(span.start.saturating_sub(CONTEXT_BYTES));
        let end = text.floor_char_boundary(span.end.saturating_add(CONTEXT_BYTES));
        let [before, text, after] =
            [Span { start, end: span.start }, span, Span { start: span.end, end }].map(|part| part.of(text).into());
        Self { before, text, after }
    }
}

/// A box for each line that a passage touches, in points.
pub(super) fn marks(drawing: &Drawing, passages: &[Passage]) -> Vec<Rect> {
    let (glyphs, text) = (&drawing.glyphs, PageText::of(drawing));
    let mut lines: Vec<&Line> = Vec::new();
    for part in text.parts() {
        match part {
            Part::Lines(prose) => lines.extend(prose),
            Part::Table(table) => lines.extend(table.phrases()),
        }
    }
    // The page's letters, and the glyph that drew each byte of them.
    let (mut page, mut owners) = (String::new(), Vec::new());
    for &index in lines.iter().flat_map(|line| &line.glyphs) {
        page += &folded(&glyphs[index].text);
        owners.resize(page.len(), index);
    }
    let mut is_marked = vec![false; glyphs.len()];
    for found in passages.iter().flat_map(|passage| places(&page, passage)) {
        owners[found].iter().for_each(|&index| is_marked[index] = true);
    }
    // Punctuation goes with the words around it.
    let runs = lines.iter().flat_map(|line| {
        let runs = line.glyphs.split(|&index| !is_marked[index] && !folded(&glyphs[index].text).is_empty());
        runs.filter_map(|run| Some(&run[run.iter().position(|&index| is_marked[index])?..]))
    });
    runs.filter_map(|run| run.iter().map(|&index| glyphs[index].bounds()).reduce(|a, b| a.union(b))).collect()
}

fn folded(text: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() && !matches!(c, 'ˆ' | 'ˇ');
    text.replace('↵', "ff").replace('ı', "i").nfkd().filter(is_kept).flat_map(char::to_lowercase).collect()
}

fn places(page: &str, Passage { before, text, after }: &Passage) -> Vec<Range<usize>> {
    let [before, passage, after] = [before, text, after].map(|part| folded(part));
    let passage = passage.as_str();
    let fit = |place: &Range<usize>| {
        let behind = page[..place.start].bytes().rev().zip(before.bytes().rev()).take_while(|(a, b)| a == b).count();
        behind + page[place.end..].bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count()
    };
    // Matches may overlap, as "11" does in a row of 1, 1 and 11.
    let starts = page.char_indices().map(|(at, _)| at).filter(|&at| page[at..].starts_with(passage));
    if let Some(place) = starts.map(|start| start..start + passage.len()).rev().max_by_key(fit) {
        return vec![place];
    }
    // It may run on from the page before, or on to the next.
    let cuts = || passage.char_indices().map(|(at, _)| at).skip(1);
    let opening = cuts().map(|at| &passage[at..]).find(|end| page.starts_with(end)).map(|end| 0..end.len());
    let closing = cuts().filter(|&at| page.ends_with(&passage[..at])).max().map(|at| page.len() - at..page.len());
    let at_edge = opening.into_iter().chain(closing).max_by_key(Range::len);
    at_edge.filter(|part| part.len() >= SHORTEST_PART / 2).map_or_else(|| parts(page, passage), |part| vec![part])
}

/// The long stretches that the two have in common, in order.
fn parts(page: &str, passage: &str) -> Vec<Range<usize>> {
    let (mut found, mut rest, mut from) = (Vec::new(), passage, 0);
    while rest.len() >= SHORTEST_PART {
        let seed = &rest[..rest.ceil_char_boundary(SHORTEST_PART)];
        let shared = |at: usize| -> usize {
            page[at..].chars().zip(rest.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
        };
        let stretches = page[from..].match_indices(seed).map(|(at, _)| from + at..from + at + shared(from + at));
        match stretches.max_by_key(Range::len).filter(|part| part.len() >= (passage.len() / 2).min(2 * SHORTEST_PART)) {
            Some(part) => {
                (rest, from) = (&rest[part.len()..], part.end);
                found.push(part);
            }
            None => rest = &rest[rest.ceil_char_boundary(1)..],
        }
    }
    found
}
