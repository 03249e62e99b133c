//! A page's text in phrases: runs of words that no wide gap, rule or row of dots divides.

use std::sync::LazyLock;

use regex::Regex;

use crate::details::pattern;
use crate::pdf::glyphs::Glyph;
use crate::pdf::lines::{Line, gap, piece, pieces};
use crate::pdf::mending::is_chinese;
use crate::pdf::rules::{Rule, Rules, between};
use crate::structure::inline::{Style, styled};

/// This is wider than the space of a typewriter font, in ems.
const PHRASE_GAP: f64 = 0.7;
/// Three dots are a value that is missing.
const SHORTEST_LEADER: usize = 4;

pub(super) type Phrase = Line;
/// The phrases that stand level with each other, from left to right.
pub(super) type TextLine = Vec<Phrase>;

/// Returns the phrases, and the glyphs that only lead the eye. A row of dashes becomes a rule.
pub(super) fn phrases(glyphs: &[Glyph], indices: &[usize], rules: &mut Rules) -> (Vec<Phrase>, Vec<usize>) {
    let (mut found, mut leaders) = (Vec::new(), Vec::new());
    let is_one_phrase = |rules: &Rules, a: &Glyph, b: &Glyph| {
        let borders = between(&rules.down, a.origin.x + 0.7 * a.width, b.origin.x + 0.3 * b.width);
        // A chart's grid may run through the middle of a number.
        let is_in_number = gap(a, b).abs() < 0.05 * a.size
            && [a, b].iter().all(|glyph| glyph.text.starts_with(|c: char| c.is_ascii_digit() || c == '.'));
        gap(a, b) < PHRASE_GAP * a.size.max(b.size)
            && (is_in_number || !borders.iter().any(|rule| rule.covers(a.origin.y - 0.3 * a.size)))
    };
    // Where spaces are drawn, a gap with none in it lies between two cells, however narrow it is.
    let has_spaces = indices.iter().filter(|&&index| glyphs[index].text == " ").count() * 15 > indices.len();
    let is_bare_gap = |a: usize, b: usize| {
        let (before, after) = (&glyphs[a], &glyphs[b]);
        let is_plain = |glyph: &Glyph| glyph.text.starts_with(|c: char| c.is_ascii_alphanumeric());
        has_spaces
            && b == a + 1
            && is_plain(before)
            && is_plain(after)
            && before.size == after.size
            && gap(before, after) > 0.2 * before.size
    };
    let mut dashes = Vec::new();
    for whole in pieces(glyphs, indices) {
        let mut kept = Vec::new();
        for same in whole.glyphs.chunk_by(|&a, &b| glyphs[a].text == glyphs[b].text) {
            let (first, last) = (&glyphs[same[0]], &glyphs[same[same.len() - 1]]);
            match first.text.as_str() {
                "." | "·" | "…" if same.len() >= SHORTEST_LEADER => leaders.extend(same),
                "-" | "_" | "=" | "─" if same.len() > SHORTEST_LEADER => {
                    dashes.push(Rule {
                        at: first.origin.y - 0.1 * first.size,
                        from: first.origin.x,
                        to: last.origin.x + last.width,
                    });
                    leaders.extend(same);
                }
                _ => kept.extend(same),
            }
        }
        let runs = kept.chunk_by(|&a: &usize, &b| !is_bare_gap(a, b) && is_one_phrase(rules, &glyphs[a], &glyphs[b]));
        if kept.len() == whole.glyphs.len() && runs.clone().count() == 1 {
            found.push(whole);
        } else {
            found.extend(runs.filter_map(|run| phrase_of(glyphs, run)));
        }
    }
    rules.across.extend(dashes);
    rules.across.sort_by(|a, b| a.at.total_cmp(&b.at));
    (found, leaders)
}

/// Makes a phrase of these glyphs, with the spaces that were drawn between them.
pub(super) fn phrase_of(glyphs: &[Glyph], inked: &[usize]) -> Option<Phrase> {
    let is_own = |index: &usize| glyphs[*index].text == " " || inked.binary_search(index).is_ok();
    piece(glyphs, &(*inked.first()?..=*inked.last()?).filter(is_own).collect::<Vec<_>>())
}

/// Returns the lines from the top down.
pub(super) fn text_lines(mut phrases: Vec<Phrase>) -> Vec<TextLine> {
    phrases.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut lines = Vec::<TextLine>::new();
    for phrase in phrases {
        match lines.last_mut() {
            Some(line) if line[0].is_level_with(&phrase) => line.push(phrase),
            _ => lines.push(vec![phrase]),
        }
    }
    for line in &mut lines {
        line.sort_by(|a, b| a.left.total_cmp(&b.left));
    }
    lines
}

/// Joins a bullet or a currency sign to what follows it, and a per cent sign or a note mark to what it follows.
pub(super) fn with_signs_joined(line: TextLine) -> TextLine {
    let mut joined = TextLine::new();
    for mut phrase in line {
        match joined.last_mut() {
            Some(last) if leads(last, &phrase) => last.append(phrase),
            Some(last) if phrase.left - last.right < 0.5 * last.size && phrase.size < 0.9 * last.size => {
                let style =
                    if phrase.baseline < last.baseline - 0.15 * last.size { Style::Raised } else { Style::Plain };
                phrase.text = styled(&phrase.text, style);
                last.append(phrase);
            }
            Some(last)
                if phrase.left - last.right < 1.5 * last.size
                    && matches!(phrase.text.as_str(), "%" | ")" | ")%")
                    && is_value(&last.text) =>
            {
                last.append(phrase)
            }
            _ => joined.push(phrase),
        }
    }
    joined
}

fn leads(sign: &Phrase, next: &Phrase) -> bool {
    let is_bullet =
        sign.text.parse().is_ok_and(|c: char| "•◦▪●■□·➢►".contains(c) || ('\u{e000}'..='\u{f8ff}').contains(&c));
    let is_currency = matches!(sign.text.as_str(), "$" | "€" | "£" | "¥") && is_value(&next.text);
    let distance = (next.left - sign.right) / sign.size;
    is_bullet && distance < 3.0 && next.text.chars().count() > 1 || is_currency && distance < 8.0
}

/// Whether it is a number, perhaps with a sign or a short unit, or a mark that stands for a missing one.
pub(super) fn is_value(text: &str) -> bool {
    let (digits, letters) =
        (text.matches(|c: char| c.is_ascii_digit()).count(), text.matches(char::is_alphabetic).count());
    digits > 0 && letters <= 2 && letters <= digits
        || matches!(text, "-" | "–" | "—" | "--" | ".." | "..." | "…" | "n/a" | "N/A" | "NA" | "n.a.")
}

/// Years are as often the names of columns as their values.
pub(super) fn is_amount(text: &str) -> bool {
    static YEAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^0-9.,])(?:19|20)[0-9]{2}(?:$|[^0-9.,])"));
    is_value(text) && !YEAR.is_match(text)
}

/// Whether it begins the title of a table or a figure, or the notes under one.
pub(super) fn is_caption(text: &str) -> bool {
    static CAPTION: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)^(?:(?:table|tab\.|figure|fig\.|exhibit|chart) ?[a-z]{0,3}[-.]? ?[0-9]|table [ivx]+\b|(?:sources?|notes?) ?:|[续附]?[表图] ?[0-9一二三四五六七八九十]|(?:(?:资料|数据)?来源|注)[:：])",
        )
    });
    CAPTION.is_match(text)
}

/// Whether it seems to go on from the line above.
pub(super) fn runs_on(text: &str) -> bool {
    // A name such as "iPhone" begins a new text.
    let is_word = text.starts_with(char::is_lowercase) && !text.chars().take(2).any(char::is_uppercase);
    !is_numbered(text) && (is_word || text.starts_with(['(', '（', '&']))
}

/// Whether it begins as an item of a list does.
pub(super) fn is_numbered(text: &str) -> bool {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^(?:[一二三四五六七八九十]{1,3}、|（[一二三四五六七八九十0-9]{1,3}）.|\((?:[a-z]|[ivx]+|[0-9]{1,2})\) |(?:其中|加|减)：)",
        )
    });
    NUMBER.is_match(text)
}

/// Whether it is long enough to be a line of a paragraph.
pub(super) fn is_long(phrase: &Phrase) -> bool {
    phrase.ems() >= 12.0 && (phrase.text.matches(' ').count() >= 3 || phrase.text.matches(is_chinese).count() >= 12)
}
