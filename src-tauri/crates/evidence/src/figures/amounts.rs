//! Reads one amount: its number, with the sign, unit and bound around it.

use footnote_protocol::Span;

use super::bounds::{Bound, bound};
use super::in_words::{fraction, roman_numeral};
use super::tokens::{Kind, Token};
use super::units::unit;
use super::{Amount, Figure, Value, numbers};

const CURRENCIES: [&str; 8] = ["$", "€", "£", "USD", "EUR", "GBP", "RMB", "CNY"];

/// The amount that `rest` begins with, where its text starts, and the tokens that it takes.
pub(super) fn amount(
    text: &str,
    before: &[Token<'_>],
    rest: &[Token<'_>],
    previous: Option<&mut Figure>,
) -> Option<(Amount, usize, usize)> {
    let first = rest.first()?;
    if let Some(value) = roman_numeral(before, rest) {
        return Some((Amount { is_loose: true, is_roman: true, ..Amount::plain(value) }, first.start, 1));
    }
    let (mut amount, start, taken) = match fraction(before, rest) {
        // People say "a third" of 31% and of 35%.
        Some((share, taken)) => {
            let step = (share / 5.0).min(10.0);
            (Amount { unit: unit("%"), step, is_loose: true, ..Amount::plain(share) }, first.start, taken)
        }
        None => counted(text, before, rest, previous)?,
    };
    let bound = bound(text, Span { start, end: rest[taken - 1].end });
    amount.bound = amount.bound.or(bound.map(|(bound, _)| bound));
    Some((amount, start, taken))
}

fn counted(
    text: &str,
    before: &[Token<'_>],
    rest: &[Token<'_>],
    previous: Option<&mut Figure>,
) -> Option<(Amount, usize, usize)> {
    let first = rest.first()?;
    let prefix = before.last().filter(|sign| CURRENCIES.contains(&sign.text));
    let written = numbers::number(rest, prefix.is_some()).filter(|written| written.value.is_finite())?;
    let (mut taken, is_figures) = (written.taken, first.kind == Kind::Digits);
    let mut amount = Amount { step: written.step, ..Amount::plain(written.value) };
    let is_glued = |next: &Token<'_>, taken: usize| next.start == rest[taken - 1].end;
    let is_plus = |next: &Token<'_>| next.is(&["+"]) && is_glued(next, taken);
    if rest.get(taken).is_some_and(is_plus) || rest.iter().take(taken + 1).any(|token| token.is(&["多", "余"])) {
        amount.bound = Some(Bound::Over);
        taken += usize::from(rest.get(taken).is_some_and(|next| next.is(&["多", "余"])));
    }
    amount.is_year &=
        written.scale == 1.0 && prefix.is_none() && (first.whole_number().is_some() || rest[..taken].len() == 4);
    let skip = usize::from(rest.get(taken).is_some_and(|next| next.is(&["-"]) && is_glued(next, taken)));
    let suffix = (1..=4).rev().find_map(|length| {
        let spelling = rest.get(taken + skip..taken + skip + length)?;
        Some((unit(&text[spelling[0].start..spelling[length - 1].end])?, skip + length))
    });
    let ends_year = |next: &Token<'_>| next.is(&["年"]) || next.is(&["s"]) && is_glued(next, taken);
    if amount.is_year && rest.get(taken).is_some_and(ends_year) {
        let is_decade = rest[taken].is(&["s"]) || rest.get(taken + 1).is_some_and(|next| next.is(&["代"]));
        amount.step = if is_decade { 10.0 } else { 1.0 };
    } else if let Some(prefix) = prefix {
        amount.unit = unit(prefix.text);
    } else if text[..first.start].ends_with("百分之") {
        amount.unit = unit("%");
    } else if let Some((unit, length)) = suffix.filter(|_| !is_ordinal(&rest[taken - 1])) {
        (amount.unit, amount.is_year, taken) = (Some(unit), false, taken + length);
    }
    let is_in_name =
        text[..first.start].trim_end_matches('-').ends_with(|c: char| c.is_ascii_alphabetic()) && prefix.is_none();
    let is_word = !is_figures
        && (amount.value <= 2.0 || amount.unit.is_none() && (amount.value <= 10.0 || first.kind == Kind::Single));
    let last = &rest[written.taken - 1];
    let after = &text[last.end..];
    let spelled = after.strip_prefix([' ', '-']).filter(|words| words.starts_with("century") && is_ordinal(last));
    if let Some(length) =
        century(after).or(spelled.map(|_| " century".len())).filter(|_| (1.0..=21.0).contains(&amount.value))
    {
        let end = text.len() - after.len() + length;
        let years = Amount { step: 100.0, is_year: true, ..Amount::plain((amount.value - 1.0) * 100.0) };
        return Some((years, first.start, rest.iter().take_while(|token| token.end <= end).count()));
    }
    if ["pm", "p.m", "PM"].iter().any(|mark| after.trim_start().starts_with(mark)) && amount.value < 12.0 {
        amount.also = Some(amount.value + 12.0);
    }
    // 4月 and 70年代 name a month and a decade, which a source may spell in words.
    let is_month = after.trim_start_matches(|c: char| c.is_ascii_digit() || "至到-—".contains(c)).starts_with('月');
    let is_period = is_month && amount.value <= 12.0 || after.starts_with("年代") && !amount.is_year;
    let lead = &text[..first.start];
    let is_idiom =
        first.text == "00" && lead.ends_with(':') || text[first.start..].starts_with("24/7") || lead.ends_with("24/");
    // A sum that is written out may leave out the scale that its figures have in the source.
    let is_in_a_sum = amount.unit.is_none() && (after.trim_start().starts_with('÷') || lead.trim_end().ends_with('÷'));
    amount.is_loose = is_word || is_period || is_idiom || is_in_a_sum || is_figures && is_in_name && !amount.is_year;

    let mut start = prefix.unwrap_or(first).start;
    let previous = previous.filter(|previous| previous.span.end <= start);
    let minus = minus_before(text, start, previous.as_ref().map(|previous| previous.span.end));
    if let Some(sign) = minus.filter(|_| !amount.is_year && !amount.is_loose) {
        start = sign;
        // A temperature's sign is part of its value, since it changes what the figure converts to.
        if amount.dimension() == Some("temperature") {
            amount.value = -amount.value;
        } else {
            amount.has_minus = true;
        }
    }
    if let Some(Figure { value: Value::Amount(low), span }) = previous
        && ["-", "–", "—", "~", "～", "to", "and", "or", "至", "到", "/"]
            .contains(&text[span.end.min(start)..start].trim())
    {
        share_range(low, &mut amount, written.scale);
    }
    Some((amount, start, taken))
}

/// The length of what makes a number a century, if `after` begins with that.
fn century(after: &str) -> Option<usize> {
    let rest = ["st", "nd", "rd", "th"].iter().find_map(|ending| after.strip_prefix(ending));
    let rest =
        rest.and_then(|rest| rest.strip_prefix([' ', '-'])?.strip_prefix("century")).or(after.strip_prefix("世纪"))?;
    Some(after.len() - rest.len())
}

/// "The twentieth century" is no length of time.
fn is_ordinal(word: &Token<'_>) -> bool {
    word.is(&["first", "second", "third"]) || word.kind == Kind::Word && word.text.ends_with("th")
}

/// The ends of a range share what only one of them spells out.
fn share_range(low: &mut Amount, high: &mut Amount, scale: f64) {
    if low.is_year && high.value < 100.0 && high.unit.is_none() {
        high.also = Some((low.value / 100.0).floor() * 100.0 + high.value);
    } else if scale > 1.0 && low.value * scale <= high.value {
        low.also = Some(low.value * scale);
    }
}

/// Where the minus sign of the figure at `start` is. `previous` is the end of the figure before it.
fn minus_before(text: &str, start: usize, previous: Option<usize>) -> Option<usize> {
    let before = &text[..start];
    if let Some(rest) = ["minus ", "negative ", "零下", "负"].iter().find_map(|word| before.strip_suffix(word)) {
        return Some(rest.len());
    }
    let rest = before.strip_suffix(['-', '−', '–', '－'])?;
    // A dash that touches a word or the figure before it is a hyphen, or makes a range such as 3万-5万.
    let is_range = previous
        .and_then(|end| rest.get(end..))
        .is_some_and(|gap| gap.len() <= 3 && !gap.ends_with([' ', '\n']) && !gap.contains(['=', '至', '到', '|']));
    let is_hyphen = rest.ends_with(|c: char| c.is_ascii_alphanumeric() || "-–)%/+".contains(c));
    (!is_range && !is_hyphen).then_some(rest.len())
}
