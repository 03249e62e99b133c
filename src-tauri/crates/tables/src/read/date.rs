//! Dates that only a table has: days written as numbers. The usual spellings come from `footnote_notation`.

pub use footnote_notation::dates::{Moment, parse, parse_iso, parse_month, parse_time};
use jiff::SignedDuration;
use jiff::civil::Date;

/// The text with a 9 for each digit.
pub fn pattern(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "9")
}

/// A day written as 20240305.
pub fn from_digits(number: i64) -> Option<Moment> {
    let number = i32::try_from(number).ok().filter(|number| (19_000_101..21_000_101).contains(number))?;
    let date = Date::new((number / 10_000) as i16, (number / 100 % 100) as i8, (number % 100) as i8).ok()?;
    Some(Moment { date, time: None, offset_minutes: None })
}

/// The same, or Excel's number for a day from 1954 to 2064.
pub fn from_number(number: i64) -> Option<Moment> {
    if !(20_000..60_000).contains(&number) {
        return from_digits(number);
    }
    let date = jiff::civil::date(1899, 12, 30).checked_add(SignedDuration::from_hours(number * 24)).ok()?;
    Some(Moment { date, time: None, offset_minutes: None })
}

/// Whether [`from_number`] may read it. This is quick enough to ask of every number.
pub fn may_be_day(number: i64) -> bool {
    (20_000..60_000).contains(&number) || from_digits(number).is_some()
}
