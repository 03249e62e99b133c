//! Figures that are no plain numbers: fractions in words, and Roman numerals after a name.

use super::numbers::number;
use super::tokens::{Kind, Token};

/// The fraction that `rest` begins with, as a percentage, and the tokens that it takes.
pub(super) fn fraction(before: &[Token<'_>], rest: &[Token<'_>]) -> Option<(f64, usize)> {
    match rest.first()?.kind {
        Kind::Word => english_fraction(before, rest),
        _ => chinese_fraction(rest),
    }
}

fn english_fraction(before: &[Token<'_>], rest: &[Token<'_>]) -> Option<(f64, usize)> {
    const COUNTS: [&[&str]; 4] = [&["a", "one"], &["two"], &["three"], &["four"]];
    const PARTS: [(&[&str], f64); 5] = [
        (&["half"], 2.0),
        (&["third", "thirds"], 3.0),
        (&["quarter", "quarters"], 4.0),
        (&["fifth", "fifths"], 5.0),
        (&["tenth", "tenths"], 10.0),
    ];
    let (share, taken) = if rest[0].is(&["half"]) {
        (0.5, 1)
    } else {
        let count = COUNTS.iter().position(|words| rest[0].is(words))? + 1;
        let at = 1 + usize::from(rest.get(1)?.is(&["-"]));
        let (_, parts) = PARTS.iter().find(|(words, _)| rest.get(at).is_some_and(|part| part.is(words)))?;
        (count as f64 / parts, at + 1)
    };
    // "The first half of 2024" and "a third attempt" are no fractions.
    let follows = |words: &[&str]| before.last().is_some_and(|word| word.is(words));
    let is_share = rest.get(taken).is_some_and(|next| next.is(&["of", "the"]))
        || follows(&["by", "than", "nearly", "almost", "about", "roughly"])
            && rest.get(taken).is_none_or(|next| !next.is(&["a", "an"]));
    let is_period = follows(&["first", "second", "last", "latter", "the", "and"])
        || rest.get(taken + 1).is_some_and(|next| next.is(&["a"]) || next.kind == Kind::Digits);
    (is_share && !is_period).then_some((share * 100.0, taken))
}

fn chinese_fraction(rest: &[Token<'_>]) -> Option<(f64, usize)> {
    let first = number(rest, false)?;
    match &rest[first.taken..] {
        [half, ..] if half.is(&["半"]) && rest[0].is(&["一"]) => Some((50.0, 2)),
        [part, of, count @ ..] if part.is(&["分"]) && of.is(&["之"]) => {
            let count = number(count, false).filter(|count| count.value < first.value)?;
            Some((100.0 * count.value / first.value, first.taken + 2 + count.taken))
        }
        // 成 also opens words such as 成员 and 成本.
        [tenths, after @ ..] if tenths.is(&["成"]) && first.value < 10.0 => {
            let opens_word = after.first().is_some_and(|next| "员为功立本长就果绩不都年品分人".contains(next.text));
            (!opens_word).then_some((first.value * 10.0, first.taken + 1))
        }
        _ => None,
    }
}

/// The value of the numeral in "Henry VIII", "phase II" or "III期", if `rest` begins with one.
pub(super) fn roman_numeral(before: &[Token<'_>], rest: &[Token<'_>]) -> Option<f64> {
    const ONES: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    const NUMBERED: [&str; 10] = ["phase", "type", "stage", "class", "grade", "part", "level", "tier", "volume", "act"];
    let text = rest.first().filter(|token| token.kind == Kind::Word)?.text;
    if let Some(position) = text.parse::<char>().ok().and_then(|sign| ('Ⅰ'..='Ⅻ').position(|other| other == sign)) {
        return Some(position as f64 + 1.0);
    }
    let ones = text.trim_start_matches('X');
    let value = (text.len() - ones.len()) * 10 + ONES.iter().position(|numeral| *numeral == ones)?;
    let follows_name = before.last().is_some_and(|name| {
        let is_name = name.kind == Kind::Word && name.text.starts_with(char::is_uppercase);
        // "Then I" opens a sentence, and is no king.
        let opens_sentence = before.len() < 2 || before[before.len() - 2].kind == Kind::Single;
        name.is(&NUMBERED) || is_name && (text != "I" || !opens_sentence)
    });
    let is_counted = rest.get(1).is_some_and(|next| next.is(&["期", "型", "级", "类", "世"]));
    (value < 40 && (follows_name || is_counted)).then_some(value as f64)
}
