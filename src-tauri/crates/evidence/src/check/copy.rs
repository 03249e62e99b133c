//! Whether a sentence is a copy of a whole sentence of its source, which is all that rules alone may approve.

use std::sync::LazyLock;

use footnote_protocol::Span;
use regex::Regex;

use super::patterns::any_word;
use super::source::Source;
use crate::terms::{is_han, simplified};

/// A claim may be this many of the source's sentences in a row.
const SENTENCES: usize = 4;

/// The copied sentences, if they are at or around `unit`.
pub(super) fn copied(text: &str, source: &Source<'_>, unit: usize) -> Option<Span> {
    let (wanted, page, units) = (plain(text), &source.snapshot.text, &source.index().units);
    let near = &units[unit.saturating_sub(SENTENCES)..units.len().min(unit + SENTENCES)];
    let mut sentences: Vec<Span> = near.iter().map(|unit| unit.sentence).collect();
    sentences.dedup();
    let mut runs = (0..sentences.len())
        .flat_map(|first| (first..sentences.len().min(first + SENTENCES)).map(move |last| (first, last)));
    runs.find_map(|(first, last)| {
        let span = Span { start: sentences[first].start, end: sentences[last].end };
        let could_fit = span.end - span.start <= 2 * text.len() + 100;
        // A row says nothing without its header.
        (could_fit && !wanted.is_empty() && source.grid_at(span.start).is_none() && plain(span.of(page)) == wanted)
            .then_some(span)
    })
}

/// Whether the sentence before or after says that the one at `unit` is false.
pub(super) fn is_disowned(source: &Source<'_>, unit: usize) -> bool {
    static DISOWNS: LazyLock<Regex> = LazyLock::new(|| {
        any_word(
            "false(?:ly)?|wrong(?:ly)?|untrue|not true|myths?|rumou?rs?|mistaken(?:ly)?|hoax",
            "谣言|不实|错误地|误称|误区|假的",
        )
    });
    let around = unit.saturating_sub(1)..source.index().units.len().min(unit + 2);
    around.filter(|other| *other != unit).any(|other| DISOWNS.is_match(source.unit_text(other)))
}

/// Without what copying changes: case, spacing, the style of quotes, list markers, note marks and the last full stop.
fn plain(text: &str) -> String {
    let text = text.trim_start_matches(['#', '>', '•', ' ']);
    let text = ["- ", "* ", "+ "].iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text);
    let mut plain = String::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let note = rest.strip_prefix('[').map(|mark| mark.trim_start_matches(|c: char| c.is_ascii_digit()));
        rest = match note.and_then(|mark| mark.strip_prefix(']')) {
            Some(after) => after,
            None => {
                match c {
                    '"' | '“' | '”' | '「' | '」' | '\'' | '‘' | '’' => plain.push('\''),
                    '*' | '`' => {}
                    // Only between digits does a space mean anything.
                    _ if c.is_whitespace() => {
                        let parts_digits =
                            plain.ends_with(char::is_numeric) && rest[c.len_utf8()..].starts_with(char::is_numeric);
                        plain.extend(parts_digits.then_some(' '));
                    }
                    _ if is_han(c) => plain.push(simplified(c)),
                    // Case tells 5 mW from 5 MW.
                    _ if plain.chars().rev().take(2).any(char::is_numeric) => plain.push(c),
                    _ => plain.extend(c.to_lowercase()),
                }
                &rest[c.len_utf8()..]
            }
        };
    }
    plain.trim_end_matches(['.', '。', '!', '！']).into()
}
