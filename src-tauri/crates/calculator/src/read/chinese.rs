//! Numbers with Chinese numerals or places, such as 三百零五, 1亿2000万 and the spoken 3万5.

use footnote_notation::{chinese_digit, chinese_place};

use num_bigint::BigUint;

use crate::{Result, units};

/// Digits with the places that follow them.
#[derive(Default)]
struct Term {
    digits: String,
    power: u32,
}

/// The number that `text` begins with, and its length. `first` is the value and length of the Arabic digits that begin
/// it, if any do.
pub fn leading(text: &str, first: Option<(&str, usize)>) -> Result<Option<(String, usize)>> {
    let mut terms: Vec<Term> = Vec::new();
    let (mut rest, mut is_rough) = (text, false);
    loop {
        let (digits, after_digits) = match first.filter(|_| terms.is_empty()) {
            Some((digits, length)) => (digits.to_owned(), &text[length..]),
            None => digits_of(rest, terms.is_empty()),
        };
        let (places, after_places) = places_of(after_digits, &digits, terms.last());
        if (digits.is_empty() && places.is_empty()) || (terms.is_empty() && first.is_some() && places.is_empty()) {
            break;
        }
        // 三四百 is "three or four hundred".
        let numerals = rest[..rest.len() - after_digits.len()].split(['点', '點']).next().unwrap_or_default();
        is_rough |=
            !places.is_empty() && numerals.chars().filter(|c| !c.is_ascii() && !"零〇".contains(*c)).count() > 1;
        rest = after_places;
        add_term(&mut terms, digits, &places);
        if places.is_empty() {
            break;
        }
    }
    let written = &text[..text.len() - rest.len()];
    if terms.is_empty() {
        return Ok(None);
    }
    let value = total(&terms)
        .filter(|_| !is_rough)
        .ok_or_else(|| format!("{written} is not a clear number; write it in digits"))?;
    Ok(Some((value, written.len())))
}

fn digits_of(text: &str, is_first: bool) -> (String, &str) {
    let mut digits = String::new();
    for (at, c) in text.char_indices() {
        let next = text[at + c.len_utf8()..].chars().next();
        let digit = match c {
            // 两 is a weight too, as in 三两.
            '两' | '兩'
                if digits.trim_matches('0').is_empty() && (is_first || next.and_then(chinese_place).is_some()) =>
            {
                '2'
            }
            '.' | '点' | '點' if !digits.is_empty() && next.and_then(digit).is_some() => '.',
            _ => match digit(c) {
                Some(digit) => digit,
                None => return (digits, &text[at..]),
            },
        };
        digits.push(digit);
    }
    (digits, "")
}

fn digit(c: char) -> Option<char> {
    if c.is_ascii_digit() { Some(c) } else { char::from_digit(chinese_digit(c)?, 10) }
}

/// The rising places that `text` begins with, such as those of 千万.
fn places_of<'a>(text: &'a str, digits: &str, earlier: Option<&Term>) -> (Vec<u32>, &'a str) {
    let mut places: Vec<u32> = Vec::new();
    let mut rest = if digits.is_empty() { text } else { text.trim_start() };
    while let Some((c, power)) = rest.chars().next().and_then(|c| Some((c, chinese_place(c)?))) {
        // 5千克 is five kilograms, but 1万2千米 is twelve thousand metres.
        let goes_on = places.is_empty() && digits.len() == 1 && earlier.is_some_and(|term| term.power == 4);
        if (units::leading_name(rest).is_some() && !goes_on) || places.last().is_some_and(|last| *last >= power) {
            break;
        }
        places.push(power);
        rest = &rest[c.len_utf8()..];
    }
    let rest = if places.is_empty() { text } else { rest };
    (places, rest)
}

fn add_term(terms: &mut Vec<Term>, digits: String, places: &[u32]) {
    // In speech the last place is left out: 3万5 is 35,000.
    let is_spoken = digits.len() == 1 && places.is_empty();
    let mut power = if is_spoken { terms.last().map_or(0, |term| term.power.saturating_sub(1)) } else { 0 };
    for &place in places {
        // In 3千5百万 the 万 scales the 3千 too.
        let smaller = terms.iter_mut().rev().take_while(|term| place >= 4 && term.power < place);
        smaller.for_each(|term| term.power += place);
        power += place;
    }
    // 十五 and 一千零十 leave out the 一 before 十.
    let lacks_one = digits.is_empty() || (digits == "0" && places.first() == Some(&1));
    terms.push(Term { digits: if lacks_one { "1".into() } else { digits }, power });
}

/// None unless each term is smaller than the place before it.
fn total(terms: &[Term]) -> Option<String> {
    let decimals = terms.iter().filter_map(|term| Some(term.digits.split_once('.')?.1.len())).max().unwrap_or(0);
    let ten_to = |power: usize| BigUint::from(10u8).pow(power as u32);
    let (mut sum, mut limit) = (BigUint::ZERO, None);
    for term in terms {
        let (whole, fraction) = term.digits.split_once('.').unwrap_or((&term.digits, ""));
        let place = ten_to(term.power as usize + decimals);
        let value = format!("{whole}{fraction}").parse::<BigUint>().ok()? * &place / ten_to(fraction.len());
        if limit.is_some_and(|limit| value >= limit) {
            return None;
        }
        sum += value;
        limit = Some(place);
    }
    let digits = format!("{sum:0>width$}", width = decimals + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    Some(format!("{whole}.{}", fraction.trim_end_matches('0')).trim_end_matches('.').into())
}
