//! Cuts a text into the parts that the window draws.

use crate::source::{Outline, Pagination, Span};
use crate::window::TextPart;

/// Cuts `text` at the edges of its highlights, and wherever a page or a place begins.
pub fn text_parts(text: &str, highlights: &[Span], pages: &Pagination, outline: &Outline) -> Vec<TextPart> {
    let mut highlights: Vec<Span> = highlights.iter().copied().filter(|span| !span.of(text).is_empty()).collect();
    highlights.sort_by_key(|span| span.start);
    let ends = highlights.iter().flat_map(|span| [(span.start, false), (span.end, true)]).chain([(text.len(), false)]);
    let places = outline.starts();
    let mut parts = Vec::new();
    let (mut position, mut last_page, mut last_place) = (0, None, None);
    for (end, highlighted) in ends {
        for piece in pages.split(Span { start: position, end }).flat_map(|piece| places.split(piece)) {
            let (page, place) = (pages.page_at(piece.start), places.page_at(piece.start));
            parts.push(TextPart {
                text: piece.of(text).into(),
                highlighted,
                page: page.filter(|_| page != last_page),
                place: outline.place_at(piece.start).filter(|_| place != last_place).cloned(),
            });
            (last_page, last_place) = (page, place);
        }
        position = position.max(end);
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn highlights_may_overlap_be_unordered_or_miss_the_text() {
        let spans = [(9, 12), (1, 2), (3, 6), (3, 9), (50, 60)].map(|(start, end)| Span { start, end });
        let parts: Vec<_> = text_parts("一二三四五", &spans, &Pagination::default(), &Outline::default())
            .into_iter()
            .map(|part| (part.text, part.highlighted))
            .collect();
        let expected = [("一", false), ("二", true), ("三", true), ("四", true), ("五", false)];
        assert_eq!(parts, expected.map(|(text, highlighted)| (text.to_owned(), highlighted)));
    }

    #[test]
    fn a_page_begins_with_a_part_even_inside_a_highlight_and_a_blank_page_is_counted() {
        let parts = text_parts("abcdef", &[Span { start: 1, end: 4 }], &Pagination(vec![0, 3, 3]), &Outline::default());
        let parts: Vec<_> = parts.iter().map(|part| (&*part.text, part.highlighted, part.page)).collect();
        assert_eq!(parts, [("a", false, Some(1)), ("bc", true, None), ("d", true, Some(3)), ("ef", false, None)]);
    }
}
