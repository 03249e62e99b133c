//! Numbers in figures, in English words and in Chinese numerals.

use footnote_notation::{chinese_digit, english_number, magnitude};

use super::powers::{power_of_ten, times_power_of_ten};
use super::tokens::{Kind, Token};

/// A value, the size of its last written digit, and the tokens that it takes.
pub(super) struct Written {
    pub value: f64,
    pub step: f64,
    /// The multiplier written after it, as in 1.2 million.
    pub scale: f64,
    pub taken: usize,
}

pub(super) fn number(tokens: &[Token<'_>], is_money: bool) -> Option<Written> {
    match tokens.first()?.kind {
        Kind::Digits => in_figures(tokens, is_money),
        Kind::Word => in_english(tokens),
        Kind::Single => in_chinese(tokens),
    }
}

fn in_figures(tokens: &[Token<'_>], is_money: bool) -> Option<Written> {
    let digits = tokens[0].digits()?;
    let step = 10_f64.powi(-(digits.split_once('.').map_or(0, |(_, decimals)| decimals.len()) as i32));
    if let Some((exponent, taken)) = power_of_ten(tokens) {
        let value = 10_f64.powi(exponent);
        return Some(Written { value, step: value, scale: value, taken });
    }
    let (exponent, length) = times_power_of_ten(tokens).unwrap_or_default();
    let (mut scale, mut taken) = (10_f64.powi(exponent), 1 + length);
    while let Some(token) = tokens.get(taken) {
        // The 千 of 千米 and the 百 of 百分点 belong to the unit.
        let is_unit =
            token.is(&["千", "百"]) && tokens.get(taken + 1).is_some_and(|next| "米克瓦帕卡焦分".contains(next.text));
        // "In 2020 millions came" has no multiplier.
        let is_after_year =
            token.text.ends_with('s') && !is_money && matches!(tokens[0].whole_number(), Some(1800..=2100));
        let is_glued = token.start == tokens[0].end;
        scale *= match token.text {
            "多" | "余" if tokens.get(taken + 1).is_some_and(|next| next.is(&["万", "亿"])) => 1.0,
            "k" | "K" if is_glued && (is_money || token.text == "k") => 1e3,
            "m" | "M" | "mn" if is_money || token.text == "M" && is_glued => 1e6,
            "b" | "B" if is_money => 1e9,
            _ => match multiplier(token).filter(|_| !is_unit && !is_after_year) {
                Some(multiplier) => multiplier,
                None => break,
            },
        };
        taken += 1;
    }
    let mut written = Written { value: digits.parse::<f64>().ok()? * scale, step: step * scale, scale, taken };
    // 1亿2000万 goes on with a smaller part.
    if tokens[taken - 1].is(&["万", "亿"])
        && tokens.get(taken).is_some_and(|next| next.start == tokens[taken - 1].end)
        && let Some(rest) = in_figures(&tokens[taken..tokens.len().min(taken + 6)], false)
        && rest.value < scale
    {
        // The spoken 1万5 is 15,000.
        let worth = if rest.taken == 1 && tokens[taken].text.chars().count() == 1 { scale / 10.0 } else { 1.0 };
        written = Written {
            value: written.value + rest.value * worth,
            step: rest.step * worth,
            scale: 1.0,
            taken: taken + rest.taken,
        };
    }
    Some(written)
}

fn multiplier(token: &Token<'_>) -> Option<f64> {
    // In a sentence, "thousands" begins a new phrase, and "Mio" or "Bn" is more often a name.
    let is_abbreviation = token.text.len() <= 3 && token.text.is_ascii();
    if token.is(&["thousands", "trillions"]) || is_abbreviation && token.text.contains(char::is_uppercase) {
        return None;
    }
    if token.is(&["dozen"]) { Some(12.0) } else { magnitude(token.text).map(|power| 10_f64.powi(power)) }
}

fn english_word(token: &Token<'_>) -> Option<f64> {
    const ORDINALS: [&str; 19] = [
        "first",
        "second",
        "third",
        "fourth",
        "fifth",
        "sixth",
        "seventh",
        "eighth",
        "ninth",
        "tenth",
        "eleventh",
        "twelfth",
        "thirteenth",
        "fourteenth",
        "fifteenth",
        "sixteenth",
        "seventeenth",
        "eighteenth",
        "nineteenth",
    ];
    const OTHERS: [(u32, &str); 7] = [
        (1, "once"),
        (2, "twice"),
        (2, "both"),
        (20, "twentieth"),
        (30, "thirtieth"),
        (40, "fortieth"),
        (50, "fiftieth"),
    ];
    let other = || (1..).zip(ORDINALS).chain(OTHERS).find(|(_, word)| token.is(&[word])).map(|(value, _)| value);
    english_number(token.text).or_else(other).map(f64::from)
}

fn in_english(tokens: &[Token<'_>]) -> Option<Written> {
    let counts = |next: &Token<'_>| multiplier(next).is_some() || next.is(&["decade", "century"]);
    let is_article = tokens[0].is(&["a"]) && tokens.get(1).is_some_and(counts);
    let mut group = if is_article { 1.0 } else { english_word(&tokens[0])? };
    let (mut total, mut step, mut taken) = (0.0, 1.0, 1);
    while let Some(token) = tokens.get(taken) {
        let is_joint = token.is(&["-"]) || token.is(&["and"]) && step >= 100.0;
        let next = tokens.get(taken + usize::from(is_joint));
        // A word adds only where there is room for it: twenty-one is one number, and "two three" is two.
        let room = if step >= 100.0 {
            100.0
        } else if group % 100.0 >= 20.0 && group % 10.0 == 0.0 {
            10.0
        } else {
            0.0
        };
        match (multiplier(token).filter(|size| *size != step), next.and_then(english_word)) {
            (Some(size), _) if size <= 100.0 => (group, step) = (group * size, size),
            (Some(size), _) => (total, group, step) = (total + group * size, 0.0, size),
            (None, Some(value)) if value < room => {
                (group, step, taken) = (group + value, 1.0, taken + usize::from(is_joint))
            }
            _ => break,
        }
        taken += 1;
    }
    Some(Written { value: total + group, step, scale: 1.0, taken })
}

fn in_chinese(tokens: &[Token<'_>]) -> Option<Written> {
    let digit = |token: &Token<'_>| match token.text {
        "两" => Some(2.0),
        text => chinese_digit(text.parse().ok()?).map(f64::from),
    };
    // 零 opens words such as 零下 and 零售, and no number.
    if digit(&tokens[0]).is_none_or(|digit| digit == 0.0) && tokens[0].text != "十" {
        return None;
    }
    let (mut total, mut section, mut pending, mut step, mut taken) = (0.0, 0.0, 0.0_f64, 1.0, 0);
    for token in tokens.iter().take(24) {
        let is_unit = token.text == "千" && tokens.get(taken + 1).is_some_and(|next| "米克瓦".contains(next.text));
        match (digit(token), if token.text == "十" { Some(10.0) } else { multiplier(token) }) {
            // Digits in a row spell a year: 一九五七.
            (Some(digit), _) => (pending, step) = (pending * 10.0 + digit, 1.0),
            (_, Some(size)) if token.kind != Kind::Single || is_unit || size == 12.0 => break,
            (_, Some(size)) if size < 1e4 => {
                (section, pending, step) =
                    (section + pending.max(1.0) * size, 0.0, if size > 10.0 { size } else { 1.0 })
            }
            (_, Some(size)) if total < size => {
                (total, section, pending, step) = ((total + section + pending) * size, 0.0, 0.0, size)
            }
            (_, Some(size)) => (total, section, pending, step) = (total + (section + pending) * size, 0.0, 0.0, size),
            _ => break,
        }
        taken += 1;
    }
    // The spoken 一万五 is 15,000, and 一万零五 is 10,005.
    if let [.., size, last] = &tokens[..taken]
        && let (Some(size), Some(_)) = (multiplier(size), digit(last))
    {
        (pending, step) = (pending * size / 10.0, size / 10.0);
    }
    Some(Written { value: total + section + pending, step, scale: 1.0, taken })
}
