//! Reads `<sup>…</sup>`, which models write both for a citation and for a power.

use footnote_protocol::SourceId;

use super::citations::{bracketed, list, past_any};
use super::marks::Mark;
use crate::terms::is_han;

/// The search for the closing tag ends here, which keeps the scan linear. There is room for a link.
const CONTENT_BYTES: usize = 1000;
/// How much of the text before the tag is looked at.
const BASE_BYTES: usize = 60;
/// What is usually squared or cubed, besides single letters.
const UNITS: [&str; 21] = [
    "km", "dm", "cm", "mm", "µm", "μm", "nm", "hm", "ft", "in", "yd", "mi", "sec", "mc", "mv", "πr", "ax", "bx", "sin",
    "cos", "tan",
];
const OPERATORS: [char; 7] = ['=', '≈', '+', '−', '×', '÷', '·'];

/// What the tag that `text` begins with stands for, and its length.
pub(super) fn superscript(before: &str, text: &str) -> Option<(Mark, usize)> {
    let inside = past_any(text, &["<sup>"])?;
    let end = inside[..inside.floor_char_boundary(CONTENT_BYTES)].find(['<', '\n'])?;
    let (content, after) = (inside[..end].trim(), past_any(&inside[end..], &["</sup>"])?);
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(BASE_BYTES))..];

    let is_raised_number = content.parse().is_ok_and(|number| is_power(before, number, after));
    let mark = match sources(content) {
        Some(sources) if !is_raised_number => Mark::Citations(sources),
        _ => Mark::Raised(raised(content)?),
    };
    Some((mark, text.len() - after.len()))
}

/// Of `1`, `1,2`, `[1]` or `[1], [2]`.
fn sources(content: &str) -> Option<Vec<SourceId>> {
    if let Some((sources, "")) = list(content) {
        return Some(sources);
    }
    let (mut all, mut rest) = (Vec::new(), content);
    loop {
        let (sources, length) = bracketed(rest)?;
        all.extend(sources);
        rest = rest[length..].trim_start_matches([',', '，', ' ']);
        if rest.is_empty() {
            return Some(all);
        }
    }
}

/// A bare number can be either, so what stands around it decides.
fn is_power(before: &str, number: u32, after: &str) -> bool {
    let before = before.trim_end_matches(['*', '_']);
    let is_in_word = |c: char| c.is_alphanumeric() && !is_han(c);
    let (lead, base) = before.split_at(before.trim_end_matches(is_in_word).len());
    let is_in_sum = after.trim_start_matches(' ').starts_with(OPERATORS);
    if base.is_empty() {
        // This is how an isotope is written, as in ¹⁴C.
        let is_mass_number = (before.is_empty() || before.ends_with([' ', '(', '\n'])) && starts_with_element(after);
        return is_mass_number || ends_with_bracketed_sum(before);
    }
    if is_in_sum {
        true
    } else if base.ends_with(|c: char| c.is_ascii_digit()) {
        is_power_of_number(lead, base, number)
    } else {
        is_power_of_letters(lead, base, number)
    }
}

/// Small whole numbers are raised to powers. A year, an amount or a name such as GPT-4 is cited.
fn is_power_of_number(lead: &str, base: &str, exponent: u32) -> bool {
    let is_tail = lead.strip_suffix(['.', ',', ':']).is_some_and(|lead| lead.ends_with(|c: char| c.is_ascii_digit()));
    let is_in_name = lead.strip_suffix('-').is_some_and(|lead| lead.ends_with(|c: char| c.is_ascii_alphabetic()));
    if is_tail || is_in_name || lead.ends_with(['$', '£', '€', '¥']) {
        return false;
    }
    let is_small = base.len() <= 2 && base.bytes().all(|byte| byte.is_ascii_digit());
    base == "10" || base.ends_with("x10") || is_small && exponent > 1
}

/// Units and variables are raised to powers. Words are cited, as are "the 1950s", "Li's" and "vitamin D".
fn is_power_of_letters(lead: &str, base: &str, exponent: u32) -> bool {
    let letters = base.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_ending = lead.ends_with(['\'', '’', '.', '°']) && letters == base || letters == "s" && letters != base;
    match letters.parse::<char>() {
        _ if is_ending => false,
        Ok(letter) if letter.is_uppercase() => letter == 'R' && exponent == 2,
        Ok(_) => exponent > 1,
        Err(_) => UNITS.contains(&letters) && (2..=4).contains(&exponent),
    }
}

/// As in "(a + b)", but not "(built + sold)" or "(in 1957)".
fn ends_with_bracketed_sum(text: &str) -> bool {
    let Some((_, inside)) = text.strip_suffix(')').and_then(|text| text.rsplit_once('(')) else { return false };
    let has_words = inside.contains(is_han) || inside.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2);
    let is_difference = inside.contains(['-', '/']) && inside.contains(char::is_alphabetic);
    !has_words && (inside.contains(OPERATORS) || is_difference)
}

fn starts_with_element(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_uppercase()) && text.bytes().take_while(u8::is_ascii_alphabetic).count() <= 2
}

/// None if Unicode has no raised form of some character.
fn raised(content: &str) -> Option<String> {
    let raise = |c| match c {
        '-' | '−' | '–' => Some('⁻'),
        _ => "0123456789+()n"
            .chars()
            .zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁽⁾ⁿ".chars())
            .find(|(plain, _)| *plain == c)
            .map(|(_, raised)| raised),
    };
    content.chars().map(raise).collect()
}
