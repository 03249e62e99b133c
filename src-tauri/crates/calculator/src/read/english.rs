//! Numbers in English words, such as "two hundred and forty-five".

use footnote_notation::{english_number, magnitude};

/// The number that `text` begins with, and its length.
pub fn leading(text: &str) -> Option<(u64, usize)> {
    let (mut total, (mut group, mut end)) = (0, below_a_hundred(text)?);
    let mut last_scale = u64::MAX;
    while let Some((scale, length)) = scale(&text[end..]).filter(|(scale, _)| *scale < last_scale) {
        match scale {
            100 if (1..100).contains(&group) => group *= 100,
            100 => break,
            _ => (total, group, last_scale) = (total + group * scale, 0, scale),
        }
        end += length;
        let gap = [" and ", " "].into_iter().find(|gap| text[end..].starts_with(gap)).map_or(0, str::len);
        if let Some((rest, length)) = below_a_hundred(&text[end + gap..]) {
            group += rest;
            end += gap + length;
        }
    }
    Some((total + group, end))
}

fn below_a_hundred(text: &str) -> Option<(u64, usize)> {
    let word = first_word(text);
    let value = english_number(word)?;
    let next = text[word.len()..].strip_prefix([' ', '-']).map(first_word).unwrap_or_default();
    match english_number(next) {
        Some(ones @ 1..=9) if value >= 20 => Some((u64::from(value + ones), word.len() + 1 + next.len())),
        _ => Some((value.into(), word.len())),
    }
}

/// A trillion is left to the parser, whose numbers have no limit.
fn scale(text: &str) -> Option<(u64, usize)> {
    let word = first_word(text.strip_prefix(' ')?);
    let power = magnitude(word).filter(|power| *power <= 9)?;
    Some((10_u64.pow(power.unsigned_abs()), word.len() + 1))
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphabetic() && c != '_').next().unwrap_or_default()
}
