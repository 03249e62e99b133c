//! Numbers in digits, with the marks that different countries put in them.

use std::sync::LazyLock;

use regex::Regex;

use super::regex;
use crate::Result;

/// What a comma between digits can be, which depends on the brackets around it.
#[derive(Clone, Copy, PartialEq)]
pub enum Commas {
    /// A thousands mark or a decimal comma.
    InNumbers,
    /// A thousands mark where it fits as one. Otherwise it parts two arguments.
    MarkThousands,
    /// It parts two arguments.
    PartArguments,
    /// It parts two arguments, but is refused where it looks like a thousands mark.
    InDoubt,
}

pub struct Number {
    /// With a decimal point, and no other mark.
    pub digits: String,
    pub length: usize,
    pub has_foreign_marks: bool,
    /// It is like 1.500 or 1,500, whose value depends on the country.
    pub has_two_readings: bool,
}

/// The number that `text` begins with.
pub fn leading(text: &str, commas: Commas) -> Result<Option<Number>> {
    static EXPONENT: LazyLock<Regex> = LazyLock::new(|| regex("^[eE][-+]?[0-9]+"));
    if !text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(None);
    }
    if let Some(number) = in_another_base(text) {
        return Ok(Some(number));
    }
    let mut number = read(extent(text, commas)?)?;
    if let Some(exponent) = EXPONENT.find(&text[number.length..]) {
        number.digits += &exponent.as_str().to_lowercase();
        number.length += exponent.len();
    }
    Ok(Some(number))
}

fn in_another_base(text: &str) -> Option<Number> {
    let (digits, base) = [("0x", 16), ("0b", 2), ("0o", 8)]
        .into_iter()
        .find_map(|(prefix, base)| Some((text.strip_prefix(prefix)?, base)))?;
    let digits = digits.split(|c: char| !c.is_digit(base)).next()?;
    let value = num_bigint::BigUint::parse_bytes(digits.as_bytes(), base)?;
    Some(Number {
        digits: value.to_string(),
        length: digits.len() + 2,
        has_foreign_marks: false,
        has_two_readings: false,
    })
}

/// The start of `text` that belongs to one number.
fn extent(text: &str, commas: Commas) -> Result<&str> {
    static ANY: LazyLock<Regex> = LazyLock::new(|| regex(r"^\.?[0-9]+(?:[.,'’_][0-9]+)*"));
    static NO_COMMA: LazyLock<Regex> = LazyLock::new(|| regex(r"^\.?[0-9]+(?:[.'’_][0-9]+)*"));
    static SPACED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^([1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?)(?:$|[^0-9])"));
    static THOUSANDS: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^([1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?)(?:$|[^0-9])"));
    let start = |pattern: &Regex| pattern.find(text).map_or("", |found| found.as_str());
    let grouped = |pattern: &Regex| Some(pattern.captures(text)?.get(1)?.as_str());
    match (commas, grouped(&THOUSANDS)) {
        (Commas::InNumbers, _) => Ok(grouped(&SPACED).unwrap_or_else(|| start(&ANY))),
        (Commas::MarkThousands, Some(number)) => Ok(number),
        // 120,135,150 is a list far more often than it is one number among others.
        (Commas::InDoubt, Some(number)) if number.find(',') != Some(3) => Err(format!(
            "{number} may be one number or several; write {} or {}",
            number.replace(',', ""),
            number.replace(',', ", ")
        )),
        _ => Ok(start(&NO_COMMA)),
    }
}

fn read(written: &str) -> Result<Number> {
    static ENGLISH: LazyLock<Regex> = LazyLock::new(|| {
        let whole = "[0-9]*|[0-9]+(?:_[0-9]+)+|[1-9][0-9]{0,2}(?:[,'’ ][0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}";
        regex(&format!(r"^(?:{whole})(?:\.[0-9]+)?$"))
    });
    static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"^(?:[1-9][0-9]{0,2}(?:[.'’ ][0-9]{3})+(?:,[0-9]+)?|0,[0-9]+|[0-9]+,(?:[0-9]{1,2}|[0-9]{5,}))$")
    });
    static EITHER: LazyLock<Regex> = LazyLock::new(|| regex("^[1-9][0-9]{0,2}[.,][0-9]{3}$"));
    let (decimal_mark, has_foreign_marks) = match written {
        _ if ENGLISH.is_match(written) => ('.', false),
        _ if FOREIGN.is_match(written) => (',', true),
        _ => {
            return Err(format!("the marks in {written} are unclear; write it with digits and one decimal point only"));
        }
    };
    let digits = written.replace(|c: char| !c.is_ascii_digit() && c != decimal_mark, "").replace(',', ".");
    if digits.starts_with('0') && digits[1..].starts_with(|c: char| c.is_ascii_digit()) {
        return Err(format!("{written} begins with a zero, so it may be part of a date or of a longer number"));
    }
    let digits = if digits.starts_with('.') { format!("0{digits}") } else { digits };
    Ok(Number { digits, length: written.len(), has_foreign_marks, has_two_readings: EITHER.is_match(written) })
}
