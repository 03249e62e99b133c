//! Numbers in English words, such as "two hundred and forty-five".

use super::words::begins_with_word;

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                     sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const SCALES: [(&str, u64); 4] =
    [("hundred", 100), ("thousand", 1_000), ("million", 1_000_000), ("billion", 1_000_000_000)];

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
    let Some((index, length)) = among(TENS, text) else { return among(SMALL, text) };
    let tens = (index + 2) * 10;
    match text[length..].strip_prefix([' ', '-']).and_then(|rest| among(SMALL, rest)) {
        Some((ones @ 1..=9, more)) => Some((tens + ones, length + 1 + more)),
        _ => Some((tens, length)),
    }
}

/// The place in the list of the word that `text` begins with, and its length.
fn among(list: &str, text: &str) -> Option<(u64, usize)> {
    (0..).zip(list.split(' ')).find(|(_, word)| begins_with_word(text, word)).map(|(index, word)| (index, word.len()))
}

fn scale(text: &str) -> Option<(u64, usize)> {
    let text = text.strip_prefix(' ')?;
    SCALES.iter().find(|(word, _)| begins_with_word(text, word)).map(|(word, scale)| (*scale, word.len() + 1))
}
